import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { workbookOf } from '@fray/checker/testing';
import { fighters, folderWith } from '@fray/node/testing';
import { fray } from '../testing/fray.ts';

/** Makes one save each time the command waits, and then interrupts it. Gives what each run wrote to standard error. */
async function watching(argv, files, saves) {
  const cwd = folderWith(files);
  const interruption = new AbortController();
  let waits = 0;
  const onOutput = ({ stderr }) => {
    if (stderr.split('Watching for changes').length - 1 === waits) return;
    const save = saves[waits++];
    if (typeof save === 'function') save(cwd);
    else if (save) writeFileSync(join(cwd, save[0]), save[1]);
    else interruption.abort();
  };
  const { code, stderr } = await fray([...argv, '--watch'], { cwd, signal: interruption.signal, onOutput });
  expect(code).toBe(130);
  return stderr.split('Watching for changes');
}

test('run shows what moved when a file that it uses is saved, and outlives a mistake', async () => {
  const files = {
    'a.fray': 'use "units.fray"\nscenario Duel { battle Ana vs Bo; runs 500 }',
    'units.fray': fighters,
  };
  const [first, broken, mended, same] = await watching(
    ['run', '.', '--workers', '1', '--out', 'out'],
    files,
    [
      ['units.fray', fighters.replace('health', 'helth')],
      ['units.fray', fighters.replace('health = 100', 'health = 10')],
      ['a.fray', `${files['a.fray']} # a remark`],
    ],
  );
  expect(first).not.toContain('moved');
  expect(broken).toContain('did you mean `health`?');
  expect(mended).toMatch(/What moved:\n {2}Duel, (Ana|Bo) +[\d.]+% +→ +[\d.]+% +[+-]4\d\.\d points\n/);
  expect(same).toContain('Nothing moved.');
});

test('check notices a missing file appear, and a new file in a folder', async () => {
  const [missing, found, added] = await watching(
    ['check', 'studies'],
    { 'studies/a.fray': 'use "../b.fray"' },
    [
      ['b.fray', fighters],
      ['studies/c.fray', fighters],
    ],
  );
  expect(missing).toContain('1 error');
  expect(found).toMatch(/studies\/a.fray +1 error +→ +no errors/);
  expect(added).toMatch(/studies\/c.fray +\(new\) +→ +no errors/);
});

test('test shows the verdicts that changed', async () => {
  const source = (health) => `${fighters}test Start { battle Ana vs Bo; assert Ana.health == ${health} }`;
  const [, second] = await watching(['test', 'a.fray'], { 'a.fray': source(50) }, [['a.fray', source(5)]]);
  expect(second).toMatch(/Start.* passed +→ +failed/);
});

test('a save cuts a long run short', async () => {
  const source = (runs) =>
    `${fighters}scenario Quick { battle Ana vs Bo; runs 1 }\nscenario Slow { battle Ana vs Bo; runs ${runs} }`;
  const cwd = folderWith({ 'a.fray': source('100_000_000_000') });
  const interruption = new AbortController();
  let isSaved = false;
  const onOutput = ({ stdout, stderr }) => {
    if (stdout.includes('Quick') && !isSaved) writeFileSync(join(cwd, 'a.fray'), source('77'));
    isSaved ||= stdout.includes('Quick');
    if (stderr.includes('Watching')) interruption.abort();
  };
  const { stdout } = await fray(['run', 'a.fray', '--watch', '--workers', '1'], {
    cwd,
    signal: interruption.signal,
    onOutput,
  });
  expect(stdout).toContain('Slow,,Ana,Bo,77,');
});

test('a workbook that is saved as Excel does it is read once, when it is back', async () => {
  const book = (health) =>
    workbookOf({
      Club: [
        ['name', 'health', 'strength', 'attack'],
        ['Di', health, 5, 5],
      ],
    });
  const source = `${fighters}units Club from "b.xlsx" as Fighter\ntest Start { battle Di vs Bo; assert Di.health == 50 }`;
  const save = (cwd) => {
    const at = (name) => join(cwd, name);
    writeFileSync(at('~$b.xlsx'), 'lock');
    writeFileSync(at('5F3A1000'), book(5));
    renameSync(at('b.xlsx'), at('9C41B2E7.tmp'));
    setTimeout(() => {
      renameSync(at('5F3A1000'), at('b.xlsx'));
      rmSync(at('9C41B2E7.tmp'));
    }, 400);
  };
  const [, second] = await watching(['test', '.'], { 'a.fray': source, 'b.xlsx': book(50) }, [save]);
  expect(second).toMatch(/Start.* passed +→ +failed/);
});
