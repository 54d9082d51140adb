import fc from 'fast-check';
import { saidIn } from './testing/programs.ts';

const [WIDTH, HEIGHT] = [7, 6];
const TOLLS = { '.': 1, 1: 1, 2: 1, m: 2.5, r: 0, '~': Infinity };

function levelOf(seed) {
  const glyphs = fc.sample(fc.noBias(fc.constantFrom(...'....mmr~#')), { seed, numRuns: WIDTH * HEIGHT });
  [glyphs[WIDTH + 1], glyphs[3 * WIDTH + 3]] = '12';
  const all = glyphs.map((glyph, at) => ({ glyph, x: at % WIDTH, y: Math.floor(at / WIDTH) }));
  const rows = glyphs.join('').match(new RegExp(`.{${WIDTH}}`, 'g'));
  return { all, floor: all.filter(({ glyph }) => glyph !== '#'), map: rows.join('\n') };
}

/** What a line says for every pair of floor tiles, as numbers. */
function forAllPairs(grid, { map }, line) {
  const [plain, optimised] = saidIn(`
    table Ground { toll: number?; row Plain { toll = 1 }; row Marsh { toll = 2.5 }; row Road { toll = 0 }; row River { toll = none } }
    rules { grid ${grid}; terrain Ground = Plain }
    legend { "m" = Marsh; "r" = Road; "~" = River }
    class Walker { life hp = 1 }
    fn toll(t: Tile) = t.terrain.toll
    fn joined(a: Tile, way: [Tile]) = (1..way.count()).all(n => gap(way[n - 1] ?? a, way[n] ?? a) == 1)
    level Field { map """\n${map}\n""" }
    scenario S {
      battle Walker vs Walker on Field
      max_rounds 1
      setup { for a in tiles { for b in tiles { ${line} } } }
    }`);
  expect(optimised).toEqual(plain);
  return plain.map((said) => said.split(' ').map(Number));
}

/** In the plane, with neighbouring hexes 1 apart. */
const centreOf = ({ x, y }) => [x + (y % 2) / 2, (y * Math.sqrt(3)) / 2];
const apart = ([x, y], [u, w]) => Math.hypot(x - u, y - w);

const TOUCH = {
  4: (a, b) => apart([a.x, a.y], [b.x, b.y]) < 1.1,
  8: (a, b) => apart([a.x, a.y], [b.x, b.y]) < 1.5,
  hex: (a, b) => apart(centreOf(a), centreOf(b)) < 1.1,
};

/** By Floyd and Warshall's way, which shares nothing with the search. */
function cheapest(grid, tiles, tollOf) {
  const costs = tiles.map((a) => tiles.map((b) => (a === b ? 0 : TOUCH[grid](a, b) ? tollOf(b) : Infinity)));
  for (const via of tiles.keys())
    for (const row of costs)
      for (const to of tiles.keys()) row[to] = Math.min(row[to], row[via] + costs[via][to]);
  return (a, b) => costs[tiles.indexOf(a)][tiles.indexOf(b)];
}

const pairsOf = ({ floor }) => floor.flatMap((a) => floor.map((b) => [a, b]));

test.each([
  [4, 1],
  [8, 2],
  ['hex', 3],
])('searches and distances on `grid %s` agree with brute force', (grid, seed) => {
  const level = levelOf(seed);
  const walk = cheapest(grid, level.floor, ({ glyph }) => TOLLS[glyph]);
  const [steps, gap] = [level.floor, level.all].map((tiles) => cheapest(grid, tiles, () => 1));
  const said = forAllPairs(
    grid,
    level,
    `let way = path(a, b, t => toll(t))
     let ends = if joined(a, way) and way.last() == b then way.sum(t => toll(t) ?? 999) else -1
     let reached = if b in reachable(a, 3.5, t => toll(t)) then 1 else 0
     let near = if b in tiles_within(a, 2) then 1 else 0
     say "{path_cost(a, b, t => toll(t)) ?? -1} {ends} {reached} {gap(a, b)} {min(steps(a, b), 99)} {near}"`,
  );
  expect(said).toEqual(
    pairsOf(level).map(([a, b]) => {
      const cost = walk(a, b) < Infinity ? walk(a, b) : -1;
      const isReached = a === b || (walk(a, b) <= 3.5 && !'12'.includes(b.glyph));
      const distance = grid === 'hex' ? gap(a, b) : apart([a.x, a.y], [b.x, b.y]);
      return [cost, a === b ? -1 : cost, +isReached, gap(a, b), Math.min(steps(a, b), 99), +(distance <= 2)];
    }),
  );
});

test('on hexes, sight is mutual, and barred by the walls that the line between the centres steps on', () => {
  const level = levelOf(4);
  const said = forAllPairs(
    'hex',
    level,
    'say "{if sees(a, b) then 1 else 0} {if sees(b, a) then 1 else 0} {distance(a, b)}"',
  );
  const gap = cheapest('hex', level.all, () => 1);
  const seen = pairsOf(level).map(([a, b], at) => {
    const [sees, isSeen, distance] = said[at];
    // A point on an edge lies in two hexes, and the manual does not say which counts.
    const stepped = Array.from({ length: Math.max(distance - 1, 0) }, (_, step) => {
      const point = centreOf(a).map(
        (from, axis) => from + ((centreOf(b)[axis] - from) * (step + 1)) / distance,
      );
      const least = Math.min(...level.all.map((tile) => apart(centreOf(tile), point)));
      return level.all
        .filter((tile) => apart(centreOf(tile), point) < least + 1e-9)
        .map(({ glyph }) => glyph === '#');
    });
    expect([isSeen, distance]).toEqual([sees, gap(a, b)]);
    if (!stepped.flat().includes(true)) expect(sees).toBe(1);
    if (stepped.some((walls) => !walls.includes(false))) expect(sees).toBe(0);
    return sees;
  });
  expect(new Set(seen)).toEqual(new Set([0, 1]));
});
