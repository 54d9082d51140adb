import { firstPosition } from './position.ts';
import { buildOf, programOf } from './testing/programs.ts';
import { randomGame } from './testing/random-game.ts';
import { replayed, stepped } from './testing/stepping.ts';
import { variantCount } from './variants.ts';

const GAMES = Number(process.env.FRAY_RANDOM_GAMES ?? 6);
const FIRST = Number(process.env.FRAY_FIRST_GAME ?? 1);

function expectSameBattles(text, options = {}) {
  const program = programOf(text);
  const [told, stopping] = [
    buildOf(program, { events: true }),
    buildOf(program, { decisions: 'caller', ...options }),
  ];
  let total = 0;
  for (const battle of [1, 2]) {
    const request = { variant: variantCount(told) - 1, seed: 1, battle, explain: battle === 1 };
    const { decisions, ...steps } = stepped(stopping, request);
    expect(steps).toEqual(replayed(told, request));
    total += decisions;
  }
  return total;
}

test.each(Array.from({ length: GAMES }, (_, at) => FIRST + at))(
  'random game %i, stepped with the choices of its policies, is the battle that a replay tells',
  (seed) => {
    for (const core of [true, false])
      expectSameBattles(randomGame(seed, { core }), { optimise: (core && seed % 4 === 0) || undefined });
  },
);

const FIGHTERS = `
  class F {
    life hp = 30
    var depth = 0
    action jab(foe in enemies) { damage(foe, d4) }
    action swing(foe in enemies, bonus in 1..2) priority 1 { damage(foe, d6 + bonus) }
  }
  unit A: F; unit B: F`;

test.each([
  [
    'in a function that calls itself',
    `
    fn nest(u: F, n: number): number { let before = d20; if n > 0 { return before + nest(u, n - 1) }; turn(u); return before }
    rules { round { for u in units.of(F) { say "{u}"; damage(u, nest(u, 3) mod 3) } } }
    scenario S { battle A vs B }`,
  ],
  [
    'in secret, with a sorted list open',
    `
    rules { round { for chosen in units.map(u => decide(u)).sort_by(c => 0 - (c?.priority ?? 0)) { perform(chosen) } } }
    scenario S { battle A vs B }`,
  ],
  [
    'in a pick between the arms of a match',
    `
    rules { round { for u in units { match d3 { 1 => { turn(u) }; 2 => { damage(u, u.team.pick(toll in 1..3) ?? 0) }; else => { turn(u); turn(u) } } } } }
    scenario S { battle A vs B }`,
  ],
  ['against a team that looks ahead', 'scenario S { battle A vs B using lookahead(3) }'],
  [
    'before a restart',
    `
    rules { round { for u in units { turn(u) }; if rounds == 2 { draw() } }; on draw { restart } }
    scenario S { battle A vs B }`,
  ],
])('a battle goes on rightly from a decision %s', (_, rules) => {
  for (const optimise of [undefined, true])
    expect(expectSameBattles(`${FIGHTERS}\n${rules}`, { optimise })).toBeGreaterThan(4);
});

test('a round may hold more decisions than there is room to keep', () => {
  const build = buildOf(
    `class F { life hp = 1; action wait {} }
     unit A: F; unit B: F
     rules { round { repeat 26000 { for u in units { turn(u) } } } }
     scenario S { battle A vs B; max_rounds 1 }`,
    { decisions: 'caller' },
  );
  let position = firstPosition(
    build,
    { variant: 0, seed: 1, battle: 1, deciderOf: () => 'advisedCaller' },
    () => {},
  );
  let decisions = 0;
  for (; position.question; decisions++) position = position.choose(0, () => {});
  expect(decisions).toBe(52000);
});
