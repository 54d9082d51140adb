import { required, TILE_SIZE, type BoardLayout } from '@fray/abi';
import { directionsOn } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { gridsOf } from '../emit/grids.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { setOccupant } from './open-tiles.ts';
import { isOnField } from './presence.ts';
import { directionIds, levelOf, strideOf } from './tiles.ts';
import { forEachUnit } from './unit-lists.ts';

/** What `steps` gives where there is no way. */
export const NO_WAY = 1_000_000;
const STEPS = looseCell('i32');
const SIGHT = { from: looseCell('i32', 0), to: looseCell('i32', 4) };

type StepFormat = Pick<BoardLayout, 'stepBytes' | 'noWay' | 'notYetKnown'>;

/** The narrowest entries that hold the longest walk, so that the tables of all tiles stay in the processor's cache. */
export function stepFormatOf(c: Context): StepFormat {
  return c.once(['step format'], () => {
    const floors = c.facts.levels.all().map(({ floor }) => floor.reduce((count, each) => count + each, 0));
    const stepBytes = ([1, 2] as const).find((bytes) => floors.every((count) => count < 256 ** bytes - 1));
    const noWay = stepBytes ? 256 ** stepBytes - 2 : NO_WAY;
    return { stepBytes: stepBytes ?? 4, noWay, notYetKnown: noWay + 1 };
  });
}

export function boardLayout(c: Context): BoardLayout {
  const { origins, rowBytes, lean } = gridsOf(c);
  const { start, end } = c.map.distances;
  const steps = { ...stepFormatOf(c), cache: start, cacheSize: end - start };
  const strides = directionsOn(c.program.rules.grid).map((direction) => strideOf(c, direction));
  return { origins, rowBytes, lean, strides, firstDirection: required(directionIds(c)[0]), ...steps };
}

/** The engine works out the steps from a tile when they are first wanted, and on a large level only so far. */
export function tableFrom(c: Context, from: Value): Value {
  c.facts.features.add('distances');
  const table = c.variable(c.load(c.cells.tile.distances, from));
  c.seldom(v.not(v.get(table)), () => c.set(table, extendTable(c, from)));
  return c.read(table);
}

export function extendTable(c: Context, from: Value): Value {
  return c.host('distances', from);
}

export function stepsIn(c: Context, table: Value, to: Value): Value {
  const { stepBytes } = stepFormatOf(c);
  const word = c.load(STEPS, v.add(table, v.shrUnsigned(to, Math.log2(TILE_SIZE / stepBytes))));
  return v.and(word, 256 ** stepBytes - 1);
}

export function tableReaching(c: Context, from: Value, to: Value): Value {
  const table = c.variable(tableFrom(c, from));
  const isShort = (): Value => v.eq(stepsIn(c, v.get(table), to), stepFormatOf(c).notYetKnown);
  c.seldom(isShort(), () =>
    c.loop({ trips: 1 }, (end) => {
      c.set(table, extendTable(c, from));
      c.jumpIf(v.not(isShort()), end);
    }),
  );
  return c.read(table);
}

export function steps(c: Context, from: Value, to: Value): Value {
  const entry = c.keep(stepsIn(c, tableReaching(c, from, to), to));
  return v.bounded(v.select(v.eq(entry, stepFormatOf(c).noWay), v.int(NO_WAY), entry), 0, NO_WAY);
}

export function toward(c: Context, from: Value, target: Value): Value {
  const firstCloser = (): Value => {
    const table = tableReaching(c, target, from);
    const stepsTo = (tile: Value): Value => stepsIn(c, table, tile);
    const here = stepsTo(from);
    const { strides, firstDirection } = boardLayout(c);
    return strides.reduceRight(
      (later, stride, at) =>
        c.keep(v.select(v.lt(stepsTo(v.add(from, stride)), here), v.int(at + firstDirection), later)),
      v.ZERO,
    );
  };
  // Where the walker is known to be shut in, there is no call to walk the whole level from its target.
  const mayReach = (): Value => {
    const own = c.load(c.cells.tile.distances, from);
    return c.either(
      own,
      'i32',
      () => v.ne(stepsIn(c, own, target), stepFormatOf(c).noWay),
      () => 1,
    );
  };
  const isAsked = v.and(v.ne(target, 0), v.ge(c.load(c.cells.tile.occupant, from), 0));
  return c.either(
    c.either(isAsked, 'i32', mayReach, () => 0),
    'i32',
    firstCloser,
    () => 0,
  );
}

/** Walls never move, so an answer is kept until another pair of tiles takes its place. */
export function sees(c: Context, one: Value, other: Value): Value {
  return c.invoke('sees', { result: 'i32' }, [one, other], (from, to) => {
    const { start, end } = c.map.sights;
    const hash = v.mul(v.add(v.mul(from, 40_503), to), -1_640_531_535);
    const slot = c.keep(v.add(v.and(v.shrUnsigned(hash, 32 - Math.log2(end - start)), -8), start));
    // A tile's address leaves its lowest bit free for the answer.
    const answer = c.variable(v.xor(c.load(SIGHT.to, slot), to));
    c.seldom(v.or(v.ne(c.load(SIGHT.from, slot), from), v.ltUnsigned(v.TRUE, v.get(answer))), () => {
      c.set(answer, c.host('sees', from, to));
      c.store(SIGHT.from, from, slot);
      c.store(SIGHT.to, v.or(to, v.get(answer)), slot);
    });
    return v.and(c.read(answer), 1);
  });
}

function onEveryTile(c: Context, write: (unit: Value, tile: Value) => void): void {
  c.when(levelOf(c), () =>
    forEachUnit(c, 'any', undefined, (unit) => {
      const tile = c.load(c.cells.unit.tile, unit);
      c.when(tile, () => write(unit, tile));
    }),
  );
}

/** The grids are no part of the state, so they are emptied before it is replaced, and filled again after. */
export function vacateBoard(c: Context): void {
  onEveryTile(c, (_, tile) => setOccupant(c, tile, undefined));
}

export function occupyBoard(c: Context): void {
  onEveryTile(c, (unit, tile) => c.when(isOnField(c, unit), () => setOccupant(c, tile, unit)));
}
