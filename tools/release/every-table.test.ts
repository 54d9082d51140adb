import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '@fray/node';
import { folderWith } from '@fray/node/testing';
import { copyOf, isTableOfTheRelease } from './fixtures.testing.ts';

/** Today's build as a later one: installed elsewhere, with another version and a comment added to a ruleset. */
function laterInstall() {
  const home = folderWith({ 'package.json': '{ "name": "fray", "version": "99.0.0", "type": "module" }' });
  for (const part of ['dist', 'scenarios/rulesets'])
    cpSync(join(homeFolder, part), join(home, part), { recursive: true });
  mkdirSync(join(home, 'node_modules'));
  symlinkSync(join(homeFolder, 'node_modules/piscina'), join(home, 'node_modules/piscina'), 'junction');
  const ruleset = join(home, 'scenarios/rulesets/squads.fray');
  writeFileSync(ruleset, `# A later comment.\n${readFileSync(ruleset, 'utf8')}`);
  return home;
}

const [home, cwd] = [laterInstall(), copyOf('every-table')];
const run = 'run study.fray --battles --workers 1';

function fray(line) {
  const argv = [join(home, 'dist/fray.js'), ...line.split(' ')];
  const { status, stderr } = spawnSync(process.execPath, argv, { cwd, encoding: 'utf8' });
  expect({ status, stderr }).toMatchObject({ status: 0 });
  return stderr;
}

/** Every table that the release had, and what `run.json` says of each scenario. */
function resultsIn(folder) {
  const read = (name) => readFileSync(join(cwd, folder, name), 'utf8');
  const tables = readdirSync(join(cwd, folder)).filter(isTableOfTheRelease);
  expect(tables).toEqual(
    expect.arrayContaining(['picks.csv', 'stages.csv', 'standings.csv', 'statuses.csv']),
  );
  return {
    ...Object.fromEntries(tables.map((name) => [name, read(name)])),
    scenarios: JSON.parse(read('run.json')).scenarios,
  };
}

beforeAll(() => fray(`${run} --out whole`));

test("the release's shards merge into every table of a fresh run", () => {
  expect(fray('merge shards --out merged')).not.toContain('other battles');
  expect(resultsIn('merged')).toEqual(resultsIn('whole'));
});

test('a shard of the release merges with one made today', () => {
  fray(`${run} --shard 2/2 --out today`);
  fray('merge shards/1-of-2.shard today --out mixed');
  expect(resultsIn('mixed')).toEqual(resultsIn('whole'));
  expect(readFileSync(join(cwd, 'today/2-of-2.shard')).includes(home)).toBe(false);
});

test("the release's checkpoint, which stops in the middle of a crawl, resumes into every table of a fresh run", () => {
  const notes = fray(`${run} --out interrupted --resume`);
  expect(notes).toContain('continuing the run');
  expect(notes).toContain('"Crawl": what an earlier Fray stored has no rows for choices and attrition');
  expect(resultsIn('interrupted')).toEqual(resultsIn('whole'));
});

test('a table that one shard never counted has no rows, rather than those of half the battles', () => {
  const lines = (folder) =>
    readFileSync(join(cwd, folder, 'attrition.csv'), 'utf8')
      .trim()
      .split('\n');
  expect(lines('whole').length).toBeGreaterThan(1);
  expect(lines('mixed')).toHaveLength(1);
});
