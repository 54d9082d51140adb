import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { buildOf, programOf } from './testing/programs.ts';
import { randomGame } from './testing/random-game.ts';
import { playedInBatch, playedOneByOne } from './testing/same-battles.ts';

const BATTLES = 20;
const NO_CACHE = { entry: () => ({ read() {}, write() {} }) };

const compiler = fileURLToPath(new URL('.', import.meta.resolve('@fray/compiler')));
const digest = createHash('sha256');
for (const file of readdirSync(compiler, { recursive: true }).sort())
  if (/(?<!\.test)\.ts$/.test(file)) digest.update(readFileSync(join(compiler, file)));

// The same compiler always meets the same games, and each change to it meets new ones.
const first = Number(process.env.FRAY_FIRST_GAME ?? digest.digest().readUInt32BE() % 1e9);
const seeds = Array.from({ length: Number(process.env.FRAY_RANDOM_GAMES ?? 6) }, (_, at) => first + at);

function expectAlike(game, arrange = () => {}) {
  const program = programOf(game);
  const hasty = buildOf(program, { tallies: true, cache: NO_CACHE });
  const [plain, optimised] = [
    buildOf(program, { tallies: true, optimise: false }),
    hasty.optimiser.build(),
  ].map((build) => playedInBatch(build, BATTLES));
  // A run changes from one to the other in mid-flight, so even the order must be the same.
  expect(playedInBatch(hasty, BATTLES, { afterCheck: true })).toEqual(optimised);
  [plain, optimised].forEach(arrange);
  expect(optimised).toEqual(plain);
  expect(playedOneByOne(buildOf(program, { events: true }), BATTLES)).toEqual(plain.battles);
}

test('optimised, unoptimised and traced code play identical battles on twelve fixed games', () => {
  fc.assert(
    fc.property(fc.noBias(fc.noShrink(fc.nat())), (seed) => expectAlike(randomGame(seed, { core: true }))),
    { seed: 1, numRuns: 12 },
  );
});

// In a few games, units that join in mid-battle are listed in another order: the one that the compiler met them in.
test.each(seeds)('they play alike with FRAY_FIRST_GAME=%d', (seed) =>
  expectAlike(randomGame(seed), ({ tallies }) =>
    tallies?.units.sort((a, b) => `${a.team} ${a.unit}`.localeCompare(`${b.team} ${b.unit}`)),
  ),
);

test.each([
  'if let there = post { if there.next(north).free { force = 2 } }',
  'if let one = rival { if let other = one.rival { force = other.a } }',
])('`%s` reads nothing through `none`', (line) => {
  const program = programOf(`
    class Scout {
      life hp = 20
      stat a = d4; stat b = d4; stat c = d4; stat e = d4
      var post: Tile? = none
      var rival: Scout? = none
      action look(foe in enemies) {
        var force = a + b + c + e
        ${line}
        damage(foe, force)
        if hp < 9 { post = tile; rival = foe }
      }
    }
    level Yard { map """\n1...\n...2\n""" }
    scenario Scouts { battle Scout vs Scout on Yard }`);
  const plain = playedInBatch(buildOf(program, { optimise: false }), BATTLES);
  expect(plain.battles).toHaveLength(BATTLES);
  expect(playedInBatch(buildOf(program), BATTLES)).toEqual(plain);
});

test.each([
  'if d2 == 1 { damage(foe, d6) } else { heal(self, 2) }',
  'if chance(30%) { rage += 1 } else { damage(foe, rage) }',
  'if d4 > rage { damage(foe, 3); rage = 4 } else { damage(self, 1); rage -= 1 }',
  'if d2 == 1 { damage(foe, floor(12 / (8 - rage))) } else { rage += 1; damage(foe, 1) }',
  'if d2 == 1 { rage *= 7 } else { damage(foe, 2) }',
])('`%s` plays alike, though a duel works out both sides of a roll', (line) => {
  const program = programOf(`
    class Duellist {
      life hp = 30
      var rage = 1
      action strike(foe in enemies) { ${line} }
      on death { rage = 0 }
    }
    scenario Duel { battle Duellist vs Duellist; measure rage = units.sum(u => u.rage) }`);
  const plain = playedInBatch(buildOf(program, { tallies: true, optimise: false }), 500);
  expect(playedInBatch(buildOf(program, { tallies: true }), 500)).toEqual(plain);
  expect(playedInBatch(buildOf(program), 500).battles).toEqual(plain.battles);
});

test.each([
  ['fractions', 'action strike(foe in enemies) { damage(foe, d6 / 7) }'],
  ['a timeout', 'action strike(foe in enemies) { damage(foe, d2 - 1) }'],
  [
    'a last blow',
    'action strike(foe in enemies) { damage(foe, d6) }; on death { for foe in enemies { damage(foe, 3) } }',
  ],
  ['healing', 'action drain(foe in enemies) { damage(foe, d6); heal(self, 1) }'],
  ['a number past 32 bits', 'var rage = 1; action strike(foe in enemies) { rage *= d6; damage(foe, 1) }'],
])('the tallies of a duel with %s come out alike from registers', (_, rules) => {
  const program = programOf(`
    class Duellist { life hp = 15; ${rules} }
    scenario Duel { battle Duellist vs Duellist; max_rounds 30 }`);
  const plain = playedInBatch(buildOf(program, { tallies: true, optimise: false }), 300);
  expect(plain.tallies.units.map(({ entered }) => entered)).toEqual([300, 300]);
  expect(playedInBatch(buildOf(program, { tallies: true }), 300)).toEqual(plain);
});

function expectSameAsPlain(game, battles) {
  const program = programOf(game);
  const plain = playedInBatch(buildOf(program, { optimise: false }), battles);
  expect(playedInBatch(buildOf(program), battles)).toEqual(plain);
  return plain.battles;
}

test.each([
  'total += d6 - d6',
  'total += 7 * d6 - 7 * d8',
  'total += 7 * d6 - 5 * d6',
  'total += 3 * roll(2..5) - 3 * roll(4..9)',
  'var a = 4 * d6; var b = 4 * d6; total += (a - b) * a + b',
  'var die = d6; var a = 4 * die; die = d6; var b = 4 * die; die = 0; total += a - b + die',
  'total = 400_000_000 * d6 - 400_000_000 * d6',
])('`%s` plays alike, though what two rolls share is taken out of their difference', (line) => {
  const battles = expectSameAsPlain(
    `class Gambler {
      life hp = 10
      var total = 0
      action bet(foe in enemies) { ${line}; damage(foe, 1) }
    }
    scenario Game { battle Gambler vs Gambler; measure total = units.sum(u => u.total) }`,
    100,
  );
  expect(battles).toHaveLength(100);
});

test.each([
  'total += enemies.count(e => e.hp > 6 or not enemies.any(t => t.hp > 8))',
  'for e in enemies { total += enemies.sum(t => t.hp) * e.hp }',
  'for e in enemies { total += enemies.sum(t => t.hp); damage(e, d2) }',
  'for e in enemies { var least = e.hp; for t in allies { least = min(least, t.hp) }; total += least }',
  'var most = 0; for e in enemies { for t in allies { most += t.hp }; total += most }',
  'for e in enemies { for a in allies { total += enemies.count(t => t.hp < e.hp) + allies.count(t => t.hp > 5) } }',
  'for e in enemies { if e.hp < 4 { total += allies.sum(t => 12 / (t.hp - 3)) } }',
])('`%s` plays alike, though a walk that gives one answer is made once', (line) => {
  const battles = expectSameAsPlain(
    `class Pike {
      life hp = 10
      var total = 0
      action jab(foe in enemies) { ${line}; damage(foe, d4) }
    }
    roster Block { 20 x Pike }
    scenario Clash { battle Block vs Block; measure total = units.sum(u => u.total) }`,
    5,
  );
  expect(battles.failed ?? battles.length).toEqual(line.includes('/') ? expect.stringMatching(/by zero/) : 5);
});

test('a walk that is made once still counts towards the limit on steps each time', () => {
  const build = buildOf(
    `class Clerk {
      life hp = 1
      var total = 0
      action count(foe in enemies) {
        repeat 50_000 { var odd = 0; repeat 30_000 { odd = 1 - odd }; total += odd + 1 }
        damage(foe, 1)
      }
    }
    scenario Audit { battle Clerk vs Clerk }`,
  );
  expect(playedInBatch(build, 1).battles.failed).toMatch(/more than 1,000,000,000 loop steps/);
});

test.each(['1', '-1', '180', '-2_000_000', '21_000_000'])(
  'decimals around %s times a percentage compare and round alike',
  (scale) => {
    const measures = [
      'floor(a)',
      'ceil(a)',
      'floor(a + 0.5)',
      'a < b',
      'b < a',
      'a < n',
      'n < m / 3',
      'm / 3 < n',
    ];
    const battles = expectSameAsPlain(
      `class Probe { life hp = 1 }
      rules {
        var a = 0; var b = 0; var n = 0; var m = 0
        on start {
          b = roll(0..100) * 1% * ${scale}
          a = b + roll(-3..3) * 0.00000000005 * max(1, abs(b) / 100_000)
          n = round(b)
          m = min(max(n, -700_000_000), 700_000_000) * 3 + roll(-1..1)
        }
      }
      scenario Edges {
        battle Probe vs Probe; max_rounds 1
        ${measures.map((measure, at) => `measure m${at} = ${measure}`).join('\n')}
      }`,
      2_000,
    );
    expect(new Set(battles.map((battle) => battle[5]))).toEqual(new Set([0, 1]));
  },
);

describe('a whole number that outgrows 32 bits', () => {
  const hoarders = (growth) => `
    class Hoarder {
      life hp = 60
      var hoard = 1
      action save(foe in enemies) { ${growth}; damage(foe, d6) }
    }
    scenario Hoards { battle Hoarder vs Hoarder; measure total = units.sum(u => u.hoard) }`;

  test.each([
    'hoard *= d6',
    'hoard += 110_000_000',
    'hoard -= d2 * 70_000_000',
    'hoard = floor(hoard * 2.9) + 1',
  ])('by `%s` changes no battle and no tally', (growth) => {
    const program = programOf(hoarders(growth));
    const plain = playedInBatch(buildOf(program, { tallies: true, optimise: false }), 2_000);
    expect(Math.max(...plain.battles.map(([, , total]) => Math.abs(total || 0)))).toBeGreaterThan(2 ** 31);
    expect(playedInBatch(buildOf(program, { tallies: true }), 2_000)).toEqual(plain);
  });
});
