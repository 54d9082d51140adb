import { entryOf, TILE_SIZE } from '@fray/abi';
import type { Context } from '../emit/context.ts';
import { BYTES_IN_WORD, gridsOf } from '../emit/grids.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { boardLayout } from './board.ts';
import { bitOfTile, openTilesFrom } from './open-tiles.ts';
import { originOf } from './tiles.ts';

// A search by breadth that takes a whole ring of tiles at a time, on the bits of `open-tiles.ts`.

const NONE = v.long(0n);
const REACHED = looseCell('i64');

type Tiles = Value[];

function shifted(bits: Value, by: number): Value {
  if (by === 0) return bits;
  return (by > 0 ? v.shl : v.shrUnsigned)(bits, v.long(BigInt(Math.abs(by))));
}

function union(parts: Value[]): Value {
  return parts.reduce((all, part) => v.or(all, part));
}

/** The tiles that are one step from any of these. */
function beside(c: Context, tiles: Tiles): Tiles {
  const row = gridsOf(c).rowBytes / TILE_SIZE;
  const acrossByDown = new Map<number, number[]>();
  for (const stride of boardLayout(c).strides.map((bytes) => bytes / TILE_SIZE)) {
    const down = Math.round(stride / row) + 0;
    entryOf(acrossByDown, down, () => []).push(stride - down * row);
  }
  const sideways = new Map<string, Tiles>();
  const moved = [...acrossByDown].map(([down, across]) => {
    const words = entryOf(sideways, String(across.toSorted()), () =>
      tiles.map((bits) => c.keep(union(across.map((by) => shifted(bits, by))))),
    );
    return words.map((bits, at) => {
      const neighbour = down === 0 ? undefined : words[at - down];
      const own = shifted(bits, down * row);
      return neighbour ? v.or(own, shifted(neighbour, down * (row - 64))) : own;
    });
  });
  return tiles.map((_, at) => c.keep(union(moved.flatMap((words) => words[at] ?? []))));
}

/** The first direction of a shortest walk between two floor tiles of this level, which has so many words; or 0. */
export function routeByBits(c: Context, from: Value, target: Value, count: number): Value {
  const start = c.keep(v.and(originOf(c), -BYTES_IN_WORD));
  const only = (tile: Value): Tiles => {
    const [word, bit] = [
      c.keep(v.shrUnsigned(v.sub(tile, start), Math.log2(BYTES_IN_WORD))),
      c.keep(bitOfTile(tile)),
    ];
    return Array.from({ length: count }, (_, at) => c.keep(v.select(v.eq(word, at), bit, NONE)));
  };
  const [open, around] = [openTilesFrom(c, start, count), beside(c, only(from))];
  const reached = only(target).map((bits) => c.variable(bits));
  const isEmpty = (tiles: Tiles): Value => v.eq(union(tiles), NONE);
  const common = (one: Tiles, other: Tiles): Tiles => one.map((bits, at) => v.and(bits, other[at] ?? NONE));
  c.loop({}, (done) => {
    const before = reached.map((bits) => c.read(bits));
    c.jumpIf(v.not(isEmpty(common(before, around))), done);
    const unreached = open.map((bits, at) => v.and(bits, v.xor(before[at] ?? NONE, v.long(-1n))));
    const ring = common(beside(c, before), unreached).map((bits) => c.keep(bits));
    c.jumpIf(isEmpty(ring), done);
    reached.forEach((bits, at) => c.set(bits, v.or(v.get(bits), ring[at] ?? NONE)));
  });

  // In memory a bit can be had by its number. The words after these are never written.
  const kept = c.map.routes.start;
  reached.forEach((bits, at) => c.store(REACHED, v.get(bits), v.int(kept + 8 * at)));
  const { strides, firstDirection } = boardLayout(c);
  return strides.reduceRight((later, stride, at) => {
    const tile = c.keep(v.add(from, stride));
    const word = v.shl(v.shrUnsigned(v.sub(tile, start), Math.log2(BYTES_IN_WORD)), 3);
    const isReached = v.ne(v.and(c.load(REACHED, v.add(word, kept)), bitOfTile(tile)), NONE);
    return c.keep(v.select(isReached, v.int(at + firstDirection), later));
  }, v.ZERO);
}
