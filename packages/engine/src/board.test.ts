import fc from 'fast-check';
import { createSimulator } from './simulator.ts';
import { buildOf } from './testing/programs.ts';

const [WIDTH, HEIGHT] = [40, 9];

/** Walls at random, with a walker at the top left and three posts along the way. */
const maps = fc
  .array(fc.noBias(fc.nat(9)), { minLength: WIDTH * HEIGHT, maxLength: WIDTH * HEIGHT })
  .map((rolls) => {
    const tiles = rolls.map((roll) => (roll < 2 ? '#' : '.'));
    tiles[0] = '@';
    for (const at of [WIDTH - 1, 4 * WIDTH + 25, WIDTH * HEIGHT - 1]) tiles[at] = 'p';
    return tiles;
  });

function stepsFromCorner(tiles, grid) {
  const steps = tiles.map(() => Infinity).with(0, 0);
  const touches = (a, b) => {
    const [dx, dy] = [
      Math.abs((a % WIDTH) - (b % WIDTH)),
      Math.abs(Math.floor(a / WIDTH) - Math.floor(b / WIDTH)),
    ];
    return grid === 8 ? Math.max(dx, dy) === 1 : dx + dy === 1;
  };
  const queue = [0];
  for (const from of queue) {
    for (const to of [-WIDTH - 1, -WIDTH, 1 - WIDTH, -1, 1, WIDTH - 1, WIDTH, WIDTH + 1].map(
      (by) => from + by,
    )) {
      if (steps[to] !== Infinity || tiles[to] === '#' || !touches(from, to)) continue;
      steps[to] = steps[from] + 1;
      queue.push(to);
    }
  }
  return steps;
}

test('steps, the nearest foe, the way toward it and sight agree with a plain search', () => {
  const agrees = (tiles, grid) => {
    const rows = Array.from({ length: HEIGHT }, (_, y) => tiles.slice(y * WIDTH, (y + 1) * WIDTH).join(''));
    const build = buildOf(`
      class Post { life hp = 1 }
      unit Pole: Post { glyph "p" }
      unit Walker: Post { glyph "@" }
      rules { grid ${grid} }
      level Maze { map """\n${rows.join('\n')}\n""" }
      fn nearest(u: Post) = u.enemies.min_by(e => steps(u, e)) ?? u
      fn closer(u: Post) = u.tile.next(toward(u, nearest(u)) ?? north)
      scenario Look {
        crawl Walker through Maze
        max_rounds 1
        measure least = steps(nearest(Walker), Walker)
        measure then_left = steps(closer(Walker), nearest(Walker))
        measure most = Walker.enemies.max(e => steps(Walker, e))
        measure one_way = tiles_within(Walker, 99).count(t => sees(t, Walker) != sees(Walker, t))
      }`);
    const { measures } = createSimulator(build).run({ variant: 0, seed: 1, first: 1, count: 1 });
    const [least, thenLeft, most, oneWay] = measures.map(([sample]) =>
      sample > tiles.length ? Infinity : sample,
    );
    const toPosts = stepsFromCorner(tiles, grid).filter((_, at) => tiles[at] === 'p');
    expect([least, thenLeft, most, oneWay]).toEqual([
      Math.min(...toPosts),
      Math.min(...toPosts) - 1,
      Math.max(...toPosts),
      0,
    ]);
  };
  fc.assert(fc.property(maps, fc.constantFrom(4, 8), agrees), { seed: 1, numRuns: 15, endOnFailure: true });
});

/** One winding corridor of so many tiles from the walker to a post, which a wall before the post may cut. */
function corridor(length, isCut) {
  const width = 400;
  const rows = Array.from({ length: 2 * Math.ceil(length / width) }, () => Array(width).fill('#'));
  for (let at = 0; at < length; at++) {
    const [turn, along] = [Math.floor(at / (width + 1)), at % (width + 1)];
    const x = Math.min(along, width - 1);
    const glyph = at === 0 ? '@' : at === length - 1 ? 'p' : isCut && at === length - 2 ? '#' : '.';
    rows[2 * turn + along - x][turn % 2 ? width - 1 - x : x] = glyph;
  }
  return rows.map((row) => row.join('')).join('\n');
}

test.each([254, 255, 256, 65_534, 65_535, 65_536])(
  'a corridor of %d tiles is counted to its end, and is no way once cut',
  (length) => {
    const walk = (isCut) => {
      const build = buildOf(`
        class Post { life hp = 1 }
        unit Pole: Post { glyph "p" }
        unit Walker: Post { glyph "@" }
        rules { grid 4 }
        level Maze { map """\n${corridor(length, isCut)}\n""" }
        scenario Look {
          crawl Walker through Maze
          max_rounds 1
          measure far = Walker.enemies.max(e => steps(Walker, e))
          measure ways = Walker.enemies.count(e => toward(Walker, e) == east)
          measure routes = Walker.enemies.count(e => route(Walker, e) == east)
        }`);
      const { measures } = createSimulator(build).run({ variant: 0, seed: 1, first: 1, count: 1 });
      return measures.map(([sample]) => sample);
    };
    expect(walk(false)).toEqual([length - 1, 1, 1]);
    expect(walk(true)).toEqual([1_000_000, 0, 0]);
  },
);
