import { load, solve } from '@fray/node/library';

const lottery = (round) => `enum Ball { red, green, blue }
class Gambler { life health = 1; stat balls[Ball] = 0 }
unit A: Gambler { balls[red] = 3; balls[blue] = 4 }
unit B: Gambler
rules { round { ${round} } }
scenario S { battle A vs B }`;

test.each([
  ['whole weights', 'Ball.random_by(b => units.sum(u => u.balls[b])) == red', 3 / 7],
  ['fractions', '(1..3).random_by(n => n / 10) == 3', 1 / 2],
  ['rolled weights', '(1..2).random_by(n => if n == 1 then d2 else 1) == 1', (1 / 2 + 2 / 3) / 2],
  ['no weight', 'Ball.random_by(b => units.sum(u => u.balls[green])) == none', 1],
])('`solve` finds the exact odds of `random_by` with %s', async (_, condition, rate) => {
  const round = `if let side = teams[if ${condition} then 1 else 2] { win(side) }`;
  const [row] = await solve(load({ text: lottery(round) }));
  expect(row.win_rate).toBeCloseTo(rate, 12);
});

test.each(['send A on Stroll', 'train A at Inn'])(
  '`solve` heeds a `setup` that ends `%s`',
  async (contest) => {
    const text = `class Walker { life health = 1 }
    unit A: Walker
    mission Stroll { }
    tavern Inn { missions Stroll; prefer highest team.units.count() }
    scenario S { ${contest}; setup { if chance(25%) { draw() } } }`;
    const [row] = await solve(load({ text }));
    expect(row.win_rate).toBeCloseTo(3 / 4, 12);
  },
);
