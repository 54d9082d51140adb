import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandFile } from '@fray/node';
import { duel, fighters, folderWith, readCsv } from '@fray/node/testing';
import { jest } from '@jest/globals';
import { fray, spawnFray, startFray } from '../testing/fray.ts';

const run = (cwd, ...flags) => fray(['run', 'a.fray', '--workers', '1', '--out', 'out', ...flags], { cwd });
// A run that was cut short may leave what --resume needs, if it lasted long enough.
const names = (cwd) =>
  readdirSync(join(cwd, 'out'))
    .filter((name) => name !== '.checkpoint')
    .sort();
const contents = (cwd) => names(cwd).map((name) => [name, readFileSync(join(cwd, 'out', name), 'utf8')]);

let earlier;
beforeAll(async () => {
  earlier = folderWith({ 'a.fray': duel });
  expect(await run(earlier, '--battles', '--runs', '20')).toMatchObject({ code: 0 });
});

function withEarlierRun() {
  const cwd = folderWith();
  cpSync(earlier, cwd, { recursive: true });
  return cwd;
}

test("a new run removes the earlier one's extra tables and leaves the user's files", async () => {
  const cwd = withEarlierRun();
  writeFileSync(join(cwd, 'out/notes.txt'), 'mine');
  writeFileSync(join(cwd, 'out/standings.csv'), 'mine');
  await run(cwd, '--runs', '7');
  expect(names(cwd).join(' ')).toBe(
    'actions.csv distribution.csv measures.csv notes.txt run.json standings.csv statuses.csv summary.csv units.csv',
  );
  expect(readCsv(cwd, 'out/summary.csv')[0].battles).toBe('7');
});

test('an extra table that the user has edited stays, with a note', async () => {
  const cwd = withEarlierRun();
  appendFileSync(join(cwd, 'out/battles.csv'), 'my total');
  expect((await run(cwd)).stderr).toContain('out/battles.csv is left as it was, and is not of this run');
  expect(readFileSync(join(cwd, 'out/battles.csv'), 'utf8')).toMatch(/my total$/);
});

test.each([
  ['a table of their own', 'units.csv', 'name,hp'],
  ['a run.json of their own', 'run.json', '{ "mine": true }'],
  ['the results of a newer Fray', 'run.json', '{ "format": 2, "version": "9.0.0" }'],
])('a folder with %s is refused', async (_, name, text) => {
  const cwd = folderWith({ 'a.fray': duel, [`out/${name}`]: text });
  const { code, stdout, stderr } = await run(cwd);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatchSnapshot();
  expect(contents(cwd)).toEqual([[name, text]]);
});

test('a table that the user has edited is not overwritten', async () => {
  const cwd = withEarlierRun();
  appendFileSync(join(cwd, 'out/summary.csv'), 'my total');
  const before = contents(cwd);
  expect(await run(cwd)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has changed since Fray wrote it'),
  });
  expect(contents(cwd)).toEqual(before);
});

test('a file in place of the folder is refused', async () => {
  const cwd = folderWith({ 'a.fray': duel, out: 'mine' });
  expect(await run(cwd)).toMatchObject({
    code: 2,
    stderr: 'error: cannot write out: a file is in the way\n',
  });
});

describe('earlier results stay whole', () => {
  const slow = `${fighters}scenario Quick { battle Ana vs Bo; runs 5 }\nscenario Slow { battle Ana vs Bo; runs 100_000_000_000 }`;

  test('when a rule fails', async () => {
    const cwd = withEarlierRun();
    const before = contents(cwd);
    writeFileSync(
      join(cwd, 'a.fray'),
      `${duel}scenario Bad { battle Ana vs Bo; measure m = 1 / (rounds - 8) }`,
    );
    expect((await run(cwd)).code).toBe(2);
    expect(contents(cwd)).toEqual(before);
    // With a racing clock the run has saved a checkpoint by the time it fails.
    let time = 0;
    const clock = jest.spyOn(performance, 'now').mockImplementation(() => (time += 1_000));
    expect((await run(cwd, '--out', 'fresh').finally(() => clock.mockRestore())).code).toBe(2);
    expect(existsSync(join(cwd, 'fresh'))).toBe(false);
  });

  test.each(['1', '2'])('on Ctrl-C, with %s workers', async (workers) => {
    const cwd = withEarlierRun();
    const before = contents(cwd);
    writeFileSync(join(cwd, 'a.fray'), slow);
    const { child, ended, shows } = startFray(['run', 'a.fray', '--out', 'out', '--workers', workers], {
      cwd,
    });
    await shows('Quick');
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ code: 130, stderr: expect.stringContaining('Interrupted.') });
    expect(contents(cwd)).toEqual(before);
  });

  test('when the run is killed outright, and the next one tidies up', async () => {
    const cwd = withEarlierRun();
    const before = contents(cwd);
    writeFileSync(join(cwd, 'b.fray'), slow);
    const { child, ended, shows } = startFray(['run', 'b.fray', '--out', 'out', '--workers', '1'], { cwd });
    await shows('Quick');
    child.kill('SIGKILL');
    await ended;
    expect(contents(cwd)).toEqual(expect.arrayContaining(before));
    await run(cwd, '--battles', '--runs', '20');
    expect(contents(cwd)).toEqual(before);
  });

  test('when a worker dies', async () => {
    const cwd = withEarlierRun();
    const before = contents(cwd);
    writeFileSync(
      join(cwd, 'die.cjs'),
      // Thread 1 is the command's own.
      "if (require('node:worker_threads').threadId > 1) setTimeout(process.exit, 0, 1);",
    );
    const argv = ['run', 'a.fray', '--out', 'out', '--runs', '1e11', '--workers', '2'];
    const ended = await spawnFray(argv, { cwd, env: { NODE_OPTIONS: '--require ./die.cjs' } });
    expect(ended).toMatchObject({ code: 4, stderr: expect.stringContaining('error: a worker thread died') });
    expect(contents(cwd)).toEqual(before);
  });

  test('when the disk takes no more', async () => {
    const cwd = withEarlierRun();
    const before = contents(cwd);
    const command = [
      process.execPath,
      commandFile,
      'run',
      'a.fray',
      '--out',
      'out',
      '--battles',
      '--runs',
      '10000',
    ];
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 64; exec "$@"', 'sh', ...command], {
      cwd,
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([
      4,
      expect.stringMatching(
        /^error: cannot write out.battles.csv: the file would be larger than this system allows$/m,
      ),
    ]);
    expect(contents(cwd)).toEqual(before);
  });
});

describe('when the reader of the output goes away', () => {
  const start = async (cwd, ...flags) => {
    const { child, ended, shows } = startFray(['run', 'a.fray', '--table', 'battles', ...flags], { cwd });
    await shows('scenario');
    child.stdout.destroy();
    return ended;
  };

  test('the command ends quietly', async () => {
    expect(await start(folderWith({ 'a.fray': duel }), '--runs', '1e11')).toMatchObject({
      code: 0,
      stderr: '',
    });
  });

  test('a result folder is still finished', async () => {
    const cwd = folderWith({ 'a.fray': duel });
    expect(await start(cwd, '--runs', '10000', '--out', 'out')).toMatchObject({ code: 0 });
    expect(readCsv(cwd, 'out/summary.csv')[0].battles).toBe('10000');
  });
});
