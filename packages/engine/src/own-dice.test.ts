import { createSimulator } from './simulator.ts';
import { buildOf } from './testing/programs.ts';

/** The first measure of each battle, for each variant. */
function measured(text, count, variants = [0]) {
  const simulator = createSimulator(buildOf(text, { optimise: false }));
  return variants.map((variant) => [...simulator.run({ variant, seed: 1, first: 1, count }).measures[0]]);
}

const mean = (samples) => samples.reduce((sum, each) => sum + each, 0) / samples.length;

/** Within four standard deviations. */
function expectRate(samples, odds) {
  expect(Math.abs(mean(samples) - odds)).toBeLessThanOrEqual(
    4 * Math.sqrt((odds * (1 - odds)) / samples.length),
  );
}

describe('`with dice`', () => {
  const looting = (contest) => `
    param extra = 0
    class F { life hp = 50; action hit(foe in enemies) { repeat extra { d6 }; damage(foe, 1) } }
    unit Hero: F { hp = 999 }
    unit Rat: F { hp = 2 + extra; glyph "r" }
    unit Ogre: F { hp = 99 }
    rules {
      var loot = 0
      on round_start { with dice loot { if battle_rounds <= 2 { loot = 100 * loot + d100 }; repeat extra { d6 } } }
      on round_end { if battle_rounds > 2 and extra > 0 { with dice loot { d6 } } }
    }
    level Den { map """\n@.r\n""" }
    mission Raid { battle Rat; with dice prizes { battle Rat }; with dice prizes { loot += d100 }; battle Rat }
    mission Camp { battle Rat; with dice loot { loot = d100 * 100 + d100 } }
    mission Siege { battle Ogre retry up to 2 }
    scenario S { max_rounds 9; sweep extra in [0, 3]; ${contest}; measure found = loot }`;

  test.each([
    'battle Hero vs Rat',
    'send Hero on Raid',
    'send Hero on Camp',
    'send Hero on Siege',
    'crawl Hero through Den, Den, Den',
  ])('draws the same in every variant of `%s`, whatever is rolled in between', (contest) => {
    const [one, other] = measured(looting(contest), 50, [0, 1]);
    expect(other).toEqual(one);
    expect(new Set(one).size).toBeGreaterThan(45);
  });

  const once = (round, side = 'F') => `
    class F { life hp = 1 }
    rules { var score = 0; round { ${round} } }
    scenario S { battle ${side} vs F; max_rounds 1; measure m = score }`;

  test.each([
    ['two entries', 'with dice a { x = d6 }; with dice a { y = d6 }'],
    ['two streams', 'with dice a { x = d6 }; with dice b { y = d6 }'],
    ['a stream and the dice after it', 'with dice a { x = d6 }; y = d6'],
    ['a stream inside itself', 'with dice a { with dice a { x = d6 }; y = d6 }'],
    [
      'a `what_if` and the stream',
      'x = what_if { with dice a { score = d6 }; score }; with dice a { y = d6 }',
    ],
    ['a `what_if` inside a stream', 'with dice a { x = what_if { d6 }; y = d6 }'],
  ])('leaves %s fair and independent', (_, rolls) => {
    const [pairs] = measured(once(`var x = 0; var y = 0; ${rolls}; score = 10 * x + y`), 4000);
    expectRate(
      pairs.map((pair) => +(pair % 11 === 0)),
      1 / 6,
    );
    expectRate(
      pairs.map((pair) => +(pair > 60)),
      1 / 6,
    );
    expectRate(
      pairs.map((pair) => +(pair % 10 === 1)),
      1 / 6,
    );
  });
});

describe('`lookahead` calls a d10', () => {
  const calling = (declaration, round) => `
    class Caller { life hp = 1; var called = 0; action call(n in 1..10) { called = n } }
    class Mute { life hp = 1 }
    rules {
      ${declaration} code = d10
      round { for u in units.of(Caller) { ${round}; if u.called == code { win(u.team) } else { lose(u.team) } } }
    }
    scenario S { battle Caller using lookahead(3) vs Mute; measure right = if winner == Caller.team then 1 else 0 }`;

  test.each([
    ['that it can see every time', 'var', 'turn(u)', 1],
    ['that is secret one time in ten', 'secret var', 'turn(u)', 0.1],
    ['from a stream one time in ten', 'var', 'turn(u); with dice fate { code = d10 }', 0.1],
    ['from the stream that it is in one time in ten', 'var', 'with dice fate { turn(u); code = d10 }', 0.1],
    [
      'from after the stream that it is in one time in ten',
      'var',
      'with dice fate { turn(u) }; code = d10',
      0.1,
    ],
  ])('%s', (_, declaration, round, odds) => {
    const [samples] = measured(calling(declaration, round), 4000);
    expectRate(samples, odds);
  });
});
