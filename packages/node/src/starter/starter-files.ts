import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { rulesetNames } from '../files/disk-files.ts';
import { rulesetsFolder, scenariosFolder } from '../home.ts';
import { tarball, workflowFor } from './workflow.ts';

export interface StarterFile {
  /** From the project's folder. */
  readonly name: string;
  /** Where it goes, if that is outside the folder. */
  readonly path?: string;
  readonly content: string | Uint8Array;
  /** Whether the project works with the user's own file in its place. */
  readonly isOptional?: boolean;
}

/** Every folder of studies. Those with a ruleset of their name, the smaller games, come first. */
export function bundledGames(): string[] {
  const rulesets = rulesetNames();
  const folders = readdirSync(scenariosFolder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && join(scenariosFolder, entry.name) !== rulesetsFolder)
    .map((entry) => entry.name)
    .sort();
  return folders.sort((a, b) => Number(rulesets.includes(b)) - Number(rulesets.includes(a)));
}

export function starterFiles(game: string, folder: string): StarterFile[] {
  const workflow = workflowFor(folder);
  return [
    ...gameFiles(game),
    workflow,
    { name: 'README.md', content: readme(game, workflow.name.replaceAll(sep, '/')), isOptional: true },
    { name: '.gitignore', content: 'results/\n', isOptional: true },
  ];
}

/** The game's studies, with their own copy of its rules to edit. */
export function gameFiles(game: string): StarterFile[] {
  const folder = join(scenariosFolder, game);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.ts'))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => ({ name: relative(folder, path), content: readFileSync(path) }));
  if (!rulesetNames().includes(game)) return files;

  const rules = `${game}-rules.fray`;
  const useOwnRules = (text: string): string =>
    text.replace(new RegExp(`^use ${game}$`, 'm'), `use "${rules}"`);
  return [
    { name: rules, content: readFileSync(join(rulesetsFolder, `${game}.fray`)) },
    ...files.map((file) =>
      file.name.endsWith('.fray') ? { ...file, content: useOwnRules(file.content.toString()) } : file,
    ),
  ];
}

function readme(game: string, workflow: string): string {
  return `# Balance studies

Started from Fray's \`${game}\` game. Every file here is yours to change.

| Command | What it does |
| --- | --- |
| \`fray run . --out results\` | Runs the studies and writes their tables. Add \`--watch\` to rerun on save. |
| \`fray report results\` | Turns them into \`results/report.html\`. |
| \`fray test .\` | Checks the tests, the expectations and the saved baselines. |
| \`fray test . --update\` | Accepts the balance as it is now. |

On GitHub, \`${workflow}\` runs \`fray test\` on every pull request, as long as that \`.github\` is at the
top of the repository. It installs Fray from \`${tarball}\`: make that file with \`npm pack\` in a checkout of Fray,
and commit it here.
`;
}
