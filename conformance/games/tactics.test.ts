import { join } from 'node:path';
import { scenariosFolder } from '@fray/node';
import { load, replay, run, solve } from '@fray/node/library';
import { countsIn } from '@fray/tables';

const withRules = (text) =>
  load({ text: `use "tactics.fray"\n${text}`, file: join(scenariosFolder, 'tactics', 'trial.fray') });

test('two swings at a slinger in a wood have the odds worked out on paper', async () => {
  // Neither can move, and a sling cannot answer. A maul's 70%, less the wood's 15%, kills at the first hit.
  const game = withRules(`level Thicket { map """1S"""; legend { "S" = Slinger on Wood } }
    scenario Swings { battle Hob using careful(0) on Thicket; set Slinger.hp = 5; max_rounds 2 }`);
  const solved = await solve(game);
  expect(solved.find(({ team }) => team === 'Hob').win_rate).toBeCloseTo(1 - 0.45 ** 2, 8);
});

test('each chapter is tried until it is cleared or the retries are spent, in a replay too', async () => {
  const game = withRules(`scenario Road {
    send Company using careful(1) on "The Salt Road"; set retries = 1; runs 20
  }`);
  const { stages, summary, battles } = await run(game, {
    workers: 1,
    tables: ['stages', 'summary', 'battles'],
  });
  expect(stages.map(({ name }) => name)).toEqual([
    'The Salt Pans',
    'The Toll Bridge',
    'The Night Watch',
    'The Drowned Wood',
    "The Margrave's Gate",
  ]);
  stages.forEach(({ reached, cleared }, at) => {
    const arrived = stages[at - 1]?.cleared ?? 20;
    const stopped = arrived - cleared;
    expect(reached).toBeGreaterThanOrEqual(arrived + stopped);
    expect(reached).toBeLessThanOrEqual(2 * arrived);
  });
  expect(summary[0].wins).toBe(stages.at(-1).cleared);
  expect(summary[0].losses).toBeGreaterThan(0);
  expect(replay(game, { battle: 20 }).rounds).toBe(battles.at(-1).rounds);
});

test("a campaign that is lost with its captain is put down to the captain's killer", async () => {
  const game = withRules('scenario Road { send Company using careful(0) on "The Salt Road"; runs 20 }');
  const { stages, attrition } = await run(game, { workers: 1, tables: ['stages', 'attrition'] });
  const byFoes = stages.flatMap(({ causes }) => countsIn(causes)).filter(({ name }) => !name.startsWith('('));
  const { died } = attrition.find(({ unit, stage }) => unit === 'Ysolde' && stage === '');
  expect(died).toBeGreaterThan(5);
  expect(byFoes.reduce((sum, { count }) => sum + count, 0)).toBe(died);
});
