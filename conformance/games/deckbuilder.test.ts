import { join } from 'node:path';
import { scenariosFolder } from '@fray/node';
import { load, replay, run } from '@fray/node/library';

const studies = join(scenariosFolder, 'deckbuilder', 'studies.fray');
const scenario = 'Where do runs end?';

async function runs(set) {
  const game = load(studies, { set });
  const { battles } = await run(game, { scenario, runs: 400, workers: 1, tables: ['battles'] });
  return { game, battles, wins: battles.map(({ outcome }) => Number(outcome === 'win')) };
}

function variance(values) {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
}

test('a change to a card that every run plays needs under a third of the runs when paired', async () => {
  const before = await runs({});
  const after = await runs({ 'Gaff.harm': 5 });
  const paired = variance(after.wins.map((win, index) => win - before.wins[index]));
  expect(paired).toBeGreaterThan(0);
  expect(paired / (variance(before.wins) + variance(after.wins))).toBeLessThan(1 / 3);

  expect(replay(before.game, { scenario, battle: 400 }).rounds).toBe(before.battles.at(-1).rounds);
});
