import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tmxOf, workbookOf } from '@fray/checker/testing';
import { spawnFray } from '@fray/cli/testing';
import { homeFolder } from '@fray/node';
import { describeWithChromium, folderWith, startChromium } from '@fray/node/testing';
import { build } from 'esbuild';

const pure = readdirSync(join(homeFolder, 'packages'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['node', 'cli'].includes(entry.name))
  .map(({ name }) => name);

/** The files under these folders, by their paths in the checkout. */
const textsUnder = (...folders) =>
  Object.fromEntries(
    folders
      .flatMap((folder) => readdirSync(join(homeFolder, folder), { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => [path.slice(homeFolder.length).replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
  );

let bundle;
beforeAll(async () => {
  const lines = pure.map((name) => `export * as ${name} from '@fray/${name}';`);
  bundle = await build({
    stdin: {
      contents: `${lines.join('')} export * from './page.ts';`,
      resolveDir: join(homeFolder, 'tools/browser'),
    },
    absWorkingDir: homeFolder,
    bundle: true,
    platform: 'browser',
    globalName: 'fray',
    metafile: true,
    write: false,
  });
});

test('every pure package bundles for a browser, with nothing of Node left out or stood in for', () => {
  const inputs = Object.keys(bundle.metafile.inputs);
  const packages = new Set(inputs.flatMap((path) => /^packages\/(\w+)/.exec(path)?.[1] ?? []));
  expect([...packages].sort()).toEqual(pure.sort());
  const leftOut = Object.values(bundle.metafile.outputs).flatMap(({ imports }) =>
    imports.map(({ path }) => path),
  );
  // linkedom tries for this one, and does without.
  expect(leftOut).toEqual(['canvas']);
  expect(inputs.filter((path) => path.startsWith('(disabled)'))).toEqual([]);
});

describeWithChromium('in Chromium', () => {
  let browser;
  let page;
  beforeAll(async () => {
    browser = await startChromium();
    page = await browser.newPage({ offline: true });
    await page.addScriptTag({ content: bundle.outputFiles[0].text });
  });
  afterAll(() => browser?.close());

  test('a workbook, Windows text and packed maps are read', async () => {
    const data = {
      'a.fray': Buffer.from(`class C { life hp }
        units A from "a.xlsx" as C; units B from "b.csv" as C
        legend { 1 = "@"; 2 = Ox }; level L from "l.tmx"; level M from "m.tmx"`),
      'a.xlsx': workbookOf({
        A: [
          ['name', 'hp'],
          ['Ox', 3],
        ],
      }),
      'b.csv': Buffer.from('name,hp\nIsolé,4', 'latin1'),
      'l.tmx': Buffer.from(tmxOf('.#', 'gzip')),
      'm.tmx': Buffer.from(tmxOf('#.#', 'zstd')),
    };
    const read = await page.evaluate(
      (bytes) => {
        const { checkProgram, memoryFiles } = globalThis.fray.checker;
        const { program } = checkProgram('a.fray', {
          ...memoryFiles({}),
          read: (path) => Uint8Array.from(bytes[path]),
        });
        return [
          ...program.templates.map(({ name }) => name),
          ...program.levels.map(({ occupants }) => occupants.length),
        ];
      },
      Object.fromEntries(Object.entries(data).map(([name, bytes]) => [name, [...bytes]])),
    );
    expect(read).toEqual(['Ox', 'Isolé', 1, 2]);
  });

  test.each([
    ['squads', 'tools/bench/games/squads.fray', 2000, 'statuses.csv'],
    ['a crawl', 'tools/bench/games/crawl.fray', 200, 'stages.csv'],
    ['a league read from a data file', 'scenarios/iron/club.fray', 20, 'standings.csv'],
  ])('%s gives the CSV bytes of the command', async (_, file, runs, table) => {
    const out = folderWith();
    const flags = ['--runs', `${runs}`, '--seed', '7', '--battles', '--out', out];
    expect(await spawnFray(['run', file, ...flags], { cwd: homeFolder })).toMatchObject({ code: 0 });
    const written = await page.evaluate(
      (args) => globalThis.fray.playInMemory(...args),
      [textsUnder('scenarios', 'tools/bench/games'), `/${file}`, { runs, seed: 7, battles: true }],
    );

    expect(Object.keys(written).sort()).toEqual(readdirSync(out).sort());
    const tables = Object.keys(written).filter((name) => name.endsWith('.csv'));
    expect(tables).toEqual(expect.arrayContaining(['summary.csv', 'battles.csv', table]));
    for (const name of tables)
      expect(Buffer.from(written[name]).toString('latin1')).toBe(readFileSync(join(out, name), 'latin1'));
  });
});
