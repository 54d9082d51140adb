import type { Level, Spot } from '../../program/index.ts';

const STRAIGHT = [
  { x: 0, y: -1 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 1, y: 0 },
];
const DIAGONAL = [-1, 1].flatMap((y) => [-1, 1].map((x) => ({ x, y })));

/** Row by row, 1 for each tile that can be walked to from any of the spots. */
export function reachableFrom(level: Level, spots: Spot[], grid: 4 | 8): Uint8Array {
  const { width, height, floor } = level;
  const ways = grid === 8 ? [...STRAIGHT, ...DIAGONAL] : STRAIGHT;
  const reached = new Uint8Array(floor.length);
  const queue: number[] = [];
  const visit = (x: number, y: number): void => {
    const tile = y * width + x;
    if (x < 0 || y < 0 || x >= width || y >= height || !floor[tile] || reached[tile]) return;
    reached[tile] = 1;
    queue.push(tile);
  };
  for (const spot of spots) visit(spot.x, spot.y);
  for (const tile of queue) {
    for (const way of ways) visit((tile % width) + way.x, Math.floor(tile / width) + way.y);
  }
  return reached;
}

/** How many units can stand on or around the spots, beside those drawn on the map. */
export function roomAround(level: Level, spots: Spot[], grid: 4 | 8): number {
  const reached = reachableFrom(level, spots, grid);
  for (const { x, y } of level.occupants) reached[y * level.width + x] = 0;
  return reached.reduce((sum, tile) => sum + tile, 0);
}
