import { load, run, solve } from '@fray/node/library';
import { strictRateEstimate } from '@fray/stats';
import fc from 'fast-check';

const fighter = (name, [health, strength, attack]) =>
  `unit ${name}: Fighter { health = ${health}; strength = ${strength}; attack = ${attack} }`;
const arena = (a, b, line = '') =>
  `use arena\n${fighter('A', a)}\n${fighter('B', b)}\nscenario "S" { battle A vs B; ${line} }`;
const iron = (a, b) => `use iron\nunit A: ${a}\nunit B: ${b}\nscenario "S" { battle A vs B }`;
const warrior = (hp, stamina, strength) =>
  `Warrior { hp = ${hp}; stamina = ${stamina}; strength = ${strength} }`;
const firstRow = async (text) => (await solve(load({ text })))[0];

// Worked out by dynamic programming, apart from Fray.
test.each([
  [0.5316984075, 8.66873481, arena([50, 5, 10], [100, 10, 5])],
  [0.4683015925, 8.66873481, arena([100, 10, 5], [50, 5, 10])],
  [0.5555378841, 4.92868915, arena([60, 6, 8], [60, 6, 8])],
  [0.5372053878, 6.47262971, arena([50, 5, 10], [100, 10, 5], 'set die_sides = 8')],
  [0.4954531198, 15.56651753, iron(warrior(150, 30, 8), 'Wizard { hp = 80; mana = 30; intelligence = 20 }')],
  [0.4444365072, 34.29091582, iron(warrior(100, 10, 9), warrior(110, 0, 9))],
])('it finds a win rate of %d in %d rounds', async (rate, rounds, text) => {
  const row = await firstRow(text);
  expect(Math.abs(row.win_rate - rate)).toBeLessThan(1e-9);
  // The reference has eight decimals of the rounds.
  expect(Math.abs(row.mean_rounds - rounds)).toBeLessThan(5e-9 + 1e-9);
  expect(row.left_over).toBeLessThan(1e-12);
});

const effects = [
  'damage(foe, d3)',
  'damage(foe, roll(0..2))',
  'if chance(35%) { damage(foe, 3) }',
  'heal(self, d2)',
  'apply(foe, Dazed)',
  'apply(foe, Poison)',
  'randomly { 1 { damage(self, 1) }; 3 { damage(foe, 2) } }',
  'if rounds mod 2 == 0 { damage(foe, 2) }',
  'if chance(5%) { draw() }',
  'damage(foe, 3d3.highest(2) - 3)',
  'damage(foe, d3.exploding() - 2)',
  'damage(foe, 3d4.count(d => d > health - 1))',
  'var r = d3; while r == 1 { r = d3 }; damage(foe, r - 1)',
  'if let n = bag.remove_at(roll(1..2)) { damage(foe, n) } else { bag.add(d2) }',
  'if let die = held { damage(foe, die.pips); held = none } else { held = Die(pips: d2) }',
  'let choices = units.map(u => d2); if d2 == 1 { damage(foe, choices.sum() - 2) }',
];
const rounds = [
  'for u in units { turn(u) }',
  'for u in units.shuffled() { turn(u) }',
  'together { for u in units { turn(u) } }',
  'if let u = units.random() { turn(u) }',
  'for c in units.map(u => decide(u)).shuffled() { if let chosen = c { perform chosen } }',
];
const smallGames = fc
  .record({
    moves: fc.array(fc.tuple(fc.constantFrom(...effects), fc.integer({ min: 1, max: 3 })), {
      minLength: 1,
      maxLength: 3,
    }),
    healths: fc.tuple(fc.constantFrom('2', '5', 'd4'), fc.constantFrom('3', '4')),
    round: fc.constantFrom(...rounds),
    restarts: fc.boolean(),
    maxRounds: fc.constantFrom(1, 4, 30),
  })
  .map(
    ({ moves, healths, round, restarts, maxRounds }) => `status Dazed { lasts 1 turns; skips turn }
status Poison { lasts 2 rounds; on round_end { damage(self, 1) } }
piece Die { stat pips = 0 }
class Imp {
  life health
  var bag: [number] = [1, 2]
  var held: Die? = none
  ${moves.map(([effect, weight], at) => `action move${at}(foe in enemies) weight ${weight} { ${effect} }`).join('\n')}
}
rules { round { ${round} }; ${restarts ? 'on draw { restart }' : ''} }
unit A: Imp { health = ${healths[0]} }
unit B: Imp { health = ${healths[1]} }
scenario "S" { battle A vs B; max_rounds ${maxRounds}; runs 20_000; measure left = A.health when B.alive }`,
  );

test('sampling agrees with solving on random small games', async () => {
  await fc.assert(
    fc.asyncProperty(smallGames, async (text) => {
      const exact = await firstRow(text);
      const { summary, measures } = await run(load({ text }), {
        workers: 1,
        tables: ['summary', 'measures'],
      });
      const [{ battles, wins, losses, draws, timeouts }] = summary;
      const rates = [exact.win_rate, exact.loss_rate, exact.draw_rate, exact.timeout_rate];
      expect(rates.reduce((sum, rate) => sum + rate)).toBeCloseTo(1, 10);
      [wins, losses, draws, timeouts].forEach((count, at) => {
        const { low, high } = strictRateEstimate(count, battles, 1e-6);
        expect(rates[at]).toBeGreaterThanOrEqual(low - 1e-10);
        expect(rates[at]).toBeLessThanOrEqual(high + 1e-10);
      });
      const [{ mean, sd }] = measures;
      expect(Math.abs(mean - exact.mean_rounds)).toBeLessThan((5 * sd) / Math.sqrt(battles) + 100 / battles);
      const [rounds, left] = await solve(load({ text }), { table: 'measures' });
      expect(rounds.mean).toBeCloseTo(exact.mean_rounds, 9);
      const sampled = measures[1] ?? { samples: 0 };
      const { low, high } = strictRateEstimate(sampled.samples, battles, 1e-6);
      expect(left.sample_rate).toBeGreaterThanOrEqual(low - 1e-10);
      expect(left.sample_rate).toBeLessThanOrEqual(high + 1e-10);
      if (sampled.samples > 100)
        expect(Math.abs(sampled.mean - left.mean)).toBeLessThan(
          (5 * left.sd + 1) / Math.sqrt(sampled.samples),
        );
    }),
    { seed: 6, numRuns: Number(process.env.FRAY_RANDOM_GAMES ?? 15) },
  );
});

test('two who cannot hurt each other time out for certain', async () => {
  expect(await firstRow(arena([9, 100, 1], [9, 100, 1]))).toMatchObject({
    win_rate: 0,
    timeout_rate: expect.closeTo(1, 9),
    mean_rounds: expect.closeTo(10_000, 5),
  });
});

test('a die that can explode for ever is followed until the rest is negligible', async () => {
  const text = `class Imp {
  life health = 3
  action flurry(foe in enemies) { var hits = 0; while chance(50%) { hits += 1 }; damage(foe, hits) }
}
unit A: Imp
unit B: Imp
scenario "S" { battle A vs B; max_rounds 1 }`;
  expect(await firstRow(text)).toMatchObject({
    win_rate: expect.closeTo(1 / 8, 12),
    loss_rate: expect.closeTo(7 / 64, 12),
  });
});

test('hundreds of thousands of equal paths add up without drifting', async () => {
  const text = `class P { life hp = 1; action fire { if (1..7).count(i => d6 >= 4) >= 4 { win(team) } else { draw() } } }
scenario S { battle P vs P }`;
  expect((await solve(load({ text })))[0]).toMatchObject({
    win_rate: 0.5,
    draw_rate: 0.5,
    mean_rounds: 1,
    left_over: 0,
  });
});

test('`on end` can decide a battle that has run out of rounds', async () => {
  const text = `class P { life hp = 50; action hit(foe in enemies) { damage(foe, d2) }; on end { if hp > 45 { win(team) } } }
scenario S { battle P vs P; max_rounds 3 }`;
  expect(await firstRow(text)).toMatchObject({ win_rate: 0.5, loss_rate: 0.25, timeout_rate: 0.25 });
});

const alone = (body) => `class P { life hp = 1; action go { ${body} } }\nscenario S { battle P vs P }`;

test('a walk that can come back to where it was ends as the gambler is ruined', async () => {
  const walk = 'var x = 5; while x > 0 and x < 20 { x += if d2 == 1 then 1 else -1 }';
  const { win_rate, left_over } = await firstRow(alone(`${walk}; if x == 0 { draw() } else { win(team) }`));
  expect(win_rate).toBeCloseTo(5 / 20, 13);
  expect(left_over).toBeLessThan(1e-20);
});

test('states count though every single path to them is negligible', async () => {
  const text = alone('if 201d2.count(d => d == 1) > 100 { win(team) } else { draw() }');
  expect((await firstRow(text)).win_rate).toBeCloseTo(0.5, 13);
});

test('choices that have been performed do not keep states apart', async () => {
  const text = `class Player {
  life unused = 1; var score = 0; var pot = 0; var going = false
  action throw when going {
    let pips = d6
    if pips == 1 { pot = 0; going = false } else { pot += pips }
    if score + pot >= 30 { win(team) }
  }
  action hold when going { score += pot; pot = 0; going = false }
  policy { if pot >= 12 { try hold }; try throw }
}
rules { round { for p in units { turn(p) { p.going = true; while let c = decide(p) { perform c } } } } }
scenario S { battle Player vs Player }`;
  // The chance that the one to throw wins, by value iteration.
  const odds = Array.from({ length: 30 }, () => Array(30).fill(0.5));
  for (let pass = 0; pass < 50; pass++) {
    for (let own = 29; own >= 0; own--) {
      for (let other = 29; other >= 0; other--) {
        const byPot = [];
        for (let pot = 17; pot >= 0; pot--) {
          const thrown = () =>
            [2, 3, 4, 5, 6].reduce((sum, pips) => sum + byPot[pot + pips], 1 - odds[other][own]) / 6;
          byPot[pot] = own + pot >= 30 ? 1 : pot >= 12 ? 1 - odds[other][own + pot] : thrown();
        }
        odds[own][other] = byPot[0];
      }
    }
  }
  expect((await solve(load({ text }), { effort: 0.02 }))[0].win_rate).toBeCloseTo(odds[0][0], 11);
});

describe('a mission', () => {
  const mission = (
    line,
  ) => `class Knight { life hp = 1; action hit(foe in enemies) { if d4 == 1 { damage(foe, 1) } } }
class Post { life hp = 1 }
mission Drill { repeat 6 { battle Post } }
scenario S { send Knight on Drill; ${line} }`;

  test('merges its states from battle to battle', async () => {
    expect(await firstRow(mission(''))).toMatchObject({
      win_rate: expect.closeTo(1, 12),
      mean_rounds: expect.closeTo(6 * 4, 10),
    });
  });

  test('that a tavern only weighs adds no rounds', async () => {
    const text = mission('')
      .replace('repeat 6 { battle Post }', 'battle Post')
      .replace('send Knight on Drill;', 'train Knight at Inn; max_rounds 2');
    expect(await firstRow(`${text}\ntavern Inn { missions Drill }`)).toMatchObject({
      win_rate: expect.closeTo((7 / 16) ** 2, 13),
      mean_rounds: expect.closeTo((7 / 16) * (7 / 4), 13),
    });
  });

  test('counts `max_rounds` for each battle', async () => {
    expect((await firstRow(mission('max_rounds 3'))).win_rate).toBeCloseTo((1 - 0.75 ** 3) ** 6, 13);
  });
});

test.each([
  ['while true { hp = d2 }', 'a loop with a chance in it keeps going in round 1'],
  ['hp = roll(1..1_000_000_000)', 'a chance can go 1,000,000,000 ways in round 1'],
])('it refuses `%s`', async (body, reason) => {
  await expect(solve(load({ text: alone(body) }), { effort: 0.01 })).rejects.toThrow(reason);
});
