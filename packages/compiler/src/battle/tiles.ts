import { offsetOfTile, TILE_SIZE } from '@fray/abi';
import { DIRECTIONS, directionsOn, stepFrom, type Direction, type Enumeration } from '@fray/checker';
import type { Span } from '@fray/parser';
import { Context } from '../emit/context.ts';
import { requireWhole } from '../emit/dice.ts';
import { gridsOf, idList, LEVEL, OUTSIDE } from '../emit/grids.ts';
import { elementAt, type List, type Stream } from '../emit/lists/list.ts';
import { asTemplate } from '../emit/notes.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';

/** With the ring outside. */
const MAX_SIDE = 502;

export const levelOf = (c: Context): Value => c.load(c.cells.battle.level);
const isHex = (c: Context): boolean => c.program.rules.grid === 6;
const rowOf = (c: Context, tile: Value): Value => v.shrUnsigned(tile, Math.log2(gridsOf(c).rowBytes));
const columnOf = (c: Context, tile: Value): Value =>
  v.shrUnsigned(v.and(tile, gridsOf(c).rowBytes - 1), Math.log2(TILE_SIZE));

export function strideOf(c: Context, direction: Direction): number {
  return offsetOfTile(gridsOf(c), stepFrom({ x: 0, y: 0 }, direction, c.program.rules.grid));
}

export function directionIds({ program }: Context): number[] {
  return directionsOn(program.rules.grid).map((direction) => DIRECTIONS.indexOf(direction) + 1);
}

function requireLevel(c: Context, span: Span): Value {
  const level = levelOf(c);
  c.failIf(v.not(level), span, ['there are no tiles, since this battle is not on a level']);
  return level;
}

export function firstTile(c: Context): Value {
  return c.load(LEVEL.firstFloor, levelOf(c));
}

export function tileOf(c: Context, unit: Value, span: Span): Value {
  const tile = c.load(c.cells.unit.tile, unit);
  const hint = 'tiles need a level: `battle A vs B on Level`, or `crawl A through Level`';
  c.unless(tile, () =>
    c.fail(span, [asTemplate(c.load(c.cells.unit.template, unit)), ' is not on a board'], { hint }),
  );
  return tile;
}

export function originOf(c: Context): Value {
  const [only, other] = gridsOf(c).origins;
  return only !== undefined && other === undefined ? v.int(only) : c.load(LEVEL.origin, levelOf(c));
}

export function rowInLevel(c: Context, tile: Value): Value {
  return v.sub(rowOf(c, tile), rowOf(c, originOf(c)));
}

export function columnInLevel(c: Context, tile: Value): Value {
  const { lean } = gridsOf(c);
  const column = v.sub(columnOf(c, tile), 1 + (lean ?? 0));
  return lean === undefined ? column : v.add(column, v.shr(rowInLevel(c, tile), 1));
}

export function xOf(c: Context, tile: Value): Value {
  return v.bounded(columnInLevel(c, tile), -1, MAX_SIDE);
}

export function yOf(c: Context, tile: Value): Value {
  return v.bounded(rowInLevel(c, tile), -1, MAX_SIDE);
}

function addressOf(c: Context, origin: Value, x: Value, y: Value): Value {
  const column = isHex(c) ? v.sub(x, v.shr(y, 1)) : x;
  return v.add(origin, v.add(v.mul(column, TILE_SIZE), v.mul(y, gridsOf(c).rowBytes)));
}

/** Anywhere beyond the map is the wall just outside it. */
export function tileAt(c: Context, x: Value, y: Value, span: Span): Value {
  const level = requireLevel(c, span);
  const within = (coordinate: Value, size: Value): Value =>
    c.keep(v.min(v.max(v.convert(requireWhole(c, coordinate, 'a coordinate', span), 'i32'), -1), size));
  const [column, row] = [within(x, c.load(LEVEL.width, level)), within(y, c.load(LEVEL.height, level))];
  return addressOf(c, c.load(LEVEL.origin, level), column, row);
}

/** How many tiles the level has, with the ring outside. */
export function tileCount(c: Context): Value {
  const level = levelOf(c);
  return c.keep(v.mul(v.add(c.load(LEVEL.width, level), 2), v.add(c.load(LEVEL.height, level), 2)));
}

export function isOnThisLevel(c: Context, tile: Value): Value {
  const isInRows = v.ltUnsigned(v.add(rowInLevel(c, tile), 1), v.add(c.load(LEVEL.height, levelOf(c)), 2));
  return v.and(v.ne(levelOf(c), 0), isInRows);
}

export function requireOnThisLevel(c: Context, tile: Value, span: Span): void {
  c.failIf(v.not(isOnThisLevel(c, tile)), span, ['this tile is of a level that is no longer being played']);
}

/** Its place among those, in reading order. */
export function numberOfTile(c: Context, tile: Value, span: Span): Value {
  requireOnThisLevel(c, tile, span);
  const width = v.add(c.load(LEVEL.width, levelOf(c)), 2);
  return c.keep(v.add(v.mul(v.add(rowInLevel(c, tile), 1), width), v.add(columnInLevel(c, tile), 1)));
}

export function startingTerrain(c: Context, usual: Enumeration['members'][number], number: Value): Value {
  const list = c.load(LEVEL.terrain, levelOf(c));
  const drawn = c.either(
    list,
    'i32',
    () => elementAt(c, list, 'i32', number),
    () => 0,
  );
  return v.select(drawn, drawn, usual.index + 1);
}

/** There is no stepping on from outside the map, which a tile that a unit stands on cannot be. */
export function nextTile(c: Context, tile: Value, direction: Value, isInside: boolean): Value {
  const strides = DIRECTIONS.map((each) => strideOf(c, each));
  const table = c.once(['strides'], () => idList(c, strides));
  const stride = strides[(v.known(direction) ?? 0) - 1] ?? elementAt(c, v.int(table - 8), 'i32', direction);
  const next = v.add(tile, stride);
  return isInside ? next : v.select(v.eq(c.load(c.cells.tile.occupant, tile), OUTSIDE), tile, next);
}

export function isFloor(c: Context, tile: Value): Value {
  return v.ge(c.load(c.cells.tile.occupant, tile), 0);
}

export function neighboursOf(c: Context, tile: Value): List {
  const items = directionIds(c).map((id) => {
    const value = c.keep(nextTile(c, tile, v.int(id), false));
    return { present: c.keep(isFloor(c, value)), value };
  });
  return { form: 'few', kind: 'i32', items };
}

function between(c: Context, from: Value, to: Value): [across: Value, down: Value] {
  return [c.keep(v.sub(columnOf(c, from), columnOf(c, to))), c.keep(v.sub(rowOf(c, from), rowOf(c, to)))];
}

/** How many steps apart, over walls too. */
export function gap(c: Context, from: Value, to: Value): Value {
  const [across, down] = between(c, from, to);
  const size = (part: Value): Value => v.max(part, v.neg(part));
  const longer = v.max(size(across), size(down));
  const steps = {
    4: v.add(size(across), size(down)),
    6: v.max(longer, size(v.add(across, down))),
    8: longer,
  };
  return v.bounded(steps[c.program.rules.grid], 0, 2 * MAX_SIDE);
}

export function distance(c: Context, from: Value, to: Value): Value {
  if (isHex(c)) return gap(c, from, to);
  const [across, down] = between(c, from, to);
  return v.sqrt(v.bounded(v.add(v.mul(across, across), v.mul(down, down)), 0, 2 * MAX_SIDE ** 2));
}

/** From the first column or row, up to but not including the second. */
export type Extent = [Value, Value];

/** The floor tiles of a part of the level that pass a test, in reading order. */
export function tilesIn(
  c: Context,
  [left, right]: Extent,
  [top, bottom]: Extent,
  span: Span,
  passes: (tile: Value) => Value,
): Stream {
  const origin = c.load(LEVEL.origin, levelOf(c));
  const each = (visit: (tile: Value) => void): void =>
    c.count(top, bottom, 1, {}, (y) =>
      c.count(left, right, 1, c.counted(span), (x) => {
        const tile = c.keep(addressOf(c, origin, x, y));
        c.when(v.and(isFloor(c, tile), passes(tile)), () => visit(tile));
      }),
    );
  const isWithin = (at: Value, [from, to]: Extent): Value => v.and(v.ge(at, from), v.lt(at, to));
  const has = (tile: Value): Value => {
    const row = c.keep(v.sub(rowOf(c, tile), rowOf(c, origin)));
    return c.either(
      v.and(isWithin(row, [top, bottom]), isWithin(c.keep(columnInLevel(c, tile)), [left, right])),
      'i32',
      () => v.and(isFloor(c, tile), passes(tile)),
      () => 0,
    );
  };
  return {
    form: 'stream',
    kind: 'i32',
    most: c.keep(v.mul(v.sub(right, left), v.sub(bottom, top))),
    stable: true,
    each,
    has,
  };
}

export function allTiles(c: Context, span: Span): Stream {
  const level = requireLevel(c, span);
  return tilesIn(
    c,
    [v.ZERO, c.load(LEVEL.width, level)],
    [v.ZERO, c.load(LEVEL.height, level)],
    span,
    () => v.TRUE,
  );
}

export function tilesWithin(c: Context, centre: Value, radius: Value, span: Span): List {
  const level = levelOf(c);
  const reach = c.keep(v.convert(v.floor(v.min(v.max(radius, 0), MAX_SIDE)), 'i32'));
  const around = (at: Value, size: Value): Extent => {
    const middle = c.keep(at);
    return [c.keep(v.max(v.sub(middle, reach), 0)), c.keep(v.min(v.add(v.add(middle, reach), 1), size))];
  };
  const columns = around(columnInLevel(c, centre), c.load(LEVEL.width, level));
  const rows = around(rowInLevel(c, centre), c.load(LEVEL.height, level));
  return tilesIn(c, columns, rows, span, (tile) => v.le(distance(c, centre, tile), radius));
}

/** Walls too, from the first tile toward the second, without either. */
export function tilesBetween(c: Context, from: Value, to: Value, span: Span): Stream {
  const most = v.int(2 * MAX_SIDE);
  const each = (visit: (tile: Value) => void): void =>
    c.block((end) =>
      c.count(v.int(1), most, 1, c.counted(span), (steps) => {
        const tile = c.host('onLine', from, to, steps);
        c.jumpIf(v.not(tile), end);
        visit(tile);
      }),
    );
  return { form: 'stream', kind: 'i32', most, stable: true, each };
}
