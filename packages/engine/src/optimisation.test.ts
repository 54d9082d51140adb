import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { buildOf, programOf } from './testing/programs.ts';
import { randomGame } from './testing/random-game.ts';
import { playedInBatch, playedOneByOne } from './testing/same-battles.ts';

const BATTLES = 20;

const compiler = fileURLToPath(new URL('.', import.meta.resolve('@fray/compiler')));
const digest = createHash('sha256');
for (const file of readdirSync(compiler, { recursive: true }).sort())
  if (/(?<!\.test)\.ts$/.test(file)) digest.update(readFileSync(join(compiler, file)));

// The same compiler always meets the same games, and each change to it meets new ones.
const first = Number(process.env.FRAY_FIRST_GAME ?? digest.digest().readUInt32BE() % 1e9);
const seeds = Array.from({ length: Number(process.env.FRAY_RANDOM_GAMES ?? 6) }, (_, at) => first + at);

function expectAlike(game, arrange = () => {}) {
  const program = programOf(game);
  const [plain, optimised] = [false, undefined].map((optimise) =>
    playedInBatch(buildOf(program, { tallies: true, optimise }), BATTLES),
  );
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
