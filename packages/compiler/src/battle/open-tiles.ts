import { marginOf, offsetOfTile, required, TILE_SIZE } from '@fray/abi';
import type { Context } from '../emit/context.ts';
import { BYTES_IN_WORD, gridsOf } from '../emit/grids.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';

// For `route` on the smallest levels, each tile also has a bit that says whether it is floor with nobody on it. The bits lie
// in the order of the tiles' addresses, so a word holds whole rows, and each row starts and ends with a bit that is never set.

/** A search keeps twice this many in variables. */
const MOST_WORDS = 6;
const WORD = looseCell('i64');
const HALF_WORD = looseCell('i32');

/** How many words hold the floor of any level in play, unless that is too many. */
export function wordsPerLevel(c: Context): number | undefined {
  const { rowBytes } = gridsOf(c);
  const tallest = c.facts.levels.all().reduce((most, { height }) => Math.max(most, height), 0);
  const words = Math.ceil(((tallest + 1) * rowBytes) / BYTES_IN_WORD);
  return tallest > 0 && rowBytes < BYTES_IN_WORD && words <= MOST_WORDS ? words : undefined;
}

/** Where the bits would start if the grids started at address 0. */
function bitsStart(c: Context): number {
  return c.once(['open tiles'], () => {
    const grids = gridsOf(c);
    const [first, last] = [0, -1].map((at) => required(grids.origins.at(at)) - marginOf(grids)) as [
      number,
      number,
    ];
    const size = (last - first) / 64 + 8 * MOST_WORDS;
    const start = c.data.allocate(size, 8) - first / 64;
    const halves = new Map<number, number>();
    c.facts.levels.all().forEach(({ floor, width }, at) =>
      floor.forEach((isFloor, place) => {
        const spot = { x: place % width, y: Math.floor(place / width) };
        const bit = (required(grids.origins[at]) + offsetOfTile(grids, spot)) / TILE_SIZE;
        halves.set(bit >> 5, (halves.get(bit >> 5) ?? 0) | (isFloor << (bit & 31)));
      }),
    );
    halves.forEach((bits, at) => c.data.write(HALF_WORD, start + 4 * at, bits));
    return start;
  });
}

function addressOfWord(c: Context, tile: Value): Value {
  return c.keep(v.add(v.shl(v.shrUnsigned(tile, Math.log2(BYTES_IN_WORD)), 3), bitsStart(c)));
}

/** A shift takes no notice of all but the lowest six bits of its count. */
export function bitOfTile(tile: Value): Value {
  return v.shl(v.long(1n), v.unsigned(v.shrUnsigned(tile, Math.log2(TILE_SIZE))));
}

/** So many words, from the one that has this tile's bit. */
export function openTilesFrom(c: Context, tile: Value, count: number): Value[] {
  const address = addressOfWord(c, tile);
  return Array.from({ length: count }, (_, at) => c.load(WORD, v.add(address, 8 * at)));
}

/** Puts a unit on a floor tile, or with none leaves the tile free. */
export function setOccupant(c: Context, tile: Value, unit: Value | undefined): void {
  c.store(c.cells.tile.occupant, unit ?? 0, tile);
  if (!c.facts.features.has('routes') || !wordsPerLevel(c)) return;
  c.when(tile, () => {
    const [address, bit] = [addressOfWord(c, tile), c.keep(bitOfTile(tile))];
    const freed = v.or(c.load(WORD, address), bit);
    c.store(WORD, unit ? v.xor(freed, bit) : freed, address);
  });
}
