import { Accumulator } from './accumulator.ts';
import {
  bucketOf,
  MAX_DISTINCT,
  mergeDistributions,
  type Clusters,
  type Distribution,
  type Sums,
} from './distribution.ts';

/** Whole numbers from 0 up to here, which most samples are, are counted in an array. */
const SMALL = 4096;

function emptyDistribution(): Distribution {
  return {
    count: 0,
    values: [],
    counts: [],
    min: 0,
    minBattle: 0,
    max: 0,
    maxBattle: 0,
    sums: undefined,
    clusters: undefined,
  };
}

const STRIDE = 4;

/**
 * Counts values until some lie outside `low..high` or too few are left, and gives the index reached.
 * Four a step halves the time, since V8 checks both arrays afresh in each.
 */
function countBetween(
  counts: Float64Array,
  column: Int32Array,
  from: number,
  to: number,
  low: number,
  high: number,
): number {
  let index = from;
  for (; index + STRIDE <= to; index += STRIDE) {
    const a = column[index] ?? 0;
    const b = column[index + 1] ?? 0;
    const c = column[index + 2] ?? 0;
    const d = column[index + 3] ?? 0;
    const below = (a - low) | (b - low) | (c - low) | (d - low);
    if ((below | (high - a) | (high - b) | (high - c) | (high - d)) < 0) break;
    counts[a] = (counts[a] ?? 0) + 1;
    counts[b] = (counts[b] ?? 0) + 1;
    counts[c] = (counts[c] ?? 0) + 1;
    counts[d] = (counts[d] ?? 0) + 1;
  }
  return index;
}

/** Gathers samples, in the order of their battles, into a distribution. It can be used again after `take`. */
export class Collector {
  private readonly small = new Float64Array(SMALL);
  private others = new Map<number, number>();
  /** Present once `others` counts buckets. */
  private sums: { values: Accumulator; squares: Accumulator } | undefined;
  private min = Infinity;
  private minBattle = 0;
  private max = -Infinity;
  private maxBattle = 0;

  /** One sample for each battle from `firstBattle` on. */
  addWholes(column: Int32Array, count: number, firstBattle: number): void {
    for (let index = 0; index < count;) {
      const low = this.min < 0 ? 0 : this.min < SMALL ? this.min : SMALL;
      const high = this.max < 0 ? -1 : this.max < SMALL ? this.max : SMALL - 1;
      index = countBetween(this.small, column, index, count, low | 0, high | 0);
      for (const end = index + STRIDE; index < end && index < count; index++) {
        this.add(column[index] ?? 0, firstBattle + index);
      }
    }
  }

  /** Likewise, but NaN stands for no sample. */
  addColumn(column: Float64Array, count: number, firstBattle: number): void {
    for (let index = 0; index < count; index++) {
      const value = column[index] ?? 0;
      if (value === value) this.add(value, firstBattle + index);
    }
  }

  add(value: number, battle: number): void {
    if (value < this.min) {
      this.min = value + 0;
      this.minBattle = battle;
    }
    if (value > this.max) {
      this.max = value + 0;
      this.maxBattle = battle;
    }
    const whole = value & (SMALL - 1);
    if (whole === value) this.small[whole] = (this.small[whole] ?? 0) + 1;
    else this.addOther(value, 1);
  }

  take(clusters?: Clusters): Distribution {
    if (this.min > this.max) return emptyDistribution();
    let distribution = this.takeSmall();
    if (this.others.size > 0) distribution = mergeDistributions(distribution, this.takeOthers());
    distribution.min = this.min;
    distribution.minBattle = this.minBattle;
    distribution.max = this.max;
    distribution.maxBattle = this.maxBattle;
    distribution.clusters = clusters;
    this.min = Infinity;
    this.max = -Infinity;
    return distribution;
  }

  private addOther(value: number, times: number): void {
    const { sums } = this;
    sums?.values.addProduct(value, times);
    sums?.squares.addSquares(value, times);
    const key = sums ? bucketOf(value) : value;
    this.others.set(key, (this.others.get(key) ?? 0) + times);
    if (!sums && this.others.size > MAX_DISTINCT) this.switchToBuckets();
  }

  private switchToBuckets(): void {
    const distinct = this.others;
    this.others = new Map();
    this.sums = { values: new Accumulator(), squares: new Accumulator() };
    for (const [value, times] of distinct) this.addOther(value, times);
  }

  private takeSmall(): Distribution {
    const distribution = emptyDistribution();
    const last = this.max < SMALL ? this.max : SMALL - 1;
    for (let value = this.min > 0 && this.min < SMALL ? this.min | 0 : 0; value <= last; value++) {
      const held = this.small[value] ?? 0;
      if (held === 0) continue;
      // As a float it would be boxed at every later use.
      const count = (held | 0) === held ? held | 0 : held;
      distribution.values.push(value);
      distribution.counts.push(count);
      distribution.count += count;
      this.small[value] = 0;
    }
    return distribution;
  }

  private takeOthers(): Distribution {
    const { others } = this;
    const values = Array.from(Float64Array.from(others.keys()).sort());
    const counts = values.map((value) => others.get(value) ?? 0);
    const sums: Sums | undefined = this.sums && {
      values: this.sums.values.total(),
      squares: this.sums.squares.total(),
    };
    this.others = new Map();
    this.sums = undefined;
    return {
      ...emptyDistribution(),
      count: counts.reduce((sum, count) => sum + count),
      values,
      counts,
      sums,
    };
  }
}

/** The distribution of one sample for each of battles 1, 2, 3 and so on. */
export function distributionOf(values: readonly number[]): Distribution {
  const collector = new Collector();
  collector.addColumn(Float64Array.from(values), values.length, 1);
  return collector.take();
}
