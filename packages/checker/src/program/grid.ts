import type { Spot } from './places.ts';
import type { Direction } from './types.ts';

/** Square tiles with 4 or 8 neighbours, or hexes, whose odd rows lie half a tile to the right. */
export type Grid = 4 | 6 | 8;

const STRAIGHT: Direction[] = ['north', 'south', 'west', 'east'];
const DIAGONAL: Direction[] = ['northwest', 'northeast', 'southwest', 'southeast'];

export function directionsOn(grid: Grid): Direction[] {
  return [...STRAIGHT.slice(grid === 6 ? 2 : 0), ...(grid === 4 ? [] : DIAGONAL)];
}

/** The spot one step away. It may be off the map. */
export function stepFrom({ x, y }: Spot, direction: Direction, grid: Grid): Spot {
  const down = Number(direction.startsWith('south')) - Number(direction.startsWith('north'));
  const across = Number(direction.endsWith('east')) - Number(direction.endsWith('west'));
  return { x: x + (grid === 6 && down !== 0 ? Math.min(across, 0) + (y & 1) : across), y: y + down };
}
