import { Accumulator } from './accumulator.ts';
import { SMALL_MASK, type CrossSums } from './clusters.ts';
import type { Distribution } from './distribution.ts';
import { addExact, type Exact } from './exact.ts';

/** Gathers each battle's total and number of samples. What it gives has the sums of a distribution, but no values. */
export class RatioCollector {
  private count = 0;
  private battles = 0;
  private min = Infinity;
  private max = -Infinity;
  private readonly totals = new ProductSum();
  private readonly cross = new CrossCollector();

  add(total: number, size: number): void {
    this.count += size;
    this.battles++;
    this.min = Math.min(this.min, total / size + 0);
    this.max = Math.max(this.max, total / size + 0);
    this.totals.add(total, 1);
    this.cross.add(total, size, total, size);
  }

  /** Its extremes are those of a battle's mean. */
  take(): Distribution {
    const { count, battles, min, max } = this;
    const { totals: totalSquares, totalTimesSize, sizes: sizeSquares } = this.cross.take();
    return {
      count,
      values: [],
      counts: [],
      min,
      minBattle: 0,
      max,
      maxBattle: 0,
      sums: { values: this.totals.total(), squares: 0 },
      clusters: { battles, totalSquares, totalTimesSize, sizeSquares },
    };
  }
}

/** Small products add up to this without rounding. */
const SMALL_SUM = 2 ** 52;

/** Adds up products. Nearly all are of small whole numbers, which need no care. */
class ProductSum {
  private small = 0;
  private others: Accumulator | undefined;

  add(a: number, b: number): void {
    if ((a & SMALL_MASK) === a && (b & SMALL_MASK) === b && this.small < SMALL_SUM) this.small += a * b;
    else (this.others ??= new Accumulator()).addProduct(a, b);
  }

  total(): Exact {
    return addExact(this.others?.total() ?? 0, this.small);
  }
}

/** Gathers `CrossSums` a battle at a time. */
export class CrossCollector {
  private readonly totals = new ProductSum();
  private readonly totalTimesSize = new ProductSum();
  private readonly sizeTimesTotal = new ProductSum();
  private readonly sizes = new ProductSum();

  add(total: number, size: number, otherTotal: number, otherSize: number): void {
    this.totals.add(total, otherTotal);
    this.totalTimesSize.add(total, otherSize);
    this.sizeTimesTotal.add(size, otherTotal);
    this.sizes.add(size, otherSize);
  }

  take(): CrossSums {
    const { totals, totalTimesSize, sizeTimesTotal, sizes } = this;
    return {
      totals: totals.total(),
      totalTimesSize: totalTimesSize.total(),
      sizeTimesTotal: sizeTimesTotal.total(),
      sizes: sizes.total(),
    };
  }
}
