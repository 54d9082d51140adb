import { sees, steps, toward } from '../../battle/board.ts';
import { move } from '../../battle/presence.ts';
import { route } from '../../battle/routes.ts';
import {
  allTiles,
  directionIds,
  distance,
  gap,
  neighboursOf,
  nextTile,
  tileAt,
  tileOf,
  tilesBetween,
  tilesWithin,
  xOf,
  yOf,
} from '../../battle/tiles.ts';
import { fewOf, type List } from '../../emit/lists/list.ts';
import type { Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import type { Lowering } from './dispatch.ts';

export const BOARD = {
  tile_of: ({ c, span }, unit) => tileOf(c, unit, span),
  tile_at: ({ c, span }, x, y) => tileAt(c, x, y, span),
  tile_x: ({ c }, tile) => xOf(c, tile),
  tile_y: ({ c }, tile) => yOf(c, tile),
  tile_next: ({ c, args: [from] }, tile, direction) =>
    nextTile(c, tile, direction, from?.kind === 'built-in' && from.name === 'tile_of'),
  tile_unit: ({ c }, tile) => v.max(c.load(c.cells.tile.occupant, tile), 0),
  tile_free: ({ c }, tile) => v.not(c.load(c.cells.tile.occupant, tile)),
  tile_wall: ({ c }, tile) => v.lt(c.load(c.cells.tile.occupant, tile), 0),
  move: ({ c, unit }, _, tile) => move(c, unit, tile),
  distance: ({ c }, from, to) => distance(c, from, to),
  steps: ({ c }, from, to) => steps(c, from, to),
  gap: ({ c }, from, to) => gap(c, from, to),
  sees: ({ c }, from, to) => sees(c, from, to),
  toward: ({ c }, from, to) => toward(c, from, to),
  route: ({ c }, from, to) => route(c, from, to),
} satisfies Record<string, Lowering<Value>>;

export const BOARD_LISTS = {
  directions: ({ c }) => fewOf('i32', directionIds(c).map(v.int)),
  tiles: ({ c, span }) => allTiles(c, span),
  neighbours: ({ c }, tile) => neighboursOf(c, tile),
  tiles_between: ({ c, span }, from, to) => tilesBetween(c, from, to, span),
  tiles_within: ({ c, span }, centre, radius) => tilesWithin(c, centre, radius, span),
} satisfies Record<string, Lowering<List>>;
