import { noughts, pig, programOf } from '@fray/engine/testing';
import { compileForOdds, solveVariant } from './solve.ts';

function oddsOf(game) {
  const program = programOf(game);
  return solveVariant(compileForOdds(program, program.scenarios[0]), 0, async () => {});
}

// Neller and Presser's values.
test.each([
  [10, 0.709424323],
  [20, 0.61555855],
  [50, 0.546150844],
])('best play in Pig to %i wins %d', async (goal, value) => {
  expect((await oddsOf(pig('optimal', 'optimal', goal))).wins[0]).toBeCloseTo(value, 8);
});

test('noughts and crosses is a draw, and the best response to random play wins 191 in 192', async () => {
  expect((await oddsOf(noughts('optimal', 'optimal'))).draw).toBe(1);
  expect((await oddsOf(noughts('optimal', 'default'))).wins[0]).toBeCloseTo(191 / 192, 12);
});

test('a wholly sloppy player is a random one', async () => {
  expect((await oddsOf(noughts('sloppy(optimal, 100%)', 'default'))).wins[0]).toBeCloseTo(737 / 1260, 12);
});
