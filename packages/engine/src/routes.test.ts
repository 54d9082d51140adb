import fc from 'fast-check';
import { saidIn } from './testing/programs.ts';

const STRIDES = {
  4: [
    [0, -1],
    [0, 1],
    [-1, 0],
    [1, 0],
  ],
  8: [
    [0, -1],
    [0, 1],
    [-1, 0],
    [1, 0],
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ],
};

function levelOf(size, seed, walkers) {
  const glyphs = fc.sample(fc.noBias(fc.constantFrom(...'....#')), { seed, numRuns: size * size });
  const places = fc.sample(fc.noBias(fc.nat(size * size - 1)), { seed, numRuns: walkers });
  for (const place of places) glyphs[place] = 'w';
  glyphs[(size * (size + 1)) >> 1] = '@';
  return glyphs;
}

/** The steps from the goal to every tile, by a search that starts afresh. */
function stepsFrom(goal, size, strides, isOpen) {
  const steps = new Map([[goal, 0]]);
  for (const [place, count] of steps) {
    for (const [dx, dy] of strides) {
      const [x, y] = [(place % size) + dx, Math.floor(place / size) + dy];
      const next = y * size + x;
      if (Math.min(x, y) >= 0 && Math.max(x, y) < size && !steps.has(next) && isOpen(next))
        steps.set(next, count + 1);
    }
  }
  return steps;
}

// The code searches small levels itself, and the smallest by bits. On large ones the engine does, and soon keeps a field for the goal.
test.each([
  [4, 12, 40, 1],
  [8, 12, 60, 2],
  [4, 22, 60, 5],
  [8, 22, 90, 6],
  [4, 66, 90, 3],
  [8, 66, 90, 4],
])(
  'on `grid %d` and %d tiles square, %d walkers take the first step of a shortest walk',
  (grid, size, walkers, seed) => {
    const glyphs = levelOf(size, seed, walkers);
    const [plain, optimised] = saidIn(`
    rules { grid ${grid} }
    fn place(t: Tile) = t.y * ${size} + t.x
    class Walker {
      life hp = 1
      action march(foe in enemies) {
        let from = place(tile)
        if let way = route(self, foe) { move(self, tile.next(way)) }
        say "{from} {place(tile)} {place(foe.tile)}"
      }
    }
    class Quarry {
      life hp = 1
      action flee(way in directions) {
        let from = place(tile)
        if rounds mod 4 == 0 { move(self, tile.next(way)) }
        say "{from} {place(tile)}"
      }
    }
    unit Orc: Walker; unit Deer: Quarry
    legend { "w" = Orc }
    level Field { map """\n${glyphs
      .join('')
      .match(new RegExp(`.{${size}}`, 'g'))
      .join('\n')}\n""" }
    scenario S { crawl Deer through Field; max_rounds 9 }`);
    expect(optimised).toEqual(plain);
    expect(plain.length).toBeGreaterThan(6 * walkers);
    for (const said of plain) {
      const [from, to, goal] = said.split(' ').map((text) => Number(text.replace(',', '')));
      if (goal !== undefined) {
        const steps = stepsFrom(goal, size, STRIDES[grid], (place) => glyphs[place] === '.');
        const beside = [
          ...stepsFrom(
            from,
            size,
            STRIDES[grid],
            (place) => Math.abs((place % size) - (from % size)) < 2 && Math.abs(place - from) <= size + 1,
          ),
        ];
        const [best] = beside
          .filter(([place, count]) => count === 1 && steps.has(place))
          .map(([place]) => place)
          .sort((a, b) => steps.get(a) - steps.get(b));
        expect([from, to]).toEqual([from, best === undefined || best === goal ? from : best]);
      }
      [glyphs[from], glyphs[to]] = [glyphs[to], glyphs[from]];
    }
  },
);

// Plain code asks the engine, which searches the tiles themselves.
test.each([4, 8, 'hex'])(
  'on `grid %s`, routes follow units that move, fall, arrive and are only imagined',
  (grid) => {
    const side = fc.integer({ min: 3, max: 15 });
    const level = fc.tuple(side, side, fc.nat()).map(([width, height, seed]) => {
      const rows = Math.min(height, 9);
      const glyphs = fc.sample(fc.noBias(fc.constantFrom(...'......##w')), { seed, numRuns: width * rows });
      [glyphs[0], glyphs[1], glyphs[width], glyphs[width + 1]] = '@..w';
      return glyphs
        .join('')
        .match(new RegExp(`.{${width}}`, 'g'))
        .join('\n');
    });
    fc.assert(
      fc.property(level, level, (first, second) => {
        const [plain, optimised] = saidIn(`
      rules { grid ${grid} }
      class Walker {
        life hp = 1
        fn go(foe: Walker) { if let way = route(self, foe) { move(self, tile.next(way)) } }
        action march(foe in enemies) {
          let imagined = what_if { go(foe); damage(foe, 1); tiles.count(t => route(self, t) == east) }
          say "{imagined} {route(self, foe)} {route(foe.tile, self)} {tiles.count(t => route(t, foe) == west)}"
          go(foe)
          if hp > 1 { damage(foe, 1) } else if chance(4%) and tiles.any(t => t.free) { spawn(Orc, team) }
        }
      }
      unit Orc: Walker; unit Ana: Walker { hp = 2 }
      legend { "w" = Orc }
      level First { map """\n${first}\n""" }
      level Second { map """\n${second}\n""" }
      scenario S { crawl Ana through First, Second, First; max_rounds 30 }`);
        expect(plain.length).toBeGreaterThan(0);
        expect(optimised).toEqual(plain);
      }),
      { seed: 1, numRuns: 4 },
    );
  },
);
