import { join } from 'node:path';
import { scenariosFolder } from '@fray/node';
import { load, run, solve } from '@fray/node/library';

const classic = (name, options) => load(join(scenariosFolder, 'classics', `${name}.fray`), options);

/** The first player's odds when both hold at 20, worked back from the goal. */
function pigOdds(goal) {
  // What a turn banks, by the total at which it stops.
  const turn = (enough) => {
    const odds = Array(enough + 6).fill(0);
    odds[0] = 1;
    for (let stake = 0; stake < enough; stake++) {
      for (let pips = 2; pips <= 6; pips++) odds[stake + pips] += odds[stake] / 6;
    }
    return odds.map((share, gain) => ({ share, gain })).slice(enough);
  };
  const wins = Array.from({ length: goal }, () => []);
  const banking = (mine, theirs) => {
    const ends = turn(Math.min(20, goal - mine));
    const after = (score) => (score >= goal ? 1 : 1 - wins[theirs][score]);
    return {
      bust: 1 - ends.reduce((sum, { share }) => sum + share, 0),
      win: ends.reduce((sum, { share, gain }) => sum + share * after(mine + gain), 0),
    };
  };
  for (let a = goal - 1; a >= 0; a--) {
    for (let b = goal - 1; b >= a; b--) {
      // After two busts the game is where it was, which gives two equations in two unknowns.
      const [first, second] = [banking(a, b), banking(b, a)];
      wins[a][b] = (first.win + first.bust * (1 - second.win - second.bust)) / (1 - first.bust * second.bust);
      wins[b][a] = second.win + second.bust * (1 - wins[a][b]);
    }
  }
  return wins[0][0];
}

test('Pig has the odds that are worked back from the goal', async () => {
  expect(pigOdds(100)).toBeCloseTo(0.5347, 4);
  const [ada] = await solve(classic('pig', { set: { goal: 30 } }), {
    scenario: 'What is the first throw worth?',
  });
  expect(ada.win_rate).toBeCloseTo(pigOdds(30), 8);
});

test('random noughts and crosses has its known odds', async () => {
  const [crosses] = await solve(classic('noughts'), { scenario: 'Random play' });
  expect(crosses.win_rate).toBeCloseTo(737 / 1260, 8);
  expect(crosses.loss_rate).toBeCloseTo(121 / 420, 8);
  expect(crosses.draw_rate).toBeCloseTo(8 / 63, 8);
});

describe('Kuhn poker', () => {
  // A king always takes the pot and a jack never does. A queen beats a jack unless it folds to a bluff: 2/3 + 1/9.
  test('gives a first player who never bluffs 25 pots in 54', async () => {
    const [first] = await solve(classic('kuhn'));
    expect(first.win_rate).toBeCloseTo((2 + 7 / 9) / 6, 8);
  });

  test('costs the first player 1/18 of a chip, with or without bluffs', async () => {
    const { measures } = await run(classic('kuhn'), { runs: 200_000, workers: 1, tables: ['measures'] });
    const winnings = measures.filter(({ measure }) => measure === 'winnings');
    expect(winnings).toHaveLength(2);
    // Four standard errors.
    for (const { mean } of winnings) expect(Math.abs(mean + 1 / 18)).toBeLessThan(0.012);
  });
});
