import type { BoardLayout } from './build.ts';
import type { Coordinates } from './events.ts';

export const TILE_SIZE = 8;

// A tile is the address of its entry in a level's grid. On hexes every second row starts one entry further left, so
// that each direction is one stride from any tile. `lean` entries are kept free on the left for that.

export type GridShape = Pick<BoardLayout, 'rowBytes' | 'lean'>;

/** From the start of a grid, which has a ring around the level, to its top left tile. */
export function marginOf({ rowBytes, lean = 0 }: GridShape): number {
  return rowBytes + (1 + lean) * TILE_SIZE;
}

/** From the top left tile to another. */
export function offsetOfTile({ rowBytes, lean }: GridShape, { x, y }: Coordinates): number {
  return y * rowBytes + (lean === undefined ? x : x - (y >> 1)) * TILE_SIZE;
}

/** The tile that lies so far into a grid. */
export function tileInGrid({ rowBytes, lean }: GridShape, offset: number): Coordinates {
  const y = Math.floor(offset / rowBytes) - 1;
  return { x: (offset % rowBytes) / TILE_SIZE - 1 + (lean === undefined ? 0 : (y >> 1) - lean), y };
}
