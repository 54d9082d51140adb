import { directionsOn, stepFrom, type Grid, type Level, type Spot } from '../../program/index.ts';

/** Row by row, 1 for each tile that can be walked to from any of the spots. */
export function reachableFrom(level: Level, spots: Spot[], grid: Grid): Uint8Array {
  const { width, height, floor } = level;
  // Where a step leads from an even row, and from an odd one.
  const ways = [0, 1].map((y) => directionsOn(grid).map((way) => stepFrom({ x: 0, y }, way, grid)));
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
    const y = Math.floor(tile / width);
    for (const way of ways[y & 1] ?? []) visit((tile % width) + way.x, y - (y & 1) + way.y);
  }
  return reached;
}

/** How many units can stand on or around the spots, beside those drawn on the map. */
export function roomAround(level: Level, spots: Spot[], grid: Grid): number {
  const reached = reachableFrom(level, spots, grid);
  for (const { x, y } of level.occupants) reached[y * level.width + x] = 0;
  return reached.reduce((sum, tile) => sum + tile, 0);
}
