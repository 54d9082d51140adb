import type { Context } from '../emit/context.ts';
import { gridsOf } from '../emit/grids.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { routeByBits } from './bit-routes.ts';
import { boardLayout, NO_WAY, stepFormatOf, stepsIn, tableReaching } from './board.ts';
import { wordsPerLevel } from './open-tiles.ts';
import { isFloor, isOnThisLevel, nextTile } from './tiles.ts';

// `route`: the first direction of a shortest walk that goes round units. On small levels the code finds it, and on the
// smallest by bits. On large ones the engine does, since it can keep a search for the next walker.

/** In bytes of a level's grid. A power of two. */
const SMALL_GRID = 2 ** 15;
/** A tile's place in the first half of the region has the number of the search that last came to it, and in how many steps. */
const MARK = { search: looseCell('i32', 0), steps: looseCell('i32', 4) };
/** After so many, the numbers start again. */
const MOST_SEARCHES = 2 ** 16;
const QUEUED = looseCell('i32');
const SEARCHES = looseCell('i32');

type Found = (direction: Value) => void;

function isOpen(c: Context, tile: Value, target: Value): Value {
  return v.or(v.not(c.load(c.cells.tile.occupant, tile)), v.eq(tile, target));
}

/** Of the tiles beside one, the first with the fewest steps. */
function bestStep(
  c: Context,
  from: Value,
  stepsAt: (tile: Value) => Value,
): { steps: Value; direction: Value } {
  const { strides, firstDirection } = boardLayout(c);
  const ranks = strides.map((stride, at) =>
    c.keep(v.add(v.shl(stepsAt(c.keep(v.add(from, stride))), 3), at)),
  );
  const rank = c.keep(ranks.reduce((least, each) => v.min(least, each)));
  return { steps: c.keep(v.shr(rank, 3)), direction: c.keep(v.add(v.and(rank, 7), firstDirection)) };
}

/** Mostly a walk that is as short as the walls allow is free of units too, and no search is needed. */
function tryStraightWalk(c: Context, from: Value, target: Value, found: Found): void {
  const table = tableReaching(c, target, from);
  const stepsAt = (tile: Value): Value => v.select(isOpen(c, tile, target), stepsIn(c, table, tile), NO_WAY);
  const first = bestStep(c, from, stepsAt);
  const [at, left] = [c.variable(nextTile(c, from, first.direction, true)), c.variable(first.steps)];
  const stride = c.variable(v.sub(v.get(at), from));
  c.when(v.le(first.steps, v.min(stepsIn(c, table, from), stepFormatOf(c).noWay - 1)), () =>
    c.loop({}, (blocked) => {
      c.unless(v.get(left), () => found(first.direction));
      // Any such walk will do, so it goes straight on while that leads nearer.
      const here = c.read(at);
      c.set(at, v.add(here, v.get(stride)));
      c.when(v.ge(stepsAt(c.read(at)), v.get(left)), () => {
        const { steps, direction } = bestStep(c, here, stepsAt);
        c.jumpIf(v.ge(steps, v.get(left)), blocked);
        c.set(at, nextTile(c, here, direction, true));
        c.set(stride, v.sub(v.get(at), here));
      });
      c.set(left, v.sub(v.get(left), 1));
    }),
  );
}

/** By breadth from the target, until every tile that is as near as the walker's nearest neighbour has been marked. */
function search(c: Context, from: Value, target: Value): Value {
  const { start, end } = c.map.routes;
  const markOf = (tile: Value): Value => c.keep(v.add(v.and(tile, SMALL_GRID - 1), start));
  const number = c.keep(v.add(v.and(c.load(SEARCHES, v.int(end - 4)), MOST_SEARCHES - 1), 1));
  c.store(SEARCHES, number, v.int(end - 4));
  c.seldom(v.eq(number, 1), () =>
    c.count(v.int(start), v.int(start + SMALL_GRID), 8, {}, (mark) => c.store(MARK.search, 0, mark)),
  );
  const [head, tail] = [c.variable(v.int(start + SMALL_GRID)), c.variable(v.int(start + SMALL_GRID))];
  const visit = (tile: Value, steps: Value, mayEnter: Value): void => {
    const mark = markOf(tile);
    const isNew = c.keep(v.and(mayEnter, v.ne(c.load(MARK.search, mark), number)));
    // With no branch, which would be mispredicted at every other tile. What is not new is noted on the queue's spare end.
    const noted = c.keep(v.select(isNew, mark, v.get(tail)));
    c.store(MARK.search, number, noted);
    c.store(MARK.steps, steps, noted);
    c.store(QUEUED, tile, v.get(tail));
    c.set(tail, v.add(v.get(tail), v.shl(isNew, 2)));
  };
  const stepsAt = (tile: Value): Value => {
    const mark = markOf(tile);
    return v.select(v.eq(c.load(MARK.search, mark), number), c.load(MARK.steps, mark), NO_WAY);
  };
  const { strides } = boardLayout(c);
  visit(target, v.ZERO, v.TRUE);
  c.loop({}, (done) => {
    const tile = c.load(QUEUED, v.get(head));
    const isBeside = strides.reduce((any, stride) => v.or(any, v.eq(v.sub(tile, from), stride)), v.ZERO);
    c.jumpIf(v.or(v.eq(v.get(head), v.get(tail)), isBeside), done);
    c.set(head, v.add(v.get(head), 4));
    const steps = c.keep(v.add(c.load(MARK.steps, markOf(tile)), 1));
    for (const stride of strides) {
      const next = c.keep(v.add(tile, stride));
      visit(next, steps, v.not(c.load(c.cells.tile.occupant, next)));
    }
  });
  const best = bestStep(c, from, stepsAt);
  return v.select(v.lt(best.steps, NO_WAY), best.direction, 0);
}

export function route(c: Context, walker: Value, goal: Value): Value {
  return c.invoke('route', { result: 'i32' }, [walker, goal], (from, to) => {
    const direction = c.variable(v.ZERO);
    const isSmall = c.facts.levels
      .all()
      .every(({ height }) => (height + 2) * gridsOf(c).rowBytes <= SMALL_GRID);
    c.block((end) => {
      const found: Found = (value) => {
        c.set(direction, value);
        c.jump(end);
      };
      c.jumpIf(v.or(v.not(to), v.eq(from, to)), end);
      if (c.plan.specialise && isSmall) {
        c.facts.features.add('routes');
        const words = wordsPerLevel(c);
        const areHere = v.and(isOnThisLevel(c, from), isOnThisLevel(c, to));
        c.usually(v.and(areHere, v.and(isFloor(c, from), isFloor(c, to))), () => {
          if (words) return found(routeByBits(c, from, to, words));
          tryStraightWalk(c, from, to, found);
          found(
            c.invoke('search_route', { result: 'i32', outlined: true }, [from, to], (start, target) =>
              search(c, start, target),
            ),
          );
        });
      }
      found(c.host('route', from, to));
    });
    return c.read(direction);
  });
}
