import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { duel, fighters, folderWith, parseCsv, readCsv, sniper } from '@fray/node/testing';
import { fray, spawnFray } from '../testing/fray.ts';

const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

async function run(source, ...flags) {
  const cwd = folderWith({ 'a.fray': source });
  const ended = await fray(['run', 'a.fray', '--workers', '1', ...flags], { cwd });
  expect(ended).toMatchObject({ code: 0 });
  return { ...ended, cwd, table: (name) => readCsv(cwd, 'out', `${name}.csv`) };
}

test('the summary has the fixed columns, then the swept names', async () => {
  const { stdout } = await run(
    `${fighters}scenario S { battle Ana vs Bo; sweep Bo.attack in 3..4; sweep die_sides in [6, 8]; runs 10 }`,
  );
  expect(stdout.split('\r\n')[0]).toBe(
    'scenario,variant,team,opponent,battles,wins,losses,draws,timeouts,win_rate,win_rate_low,win_rate_high,mean_rounds,Bo.attack,die_sides',
  );
  expect(parseCsv(stdout)).toHaveLength(8);
  expect(parseCsv(stdout)[2]).toMatchObject({
    variant: 'Bo.attack=3; die_sides=8',
    team: 'Ana',
    opponent: 'Bo',
    die_sides: '8',
  });
});

test('every file is the same at 1, 2 and 5 workers, with precision too', async () => {
  const source = `${sniper.replace('runs 3000', 'precision 1%')}
scenario Ladder { league Soldier, Spy, Marks; runs 1000 }`;
  const cwd = folderWith({ 'a.fray': source });
  for (const workers of ['1', '2', '5']) {
    const { code } = await spawnFray(['run', 'a.fray', '--workers', workers, '--out', workers, '--battles'], {
      cwd,
    });
    expect(code).toBe(0);
  }
  const hashes = (folder) => JSON.parse(readFileSync(join(cwd, folder, 'run.json'), 'utf8'));
  expect(hashes('1').tables).toHaveLength(9);
  for (const workers of ['2', '5']) {
    expect(hashes(workers)).toEqual(hashes('1'));
    expect(JSON.stringify(contents(join(cwd, workers))) === JSON.stringify(contents(join(cwd, '1')))).toBe(
      true,
    );
  }
  const close = readCsv(cwd, '1/summary.csv').filter((row) => row.scenario !== 'Ladder');
  for (const row of close) expect(row.win_rate_high - row.win_rate_low).toBeLessThanOrEqual(0.02);
});

test('scenarios of several files share one heading, and equal names are told apart', async () => {
  const cwd = folderWith({
    'studies/a.fray': `${fighters}scenario S { battle Ana vs Bo; sweep die_sides in [4]; runs 5 }`,
    'studies/deep/b.fray': `${fighters}scenario S { battle Ana vs Bo; sweep Bo.attack in [9]; runs 5 }`,
    'studies/only-units.fray': fighters,
  });
  const { stdout } = await fray(['run', 'studies', 'studies/a.fray', '--workers', '1'], { cwd });
  expect(parseCsv(stdout).map((row) => [row.scenario, row.die_sides, row['Bo.attack']])).toEqual([
    ['S (studies/a.fray)', '4', ''],
    ['S (studies/a.fray)', '4', ''],
    ['S (studies/deep/b.fray)', '', '9'],
    ['S (studies/deep/b.fray)', '', '9'],
  ]);
});

test('names that are already columns get columns of their own', async () => {
  const source = `${fighters}scenario S {
  sweep opponent in [Bo, Cy]
  sweep __proto__ in [1]
  battle Ana vs opponent
  measure outcome = Ana.health * __proto__
  runs 1
}`;
  const { table, stdout } = await run(source, '--out', 'out', '--battles', '--format', 'json');
  expect(table('summary')[1]).toMatchObject({ team: 'Bo', opponent: 'Ana', swept_opponent: 'Bo' });
  expect(table('battles')[0]).toMatchObject({
    outcome: 'win',
    measure_outcome: expect.stringMatching(/^\d+$/),
    opponent: 'Bo',
  });
  expect(Object.entries(JSON.parse(stdout)[0]).at(-1)).toEqual(['__proto__', 1]);
  expect(table('measures')[0]).toMatchObject({ samples: '1', mean_low: '', sd: '' });
});

test('a European spreadsheet gets semicolons and commas, and names never run as formulas', async () => {
  const source = `${fighters}unit "=1+1": Ana\nscenario S { battle "=1+1" vs Bo; measure debt = -1.5; runs 8 }`;
  const { stdout } = await run(
    source,
    '--table',
    'measures',
    '--excel',
    '--delimiter',
    ';',
    '--decimal',
    ',',
  );
  expect(stdout).toMatch(/^\ufeffscenario;variant;teams;/);
  expect(stdout).toContain("S;;'=1+1 vs Bo;debt;-1,5;-1,5;-1,5;8;0;");
});

test('options replace what the file says', async () => {
  const first = async (...flags) => parseCsv((await run(duel, ...flags)).stdout)[0];
  expect(await first('--runs', '1_500')).toMatchObject({ battles: '1500' });
  expect(await first('--set', 'Ana.attack=200')).toMatchObject({ losses: '0', mean_rounds: '1' });
  expect(await first('--seed', '1')).toEqual(await first());
  expect(await first('--seed', '2')).not.toEqual(await first());
});

test('asking for fewer tables does not change the battles', async () => {
  const { cwd } = await run(sniper, '--out', 'out', '--battles');
  expect((await run(sniper)).stdout).toBe(readFileSync(join(cwd, 'out/summary.csv'), 'utf8'));
});
