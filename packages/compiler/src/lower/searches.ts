import { marginOf } from '@fray/abi';
import type { Expression } from '@fray/checker';
import type { Span } from '@fray/parser';
import {
  columnInLevel,
  directionIds,
  isFloor,
  levelOf,
  nextTile,
  requireOnThisLevel,
  rowInLevel,
  tileCount,
  tilesIn,
  type Extent,
} from '../battle/tiles.ts';
import { Context } from '../emit/context.ts';
import { gridsOf, LEVEL } from '../emit/grids.ts';
import { moveList } from '../emit/lists/changing.ts';
import { reserve, store, type List } from '../emit/lists/list.ts';
import { reversed } from '../emit/lists/transforms.ts';
import { asNumber } from '../emit/notes.ts';
import { dequeue, enqueue } from '../emit/priority-queue.ts';
import { isPresent } from '../emit/representation.ts';
import { bind, type Scope } from '../emit/scope.ts';
import type { Label, Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { lower } from './expressions.ts';

// Dijkstra's search, with the designer's cost written into it. A cost belongs to the tile that is entered, so the first
// way that is found to a tile is the cheapest, and each tile is asked once.

type Search = Expression & { kind: 'search' };

/** A tile that the search has come to. Its total is NaN if it cannot be entered. */
const VISIT = { tile: looseCell('i32', 8), before: looseCell('i32', 12), total: looseCell('f64', 16) };
const VISIT_SIZE = 16;
const VISIT_OF_TILE = looseCell('i32', 8);

interface Visits {
  first: Value;
  /** One past the last. */
  end: Variable;
  /** The visit of a tile, or 0. */
  find(tile: Value): Value;
  add(tile: Value, before: Value, total: Value): Value;
}

/** The index by tile is never cleared: an entry counts only if the visit that it names agrees. */
function noVisits(c: Context, span: Span): Visits {
  const { rowBytes } = gridsOf(c);
  const level = levelOf(c);
  const grid = c.keep(v.sub(c.load(LEVEL.origin, level), marginOf(gridsOf(c))));
  const index = reserve(c, v.mul(v.add(c.load(LEVEL.height, level), 2), rowBytes / 16), 8, span);
  const entryOf = (tile: Value): Value => v.add(index, v.shr(v.sub(tile, grid), 1));
  const first = reserve(c, tileCount(c), VISIT_SIZE, span);
  const end = c.variable(first);
  return {
    first,
    end,
    find(tile) {
      const offset = c.keep(v.and(c.load(VISIT_OF_TILE, entryOf(tile)), -VISIT_SIZE));
      const visit = c.keep(v.add(first, offset));
      const agrees = (): Value => v.select(v.eq(c.load(VISIT.tile, visit), tile), visit, 0);
      return c.either(v.ltUnsigned(offset, v.sub(v.get(end), first)), 'i32', agrees, () => 0);
    },
    add(tile, before, total) {
      const visit = c.read(end);
      c.set(end, v.add(visit, VISIT_SIZE));
      c.store(VISIT_OF_TILE, v.sub(visit, first), entryOf(tile));
      c.store(VISIT.tile, tile, visit);
      c.store(VISIT.before, before, visit);
      c.store(VISIT.total, total, visit);
      return visit;
    },
  };
}

/** What it takes to enter a tile, or NaN. A unit that is walked up to need not be one that could be walked through. */
function costOf(s: Scope, { lambda, endsAtUnit }: Search, tile: Value, until: Value): Value {
  bind(s, lambda.parameter, tile);
  const cost = s.c.keep(lower(s, lambda.body));
  s.c.failIf(v.lt(cost, 0), lambda.body.span, [
    'the cost of a tile cannot be negative, but this is ',
    asNumber(cost),
  ]);
  return endsAtUnit ? v.select(v.and(v.eq(tile, until), v.not(isPresent(cost))), v.float(0), cost) : cost;
}

/** Goes on until the goal is visited, or nothing more can be. */
function spread(s: Scope, e: Search, from: Value, until: Value): Visits {
  const { c } = s;
  const visits = noVisits(c, e.span);
  const queue = reserve(c, tileCount(c), 8, e.span);
  const ids = directionIds(c);
  const stopAtGoal = (tile: Value, end: Label): void => {
    if (e.gives !== 'reachable') c.jumpIf(v.eq(tile, until), end);
  };
  const enter = (tile: Value, before: Value): void => {
    const sum = c.keep(v.add(c.load(VISIT.total, before), costOf(s, e, tile, until)));
    const total = c.keep(
      e.gives === 'reachable' ? v.select(v.gt(v.convert(sum, 'number'), until), v.float(NaN), sum) : sum,
    );
    const visit = visits.add(tile, before, total);
    c.when(isPresent(total), () => enqueue(c, queue, VISIT.total, visit));
  };
  c.store(c.cells.list.length, 0, queue);
  const start = visits.add(from, v.ZERO, v.float(0));
  c.when(isFloor(c, from), () => enqueue(c, queue, VISIT.total, start));
  c.block((end) => {
    stopAtGoal(from, end);
    c.loop(c.counted(e.span), () => {
      c.jumpIf(v.not(c.load(c.cells.list.length, queue)), end);
      const before = dequeue(c, queue, VISIT.total);
      const here = c.load(VISIT.tile, before);
      c.count(v.int(Math.min(...ids)), v.int(Math.max(...ids) + 1), 1, { trips: ids.length }, (direction) => {
        const tile = c.keep(nextTile(c, here, direction, true));
        c.when(v.and(isFloor(c, tile), v.not(visits.find(tile))), () => {
          enter(tile, before);
          stopAtGoal(tile, end);
        });
      });
    });
  });
  return visits;
}

function totalTo(c: Context, visit: Value): Value {
  return c.either(
    visit,
    'f64',
    () => c.load(VISIT.total, visit),
    () => NaN,
  );
}

function reachedTiles(c: Context, visits: Visits, from: Value, span: Span): List {
  const extentOf = (coordinateOf: (c: Context, tile: Value) => Value): Extent => {
    const [low, high] = [c.variable(v.int(2 ** 30)), c.variable(v.ZERO)];
    c.count(visits.first, v.get(visits.end), VISIT_SIZE, {}, (visit) => {
      const coordinate = c.keep(coordinateOf(c, c.load(VISIT.tile, visit)));
      c.set(low, v.min(v.get(low), coordinate));
      c.set(high, v.max(v.get(high), v.add(coordinate, 1)));
    });
    return [c.read(low), c.read(high)];
  };
  const canEndOn = (tile: Value): Value => {
    const isFree = v.or(v.not(c.load(c.cells.tile.occupant, tile)), v.eq(tile, from));
    return v.and(isFree, isPresent(totalTo(c, visits.find(tile))));
  };
  return tilesIn(c, extentOf(columnInLevel), extentOf(rowInLevel), span, canEndOn);
}

function tilesTo(s: Scope, visits: Visits, goal: Value, span: Span): List {
  const { c } = s;
  const last = visits.find(goal);
  const each = (visit: (tile: Value) => void): void => {
    const at = c.variable(c.keep(v.select(isPresent(totalTo(c, last)), last, visits.first)));
    c.loop({}, (end) => {
      c.jumpIf(v.eq(v.get(at), visits.first), end);
      visit(c.load(VISIT.tile, v.get(at)));
      c.set(at, c.load(VISIT.before, v.get(at)));
    });
  };
  return reversed(s, { form: 'stream', kind: 'i32', most: tileCount(c), stable: true, each }, span);
}

/** A list comes back as its address. It is all that the search leaves on the scratch stack. */
export function lowerSearch(s: Scope, e: Search): Value {
  const { c } = s;
  const { scratch } = c.cells.control;
  const [from, until] = [c.keep(lower(s, e.from)), c.keep(lower(s, e.until))];
  requireOnThisLevel(c, from, e.from.span);
  if (e.gives !== 'reachable') requireOnThisLevel(c, until, e.until.span);
  const release = c.remember(scratch);
  const visits = spread(s, e, from, until);
  if (e.gives === 'path_cost') {
    const total = totalTo(c, visits.find(until));
    release();
    return total;
  }
  const found = store(
    c,
    e.gives === 'path' ? tilesTo(s, visits, until, e.span) : reachedTiles(c, visits, from, e.span),
    e.span,
  );
  const length = c.load(c.cells.list.length, found);
  release();
  const result = reserve(c, length, 8, e.span);
  moveList(c, 'i32', found, result, length);
  return result;
}
