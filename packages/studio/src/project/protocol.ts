// What the page and `fray studio` agree on. Every address is relative to the page.

/** `site.json`. An exported site has its project in a zip, and a server has `routes`. */
export interface SiteInfo {
  version: string;
  isServed: boolean;
  /** The text of each bundled ruleset. */
  rulesets: Record<string, string>;
  /** Each is at `games/NAME.zip`. */
  games: { name: string; about: string; questions: string[] }[];
  /** `id` tells projects apart in the browser's storage. */
  project?: { id: string; name: string };
}

/** The version of each file of the served project, by its path. */
export type Listing = Record<string, string>;

/** Past this the checker refuses any file. */
export const MOST_FILE_MEGABYTES = 64;

export const routes = {
  site: 'site.json',
  exported: 'project.zip',
  /** GET gives the `Listing`. POST takes paths that the rules ask for, and lists from then on what is there. */
  files: 'files',
  /** With `?path=`. PUT wants `&over=` the version that it replaces, or nothing for a new file, and else answers 409. */
  file: 'file',
} as const;

/** Nothing comes from elsewhere, and no text can become a script. */
export const CONTENT_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; connect-src 'self'; worker-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'";
