import { TIMEOUT, type Catalogue } from '@fray/abi';
import type { Batch } from '@fray/engine';
import { crossSumsOf, mergeCrossSums } from '@fray/stats';
import { createTotals, fillFromMeasure } from './battle-totals.ts';
import { FigurePairer } from './figures.ts';
import type { PairedTally, Transition } from './paired.ts';
import { measureNames, type Tally } from './tally.ts';

export const NO_CROSS_SUMS = { totals: 0, totalTimesSize: 0, sizeTimesTotal: 0, sizes: 0 };

/** Tallies, battle by battle, how two arms differ. It starts afresh after each `take`. */
export class PairCounter {
  /** By outcome before, then after, each less TIMEOUT. */
  private transitions: (Transition | undefined)[][] = [];
  private shared: PairedTally['shared'];
  private readonly figures = new FigurePairer();
  private readonly totals = { before: createTotals(), after: createTotals() };

  constructor(before: Catalogue, after: Catalogue) {
    const namesAfter = measureNames(after);
    this.shared = measureNames(before)
      .map((name, position) => ({
        name,
        before: position,
        after: namesAfter.indexOf(name),
        cross: NO_CROSS_SUMS,
      }))
      .filter((measure) => measure.after >= 0);
  }

  add(batchBefore: Batch, batchAfter: Batch, first: number, count: number): void {
    for (let battle = 0; battle < count; battle++) {
      const before = batchBefore.outcomes[battle] ?? 0;
      const after = batchAfter.outcomes[battle] ?? 0;
      const row = (this.transitions[before - TIMEOUT] ??= []);
      (row[after - TIMEOUT] ??= { before, after, battles: 0, firstBattle: first + battle }).battles++;
    }
    this.figures.add(batchBefore.figures, batchAfter.figures);
    for (const measure of this.shared) {
      fillFromMeasure(this.totals.before, batchBefore, measure.before, first, count);
      fillFromMeasure(this.totals.after, batchAfter, measure.after, first, count);
      measure.cross = mergeCrossSums(
        measure.cross,
        crossSumsOf(this.totals.before, this.totals.after, count),
      );
    }
  }

  take(before: Tally, after: Tally): PairedTally {
    const { shared } = this;
    const transitions = this.transitions
      .flat()
      .filter((transition) => transition !== undefined)
      .sort((a, b) => a.firstBattle - b.firstBattle);
    this.transitions = [];
    this.shared = shared.map((measure) => ({ ...measure, cross: NO_CROSS_SUMS }));
    return { battles: before.battles, before, after, transitions, shared, figures: this.figures.take() };
  }
}
