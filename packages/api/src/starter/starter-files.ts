import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { frayVersion, rulesetsFolder, scenariosFolder } from '@fray/home';
import { rulesetNames } from '../files/index.ts';

export interface StarterFile {
  readonly name: string;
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

export function starterFiles(game: string): StarterFile[] {
  return [
    ...gameFiles(game),
    { name: join('.github', 'workflows', 'balance.yml'), content: balanceJob },
    { name: 'README.md', content: readme(game), isOptional: true },
    { name: '.gitignore', content: 'results/\n', isOptional: true },
  ];
}

/** The game's studies, with their own copy of its rules to edit. */
function gameFiles(game: string): StarterFile[] {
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

const tarball = `fray-${frayVersion}.tgz`;

const balanceJob = `name: Balance

on: [pull_request]

permissions:
  contents: read

jobs:
  balance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Commit the tarball that \`npm pack\` makes in a checkout of Fray, or put its URL here.
      - run: npm install --global ./${tarball}
      - run: fray test . --markdown "$GITHUB_STEP_SUMMARY"
`;

function readme(game: string): string {
  return `# Balance studies

Started from Fray's \`${game}\` game. Every file here is yours to change.

| Command | What it does |
| --- | --- |
| \`fray run . --out results\` | Runs the studies and writes their tables. Add \`--watch\` to rerun on save. |
| \`fray report results\` | Turns them into \`results/report.html\`. |
| \`fray test .\` | Checks the tests, the expectations and the saved baselines. |
| \`fray test . --update\` | Accepts the balance as it is now. |

\`.github/workflows/balance.yml\` runs \`fray test\` on every pull request. It installs Fray from \`${tarball}\`:
make that file with \`npm pack\` in a checkout of Fray, and commit it here.
`;
}
