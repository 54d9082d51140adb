import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { baselinePath } from '@fray/analysis';
import { checkProgram } from '@fray/checker';
import { inputError, missingPath } from '@fray/game';
import { isProjectPath, MOST_FILE_MEGABYTES, versionOf, type Listing } from '@fray/studio';
import { diskFiles } from '../files/disk-files.ts';
import { filesUnder } from '../files/expand-paths.ts';
import { onFile } from '../files/file-errors.ts';
import { writeFileAtomically } from '../files/pending-file.ts';

export const MOST_BYTES = MOST_FILE_MEGABYTES * 2 ** 20;
/** Looking through a large folder for new rules takes at most this share of the time. */
const SEARCH_SHARE = 0.05;

/**
 * The files of a project: the `.fray` files under its folder, their baselines and players, and what they read. Nothing
 * else that lies there is listed, given out or replaced.
 */
export class ProjectFolder {
  readonly root: string;
  readonly name: string;
  /** Files and folders, present or not. */
  private readonly wanted = new Set<string>();
  private readonly versions = new Map<string, { stamp: string; version: string }>();
  private nextSearch = 0;

  constructor(folder: string) {
    if (!existsSync(folder)) throw missingPath(diskFiles(), folder);
    this.root = onFile('read', folder, () => realpathSync(folder));
    if (!statSync(this.root).isDirectory())
      throw inputError(`${folder} is a file`, `name its folder: ${dirname(folder)}`);
    this.name = basename(this.root);
  }

  /** Checks every file of rules, to learn what it reads. Gives the files that it reads from outside the project. */
  findWhatIsRead(): string[] {
    const outside = new Set<string>();
    const files = diskFiles((path) => {
      // A folder is also listed to suggest a name, which makes none of its files the project's.
      if (existsSync(path) && statSync(path).isDirectory()) return;
      const own = this.pathOf(path);
      if (this.placeOf(own)) this.wanted.add(own);
      else if (!rulesets.has(path) && existsSync(path)) outside.add(own);
    });
    const rulesets = new Set(files.rulesets().map(files.ruleset));
    for (const file of filesUnder(this.root)) checkProgram(file, files);
    return [...outside];
  }

  want(paths: readonly string[]): void {
    for (const path of paths) if (this.placeOf(path)) this.wanted.add(path);
  }

  list(): Listing {
    const started = performance.now();
    if (started >= this.nextSearch) {
      const rules = filesUnder(this.root).map((file) => this.pathOf(file));
      this.want(rules.flatMap((path) => [path, baselinePath(path), path.replace(/\.fray$/i, '.player')]));
      this.nextSearch = started + (performance.now() - started) / SEARCH_SHARE;
    }
    const listing = new Map<string, string>();
    for (const path of this.wanted) {
      const place = this.placeOf(path);
      const stats = place === undefined ? undefined : statSync(place, { throwIfNoEntry: false });
      if (!place || !stats) continue;
      if (stats.isDirectory()) this.want(filesIn(place).map((name) => `${path}/${name}`));
      if (!stats.isFile() || stats.size > MOST_BYTES) continue;
      const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
      const known = this.versions.get(path);
      // A spreadsheet program may hold its file locked for a moment.
      const version =
        known?.stamp === stamp ? known.version : (this.versionNow(path, stamp) ?? known?.version);
      if (version !== undefined) listing.set(path, version);
    }
    return Object.fromEntries([...listing].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  read(path: string): Uint8Array | undefined {
    const place = this.wanted.has(path) ? this.placeOf(path) : undefined;
    const stats = place === undefined ? undefined : statSync(place, { throwIfNoEntry: false });
    return place && stats?.isFile() ? onFile('read', path, () => readFileSync(place)) : undefined;
  }

  /** False, with nothing written, unless the file is still of the version `over`, or is not there where that is empty. */
  save(path: string, bytes: Uint8Array, over: string): boolean {
    const place = this.placeOf(path);
    if (!place) throw inputError(`${path} is not within the project`);
    this.wanted.add(path);
    const present = this.read(path);
    const version = present ? versionOf(present) : '';
    if (version === versionOf(bytes)) return true;
    if (version !== over) return false;
    writeFileAtomically(place, bytes);
    return true;
  }

  private versionNow(path: string, stamp: string): string | undefined {
    try {
      const bytes = this.read(path);
      if (bytes) this.versions.set(path, { stamp, version: versionOf(bytes) });
      return bytes && versionOf(bytes);
    } catch {
      return undefined;
    }
  }

  private pathOf(place: string): string {
    return relative(this.root, place).replaceAll(sep, '/');
  }

  /** Where a path leads once links are followed, if that is within the project. */
  private placeOf(path: string): string | undefined {
    if (!isProjectPath(path)) return undefined;
    const place = join(this.root, path);
    try {
      let present = place;
      while (!lstatSync(present, { throwIfNoEntry: false })) present = dirname(present);
      const real = join(realpathSync(present), relative(present, place));
      return isProjectPath(this.pathOf(real)) ? real : undefined;
    } catch {
      // A link that leads nowhere, or a path through a file.
      return undefined;
    }
  }
}

function filesIn(folder: string): string[] {
  return onFile('read', folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => name);
}
