import { Accumulator } from './accumulator.ts';
import type { Clusters } from './distribution.ts';
import { addExact, type Exact } from './exact.ts';

/** For each battle of a batch, the total of its samples and how many they are. */
export interface BattleTotals {
  totals: Float64Array;
  sizes: Float64Array;
}

/** Sums over battles of one arm's total or size times the other's: what a covariance of two means needs. */
export interface CrossSums {
  totals: Exact;
  totalTimesSize: Exact;
  sizeTimesTotal: Exact;
  sizes: Exact;
}

export function mergeCrossSums(a: CrossSums, b: CrossSums): CrossSums {
  return {
    totals: addExact(a.totals, b.totals),
    totalTimesSize: addExact(a.totalTimesSize, b.totalTimesSize),
    sizeTimesTotal: addExact(a.sizeTimesTotal, b.sizeTimesTotal),
    sizes: addExact(a.sizes, b.sizes),
  };
}

/** Below this, whole numbers multiply and add up over a batch without rounding. */
export const SMALL_MASK = 0xffff;

function dot(x: Float64Array, y: Float64Array, count: number): Exact {
  const accumulator = new Accumulator();
  let small = 0;
  for (let index = 0; index < count; index++) {
    const a = x[index] ?? 0;
    const b = y[index] ?? 0;
    if ((a & SMALL_MASK) === a && (b & SMALL_MASK) === b) small += a * b;
    else accumulator.addProduct(a, b);
  }
  return addExact(accumulator.total(), small);
}

/** Of at most a million battles at a time. */
export function crossSumsOf(a: BattleTotals, b: BattleTotals, count: number): CrossSums {
  return {
    totals: dot(a.totals, b.totals, count),
    totalTimesSize: dot(a.totals, b.sizes, count),
    sizeTimesTotal: dot(a.sizes, b.totals, count),
    sizes: dot(a.sizes, b.sizes, count),
  };
}

/** Of at most a million battles at a time. */
export function clustersOf({ totals, sizes }: BattleTotals, count: number): Clusters {
  let battles = 0;
  for (let index = 0; index < count; index++) if (sizes[index] !== 0) battles++;
  return {
    battles,
    totalSquares: dot(totals, totals, count),
    totalTimesSize: dot(totals, sizes, count),
    sizeSquares: dot(sizes, sizes, count),
  };
}
