import { Accumulator } from './accumulator.ts';
import { addExact, type Exact } from './exact.ts';

/** Past this many distinct values, a distribution counts buckets instead. */
export const MAX_DISTINCT = 4096;

export interface Sums {
  values: Exact;
  squares: Exact;
}

/** Where a battle gives several samples: sums over battles of its total and its number of samples. */
export interface Clusters {
  battles: number;
  totalSquares: Exact;
  totalTimesSize: Exact;
  sizeSquares: Exact;
}

/** The samples of one measure. Merging gives the same data whatever the order and grouping. */
export interface Distribution {
  count: number;
  /** Ascending. The middles of buckets if there are `sums`. */
  values: number[];
  counts: number[];
  min: number;
  minBattle: number;
  max: number;
  maxBattle: number;
  /** Kept once the values are in buckets and no longer give them. */
  sums: Sums | undefined;
  clusters: Clusters | undefined;
}

type Histogram = Pick<Distribution, 'values' | 'counts'>;

export function isApproximate(distribution: Distribution): boolean {
  return distribution.sums !== undefined;
}

const bits = new DataView(new ArrayBuffer(8));

/** There are 1,024 buckets to each power of two, so a middle is within 0.05% of what it stands for. */
export function bucketOf(value: number): number {
  if (value === 0) return 0;
  bits.setFloat64(0, value);
  bits.setUint32(0, (bits.getUint32(0) & ~0x3ff) | 0x200);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** Small whole numbers add up without rounding, which spares a sweep the slow sums for each variant. */
function plainSums(values: number[], counts: number[]): Sums | undefined {
  let total = 0;
  let squares = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? 0;
    if (!Number.isInteger(value)) return undefined;
    const part = value * (counts[index] ?? 0);
    total += part;
    squares += part * value;
  }
  return squares <= Number.MAX_SAFE_INTEGER ? { values: total, squares } : undefined;
}

export function sumsOf({ values, counts, sums }: Histogram & Pick<Distribution, 'sums'>): Sums {
  const known = sums ?? plainSums(values, counts);
  if (known) return known;
  const [total, squares] = [new Accumulator(), new Accumulator()];
  values.forEach((value, index) => {
    const count = counts[index] ?? 0;
    total.addProduct(value, count);
    squares.addSquares(value, count);
  });
  return { values: total.total(), squares: squares.total() };
}

function append(histogram: Histogram, value: number, count: number): void {
  const last = histogram.values.length - 1;
  if (last >= 0 && histogram.values[last] === value) {
    histogram.counts[last] = (histogram.counts[last] ?? 0) + count;
  } else {
    histogram.values.push(value);
    histogram.counts.push(count);
  }
}

function inBuckets({ values, counts }: Histogram): Histogram {
  const buckets: Histogram = { values: [], counts: [] };
  values.forEach((value, index) => append(buckets, bucketOf(value), counts[index] ?? 0));
  return buckets;
}

function mergeHistograms(a: Histogram, b: Histogram): Histogram {
  const merged: Histogram = { values: [], counts: [] };
  for (let i = 0, j = 0; i < a.values.length || j < b.values.length;) {
    const [fromA, fromB] = [a.values[i] ?? Infinity, b.values[j] ?? Infinity];
    if (fromA <= fromB) append(merged, fromA, a.counts[i++] ?? 0);
    else append(merged, fromB, b.counts[j++] ?? 0);
  }
  return merged;
}

export function mergeClusters(a: Clusters | undefined, b: Clusters | undefined): Clusters | undefined {
  if (!a || !b) return a ?? b;
  return {
    battles: a.battles + b.battles,
    totalSquares: addExact(a.totalSquares, b.totalSquares),
    totalTimesSize: addExact(a.totalTimesSize, b.totalTimesSize),
    sizeSquares: addExact(a.sizeSquares, b.sizeSquares),
  };
}

export function mergeDistributions(a: Distribution, b: Distribution): Distribution {
  if (a.count === 0) return b;
  if (b.count === 0) return a;
  let histogram = mergeHistograms(a, b);
  let sums: Sums | undefined;
  if (a.sums || b.sums || histogram.values.length > MAX_DISTINCT) {
    const [x, y] = [sumsOf(a), sumsOf(b)];
    sums = { values: addExact(x.values, y.values), squares: addExact(x.squares, y.squares) };
    histogram = inBuckets(histogram);
  }
  const lowest = a.min < b.min || (a.min === b.min && a.minBattle < b.minBattle) ? a : b;
  const highest = a.max > b.max || (a.max === b.max && a.maxBattle < b.maxBattle) ? a : b;
  return {
    count: a.count + b.count,
    ...histogram,
    min: lowest.min,
    minBattle: lowest.minBattle,
    max: highest.max,
    maxBattle: highest.maxBattle,
    sums,
    clusters: mergeClusters(a.clusters, b.clusters),
  };
}
