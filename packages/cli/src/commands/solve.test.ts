import { duel, squads } from '@fray/analysis/testing';
import { folderWith, parseCsv } from '@fray/node/testing';
import { fray, spawnFray } from '../testing/fray.ts';

const fighter = (name, [health, strength, attack]) =>
  `unit ${name}: Fighter { health = ${health}; strength = ${strength}; attack = ${attack} }`;
const arena = (a, b, line = '') =>
  `use arena\n${fighter('A', a)}\n${fighter('B', b)}\nscenario "S" { battle A vs B; ${line} }`;

test('the built command prints the odds with all the digits that are known', async () => {
  const { stdout } = await spawnFray(['solve', 'a.fray'], { cwd: folderWith({ 'a.fray': duel() }) });
  const [row] = parseCsv(stdout);
  expect(Math.abs(row.win_rate - 0.5316984075)).toBeLessThan(1e-9);
  expect(Math.abs(row.mean_rounds - 8.66873481)).toBeLessThan(5e-9 + 1e-9);
  expect(Number(row.left_over)).toBeLessThan(1e-12);
});

test.each([
  ['too many states', squads(), 'it has reached'],
  ['too many starts', 'use iron\nscenario "S" { battle Warrior vs Wizard }', 'before the first round'],
  ['lookahead', duel().replace('battle Ana', 'battle Ana using lookahead(2)'), 'looks ahead'],
])('%s: it refuses and points to run', async (_, text, reason) => {
  const { code, stderr } = await fray(['solve', 'a.fray', '--effort', '0.01'], {
    cwd: folderWith({ 'a.fray': text }),
  });
  expect(code).toBe(2);
  expect(stderr).toContain(reason);
  expect(stderr).toContain('fray run a.fray');
});

test('a sweep gives rows for every variant, in the columns of the summary', async () => {
  const cwd = folderWith({ 'a.fray': arena([5, 1, 2], [5, 1, 2], 'sweep die_sides in [2, 3]') });
  const rows = parseCsv((await fray(['solve', 'a.fray'], { cwd })).stdout);
  expect(
    rows.map(({ variant, team, opponent, die_sides }) => [variant, team, opponent, die_sides].join()),
  ).toEqual(['die_sides=2,A,B,2', 'die_sides=2,B,A,2', 'die_sides=3,A,B,3', 'die_sides=3,B,A,3']);
});

describe('a scenario that plays one round', () => {
  const volley = `class Archer { life health = 9; action shoot(foe in enemies) { damage(foe, dice(arrows, 2).count(d => d == 2)) } }
param arrows = 1
unit A: Archer
unit B: Archer
scenario S { battle A vs B; play 1 round; sweep arrows in [1, 2]; measure hits = 9 - B.health; runs 2_000 }`;
  const command = (...args) => fray([...args, 'a.fray'], { cwd: folderWith({ 'a.fray': volley }) });

  test('has a distribution for each variant', async () => {
    expect((await command('solve', '--table', 'distribution')).stdout.trim().split(/\r?\n/)).toEqual([
      'scenario,variant,measure,value,probability,at_least,arrows',
      'S,arrows=1,rounds,1,1,1,1',
      'S,arrows=1,hits,0,0.5,1,1',
      'S,arrows=1,hits,1,0.5,0.5,1',
      'S,arrows=2,rounds,1,1,1,2',
      'S,arrows=2,hits,0,0.25,1,2',
      'S,arrows=2,hits,1,0.5,0.75,2',
      'S,arrows=2,hits,2,0.25,0.25,2',
    ]);
  });

  test.each(['summary', 'measures', 'distribution'])('shows its %s on a terminal', async (table) => {
    expect((await command('solve', '--table', table, '--format', 'table')).stdout).toMatchSnapshot();
  });

  test('is no stalemate for `run`', async () => {
    const { code, stdout, stderr } = await command('run', '--workers', '1', '--format', 'table');
    expect(code).toBe(0);
    expect(stdout + stderr).not.toMatch(/stalemate|timed out|nothing but timeouts/);
  });
});
