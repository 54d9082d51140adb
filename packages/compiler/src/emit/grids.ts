import { marginOf, offsetOfTile, TILE_SIZE, type GridShape } from '@fray/abi';
import { directionsOn, stepFrom, type Level, type Rules, type Spot } from '@fray/checker';
import { fixedCell } from '../layout/cells.ts';
import { isJourney } from '../plan.ts';
import type { Context } from './context.ts';
import { templateId } from './representation.ts';

/** What a tile holds in place of a unit. A ring of `OUTSIDE` surrounds each level. */
const WALL = -1;
export const OUTSIDE = -2;

/** The bytes of grid that one word of bits stands for: see `battle/open-tiles.ts`. Each level starts a word. */
export const BYTES_IN_WORD = 64 * TILE_SIZE;

/** A level's record. After these comes a list of starting tiles for each team. */
export const LEVEL = {
  origin: fixedCell('i32', 0),
  width: fixedCell('i32', 4),
  height: fixedCell('i32', 8),
  firstFloor: fixedCell('i32', 12),
  /** Two lists of the same length. */
  occupants: fixedCell('i32', 16),
  occupantTiles: fixedCell('i32', 20),
  /** A list by `numberOfTile`, or 0 if all is the usual terrain. */
  terrain: fixedCell('i32', 24),
  starts: fixedCell('i32', 28),
};

export interface Grids {
  /** A power of two, and the same for all levels, so that a tile's column and row are bits of its address. */
  rowBytes: number;
  lean: GridShape['lean'];
  /** The address of each level's top left tile. */
  origins: number[];
  /** Level `n`'s record is at `records + n * stride`. */
  records: number;
  stride: number;
}

export function idList(c: Context, ids: number[]): number {
  const address = c.data.allocate(8 + 8 * ids.length, 8);
  c.data.write(c.cells.list.length, address, ids.length);
  ids.forEach((id, at) => c.data.write(c.cells.list.i32, address + 8 * at, id));
  return address;
}

/**
 * The marked tiles, then the nearest others by walking, leaving out those marked for anyone else. Nothing says which
 * terrain can be stood on, so the usual one and that of the marks are used up first.
 */
function startingTiles({ grid, terrain }: Rules, level: Level, marked: Spot[], wanted: number): Spot[] {
  const indexOf = ({ x, y }: Spot): number => y * level.width + x;
  const taken = new Set(
    [...level.entrances, ...[...level.starts.values()].flat(), ...level.occupants].map(indexOf),
  );
  const tiles = [...marked];
  const directions = directionsOn(grid === 6 ? grid : 4);
  const spread = (mayCross: (at: number) => boolean, mayStand = mayCross): void => {
    const [seen, queue] = [new Set(marked.map(indexOf)), [...marked]];
    for (const spot of queue) {
      if (tiles.length >= wanted) break;
      for (const next of directions.map((direction) => stepFrom(spot, direction, grid))) {
        const at = indexOf(next);
        if (next.x < 0 || next.x >= level.width || !level.floor[at] || seen.has(at) || !mayCross(at))
          continue;
        seen.add(at);
        queue.push(next);
        if (taken.has(at) || !mayStand(at)) continue;
        tiles.push(next);
        taken.add(at);
      }
    }
  };
  if (terrain) {
    const groundAt = (at: number): number => level.terrain?.[at] || terrain.usual.index + 1;
    const firm = new Set([terrain.usual.index + 1, ...marked.map((spot) => groundAt(indexOf(spot)))]);
    const isFirm = (at: number): boolean => firm.has(groundAt(at));
    spread(isFirm);
    spread(() => true, isFirm);
  }
  spread(() => true);
  return tiles;
}

function marksFor(c: Context, level: Level, team: number): Spot[] {
  const numbered = level.starts.get(team + 1) ?? [];
  if (team > 0 || level.entrances.length === 0) return numbered;
  return numbered.length > 0 && !isJourney(c.plan.trial?.contest) ? numbered : level.entrances;
}

/** With the ring outside. */
function terrainList(c: Context, { width, height, terrain }: Level): number {
  if (!terrain) return 0;
  const ids = Array<number>((width + 2) * (height + 2)).fill(0);
  terrain.forEach((id, at) => (ids[(Math.floor(at / width) + 1) * (width + 2) + (at % width) + 1] = id));
  return idList(c, ids);
}

function writeLevel(c: Context, level: Level, record: number, shape: GridShape): number {
  const { width, height, floor, occupants } = level;
  const alignment = Math.max(shape.rowBytes, BYTES_IN_WORD);
  const origin = c.data.allocate((height + 2) * shape.rowBytes, alignment) + marginOf(shape);
  const tileAt = (spot: Spot): number => origin + offsetOfTile(shape, spot);
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      const isOutside = x < 0 || y < 0 || x === width || y === height;
      c.data.write(
        c.cells.tile.occupant,
        tileAt({ x, y }),
        isOutside ? OUTSIDE : floor[y * width + x] ? 0 : WALL,
      );
    }
  }
  const firstFloor = Math.max(0, floor.indexOf(1));
  for (const { template } of occupants) c.facts.shared.add(template);
  c.data.write(LEVEL.origin, record, origin);
  c.data.write(LEVEL.width, record, width);
  c.data.write(LEVEL.height, record, height);
  c.data.write(LEVEL.terrain, record, terrainList(c, level));
  c.data.write(
    LEVEL.firstFloor,
    record,
    tileAt(level.entrances[0] ?? { x: firstFloor % width, y: Math.floor(firstFloor / width) }),
  );
  c.data.write(
    LEVEL.occupants,
    record,
    idList(
      c,
      occupants.map(({ template }) => templateId(c, template)),
    ),
  );
  c.data.write(LEVEL.occupantTiles, record, idList(c, occupants.map(tileAt)));
  const units = (c.map.units.end - c.map.units.start) / c.map.units.stride;
  for (let team = 0; team < c.teamCount; team++) {
    const tiles = startingTiles(c.program.rules, level, marksFor(c, level, team), units);
    c.data.write(LEVEL.starts, record + 4 * team, idList(c, tiles.map(tileAt)));
  }
  return origin;
}

/** Lays out every level in play. Each has a grid of its own, so entering one copies nothing. */
export function gridsOf(c: Context): Grids {
  return c.once(['grids'], () => {
    const levels = c.facts.levels.all();
    const widest = levels.reduce((most, { width }) => Math.max(most, width), 0);
    const tallest = levels.reduce((most, { height }) => Math.max(most, height), 0);
    const lean = c.program.rules.grid === 6 ? tallest >> 1 : undefined;
    const columns = widest + 2 + (lean === undefined ? 0 : lean + 1);
    const shape = { rowBytes: TILE_SIZE * 2 ** Math.ceil(Math.log2(columns)), lean };
    const stride = LEVEL.starts.offset + 4 * c.teamCount;
    const records = c.data.allocate(stride * levels.length) - stride;
    const origins = levels.map((level, at) => writeLevel(c, level, records + (at + 1) * stride, shape));
    return { ...shape, origins, records, stride };
  });
}
