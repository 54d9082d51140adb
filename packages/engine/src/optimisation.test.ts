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
  expect(playedInBatch(hasty, BATTLES)).toEqual(optimised);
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
