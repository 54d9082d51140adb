import {
  marginOf,
  offsetOfTile,
  required,
  TILE_SIZE,
  tileInGrid,
  type Build,
  type Coordinates,
  type GridShape,
  type LevelMap,
} from '@fray/abi';
import { Rings, type StepEntries } from './rings.ts';
import { RouteField } from './route-field.ts';

// A tile is the address of two words in its level's grid: who stands there (below 0 for a wall), and its table of steps.

const ENTRIES = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array };
const FIRST_REACH = 16;
/** In tiles. A search that ends so soon is quicker than a field, which may have to be mended all over. */
const SHORT_SEARCH = 256;
const MOST_FIELDS = 16;
const MOST_GOALS = 4096;
/** Takes a point off the edge between two hexes, and no further. */
const NUDGE = 2 ** -20;

interface Grid {
  level: LevelMap;
  /** Its first and one past its last address, with the ring of wall outside. */
  start: number;
  end: number;
}

function gridOf({ addresses: { board }, catalogue }: Build, tile: number): Grid | undefined {
  const margin = marginOf(board);
  const position = board.origins.findLastIndex((origin) => origin - margin <= tile);
  const [level, origin] = [catalogue.levels[position], board.origins[position]];
  if (!level || origin === undefined) return undefined;
  return { level, start: origin - margin, end: origin - margin + (level.height + 2) * board.rowBytes };
}

export function positionOfTile(build: Build, tile: number): Coordinates | undefined {
  const grid = gridOf(build, tile);
  return grid && tileInGrid(build.addresses.board, tile - grid.start);
}

/** How many entries across and down the grid one tile is from another. */
function between({ rowBytes }: GridShape, from: number, to: number): [across: number, down: number] {
  return [
    ((to % rowBytes) - (from % rowBytes)) / TILE_SIZE,
    Math.floor(to / rowBytes) - Math.floor(from / rowBytes),
  ];
}

function stepsOverHexes(across: number, down: number): number {
  return Math.max(Math.abs(across), Math.abs(down), Math.abs(across + down));
}

/** The hex that a point lies in. Of its three coordinates, the one furthest from whole follows from the others. */
function nearestHex(across: number, down: number): [across: number, down: number] {
  const [q, r, s] = [Math.round(across), Math.round(down), Math.round(-across - down)];
  const [offQ, offR, offS] = [Math.abs(q - across), Math.abs(r - down), Math.abs(s + across + down)];
  return offQ > offR && offQ > offS ? [-r - s, r] : offR > offS ? [q, -q - s] : [q, r];
}

/** The searches that are too rare or too heavy to be worth compiling. */
export class Board {
  private readonly strides: number[];
  private readonly rings: Rings;
  /** The memory, as entries of the tables of steps. */
  private readonly entries: StepEntries;
  private cacheUsed = 0;
  private readonly tables = new Map<number, { address: number; reach: number }>();
  private readonly fields = new Map<number, RouteField>();
  /** By goal, how many tiles the long searches for it have come to. */
  private readonly searched = new Map<number, number>();

  constructor(
    private readonly build: Build,
    private readonly words: Int32Array,
  ) {
    this.strides = build.addresses.board.strides;
    const { origins, rowBytes, stepBytes } = build.addresses.board;
    this.entries = new ENTRIES[stepBytes](words.buffer as ArrayBuffer);
    const gridAt = (at: number): Grid => required(gridOf(build, required(origins.at(at))));
    this.rings = new Rings(words, this.strides, gridAt(0).start - rowBytes, gridAt(-1).end + rowBytes);
  }

  /**
   * Works out the steps from a tile, four times as far as the last time it was asked.
   * The code finds those to tile `t` at `result + t / 8 * stepBytes`.
   */
  distances(from: number): number {
    const { words, entries, rings } = this;
    const { stepBytes, noWay, notYetKnown } = this.build.addresses.board;
    const { start, end } = required(gridOf(this.build, from));
    const earlier = this.tables.get(from);
    const address = earlier?.address ?? this.allocate(((end - start) / TILE_SIZE) * stepBytes);
    const reach = earlier ? 4 * earlier.reach : FIRST_REACH;
    this.tables.set(from, { address, reach });
    const shift = address / stepBytes - start / TILE_SIZE;
    const table = entries.subarray(address / stepBytes, shift + end / TILE_SIZE).fill(notYetKnown);
    entries[shift + (from >> 3)] = 0;
    rings.startAt(from);
    let hasMore = !this.isWall(from);
    for (let steps = 1; hasMore && steps <= reach; steps++) {
      hasMore = rings.spread(true);
      rings.writeLatest(entries, shift, steps);
    }
    if (!hasMore) for (let at = 0; at < table.length; at++) if (table[at] === notYetKnown) table[at] = noWay;
    return (words[from / 4 + 1] = shift * stepBytes);
  }

  /** The first direction of a shortest walk that goes round units too; or 0. */
  route(from: number, to: number): number {
    if (from === to || this.isWall(to)) return 0;
    const way = this.wayTo(from, to);
    return way < 0 ? 0 : way + this.build.addresses.board.firstDirection;
  }

  /** The position of that direction among the strides; or -1. */
  private wayTo(from: number, to: number): number {
    const { rings, strides } = this;
    const field = this.fields.get(to);
    let way = -1;
    rings.startAt(to);
    do {
      if (field && rings.size > SHORT_SEARCH) return field.wayFrom(from);
      for (let at = strides.length - 1; at >= 0; at--)
        if (rings.latestHas(from + (strides[at] ?? 0))) way = at;
    } while (way < 0 && rings.spread(false));
    if (rings.size > SHORT_SEARCH) this.noteLongSearch(to);
    return way;
  }

  /** A goal gets a field once the searches for it have cost as much as that does. */
  private noteLongSearch(goal: number): void {
    const { fields, searched } = this;
    const { start, end, level } = required(gridOf(this.build, goal));
    const tiles = (searched.get(goal) ?? 0) + this.rings.size;
    if (searched.size >= MOST_GOALS) searched.clear();
    if (tiles < 2 * level.floor.length) return void searched.set(goal, tiles);
    searched.delete(goal);
    for (const oldest of [...fields.keys()].slice(0, 1 - MOST_FIELDS)) fields.delete(oldest);
    fields.set(goal, new RouteField(this.words, this.strides, start, end, goal));
  }

  /** By walking if there is a way, and otherwise anywhere on the level; or 0. Other terrain is a last resort. */
  nearestFree(from: number): number {
    const { rings } = this;
    const isFirm = this.firmGroundFor(from);
    let nearest: number | undefined;
    rings.startAt(from);
    for (let more = !this.isWall(from); more; more = rings.spread(true)) {
      const free = rings.latest().filter((tile) => this.isFree(tile));
      const firm = free.find(isFirm);
      if (firm !== undefined) return firm;
      nearest ??= free[0];
    }
    if (nearest !== undefined) return nearest;
    const grid = gridOf(this.build, from);
    if (!grid) return 0;
    const { width, floor } = grid.level;
    const { board } = this.build.addresses;
    const tiles = [...floor.keys()].map(
      (at) =>
        grid.start + marginOf(board) + offsetOfTile(board, { x: at % width, y: Math.floor(at / width) }),
    );
    // Squared, since `Math.hypot` rounds differently from engine to engine and could break a tie.
    const gap = (tile: number): number => {
      const [across, down] = between(board, from, tile);
      return board.lean === undefined ? across * across + down * down : stepsOverHexes(across, down);
    };
    return tiles
      .filter((tile) => this.isFree(tile))
      .reduce((best, tile) => (best && gap(best) <= gap(tile) ? best : tile), 0);
  }

  /** Whether no wall lies on the straight line between two tiles. It is the same from either end. */
  sees(first: number, second: number): number {
    const [from, to] = [Math.min(first, second), Math.max(first, second)];
    const [across, down] = between(this.build.addresses.board, from, to);
    const length = this.lengthOf(across, down);
    const isBlocked = (step: number, side: 1 | -1): boolean =>
      this.isWall(from + this.offsetOfPoint((across * step) / length, (down * step) / length, side));
    // A line that passes exactly between two tiles is stopped only by both.
    for (let step = 1; step < length; step++) if (isBlocked(step, 1) && isBlocked(step, -1)) return 0;
    return 1;
  }

  /** The tile so many steps from the first along that line; or 0 once the second is reached. */
  onLine(first: number, second: number, steps: number): number {
    const [from, to] = [Math.min(first, second), Math.max(first, second)];
    const [across, down] = between(this.build.addresses.board, from, to);
    const length = this.lengthOf(across, down);
    if (steps >= length) return 0;
    const step = first === from ? steps : length - steps;
    return from + this.offsetOfPoint((across * step) / length, (down * step) / length, 1);
  }

  private lengthOf(across: number, down: number): number {
    return this.build.addresses.board.lean === undefined
      ? Math.max(Math.abs(across), down)
      : stepsOverHexes(across, down);
  }

  /** Of the tile that a point lies in. `side` settles one that lies on an edge. */
  private offsetOfPoint(across: number, down: number, side: 1 | -1): number {
    const { rowBytes, lean } = this.build.addresses.board;
    if (lean !== undefined) {
      const [q, r] = nearestHex(across + side * NUDGE, down + 2 * side * NUDGE);
      return r * rowBytes + q * TILE_SIZE;
    }
    return side === 1
      ? Math.round(down) * rowBytes + Math.round(across) * TILE_SIZE
      : Math.ceil(down - 0.5) * rowBytes + Math.ceil(across - 0.5) * TILE_SIZE;
  }

  /** Gives a test for the tiles that were drawn with the usual terrain, or with that of this one. */
  private firmGroundFor(from: number): (tile: number) => boolean {
    const { terrain, width = 0 } = gridOf(this.build, from)?.level ?? {};
    if (!terrain) return () => true;
    const groundAt = (tile: number): number | undefined => {
      const { x, y } = required(positionOfTile(this.build, tile));
      return terrain.tiles[y * width + x];
    };
    return (tile) => groundAt(tile) === terrain.usual || groundAt(tile) === groundAt(from);
  }

  private isWall(tile: number): boolean {
    return (this.words[tile >> 2] ?? -1) < 0;
  }

  private isFree(tile: number): boolean {
    return this.words[tile >> 2] === 0;
  }

  /** When the cache is full it starts again from empty. */
  private allocate(size: number): number {
    const { cache, cacheSize } = this.build.addresses.board;
    if (this.cacheUsed + size > cacheSize) {
      for (const tile of this.tables.keys()) this.words[tile / 4 + 1] = 0;
      this.tables.clear();
      this.cacheUsed = 0;
    }
    this.cacheUsed += size;
    return cache + this.cacheUsed - size;
  }
}
