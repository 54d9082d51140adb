import { DRAW, required, TIMEOUT, type Catalogue } from '@fray/abi';
import type { Batch } from '@fray/engine';
import { clustersOf, Collector, mergeClusters, type Clusters } from '@fray/stats';
import { createTotals, fillFromRecords } from './battle-totals.ts';
import type { Details } from './details.ts';
import { FigureTallier } from './figures.ts';
import { countPicks, draftsOf, emptyPicks, type Draft, type PickTally } from './picks.ts';
import type { Tally } from './tally.ts';

/** Turns the batches of one build into tallies. It starts afresh after each `take`. */
export class Counter {
  private battles = 0;
  /** Indexed by outcome less TIMEOUT, the lowest. */
  private readonly outcomes: Float64Array;
  private readonly rounds = new Collector();
  private readonly measures: Collector[];
  private readonly records: { collector: Collector; clusters: Clusters | undefined }[];
  private readonly drafts: { draft: Draft; picks: PickTally }[];
  private readonly figures: FigureTallier | undefined;
  private readonly totals = createTotals();
  /** Whether there is more to count than outcomes and rounds. */
  private readonly hasExtras: boolean;

  constructor(catalogue: Catalogue, teams: number) {
    this.outcomes = new Float64Array(teams - TIMEOUT);
    this.measures = catalogue.measures.map(() => new Collector());
    this.records = catalogue.records.map(() => ({ collector: new Collector(), clusters: undefined }));
    this.drafts = draftsOf(catalogue).map((draft) => ({ draft, picks: emptyPicks(draft) }));
    this.figures = catalogue.figures.length > 0 ? new FigureTallier() : undefined;
    this.hasExtras = this.measures.length + this.records.length + this.drafts.length > 0;
  }

  add(batch: Batch, first: number, count: number): void {
    this.battles += count;
    countOutcomes(this.outcomes, batch.outcomes, count);
    this.rounds.addWholes(batch.rounds, count, first);
    if (this.hasExtras) this.addExtras(batch, first, count);
    this.figures?.add(batch);
  }

  private addExtras(batch: Batch, first: number, count: number): void {
    batch.measures.forEach((column, index) => this.measures[index]?.addColumn(column, count, first));
    batch.records.forEach((samples, index) => {
      const record = this.records[index];
      if (!record || samples.values.length === 0) return;
      samples.values.forEach((value, at) => record.collector.add(value, samples.battles[at] ?? first));
      fillFromRecords(this.totals, samples, first, count);
      record.clusters = mergeClusters(record.clusters, clustersOf(this.totals, count));
    });
    for (const { draft, picks } of this.drafts) countPicks(picks, draft, batch, count);
  }

  take(details: Details | undefined): Tally {
    const wins = [];
    for (let index = -TIMEOUT; index < this.outcomes.length; index++)
      wins.push(required(this.outcomes[index]));
    const tally: Tally = {
      battles: this.battles,
      wins,
      draws: required(this.outcomes[DRAW - TIMEOUT]),
      timeouts: required(this.outcomes[0]),
      rounds: this.rounds.take(),
      measures: [],
      picks: [],
      details,
    };
    this.battles = 0;
    this.outcomes.fill(0);
    if (this.hasExtras) this.takeExtras(tally);
    if (this.figures) tally.figures = this.figures.take();
    return tally;
  }

  private takeExtras({ measures, picks }: Tally): void {
    for (const collector of this.measures) measures.push(collector.take());
    for (const record of this.records) {
      measures.push(record.collector.take(record.clusters));
      record.clusters = undefined;
    }
    for (const entry of this.drafts) {
      picks.push(entry.picks);
      entry.picks = emptyPicks(entry.draft);
    }
  }
}

/** Fewer than a byte can count. */
const PACKED_RUN = 252;

/** With two teams there are four outcomes, whose counts fit the four bytes of a register. */
function countTwoTeams(counts: Float64Array, outcomes: Int32Array, from: number, to: number): void {
  const lowest = TIMEOUT;
  let packed = 0;
  for (let battle = from; battle < to; battle += 4) {
    const a = 1 << (((outcomes[battle] ?? 0) - lowest) << 3);
    const b = 1 << (((outcomes[battle + 1] ?? 0) - lowest) << 3);
    const c = 1 << (((outcomes[battle + 2] ?? 0) - lowest) << 3);
    const d = 1 << (((outcomes[battle + 3] ?? 0) - lowest) << 3);
    packed = (packed + a + b + c + d) | 0;
  }
  for (let index = 0; index < 4; index++)
    counts[index] = (counts[index] ?? 0) + ((packed >>> (8 * index)) & 255);
}

function countOutcomes(counts: Float64Array, outcomes: Int32Array, count: number): void {
  const packable = counts.length === 4 ? count & ~3 : 0;
  for (let from = 0; from < packable; from += PACKED_RUN) {
    countTwoTeams(counts, outcomes, from, from + PACKED_RUN < packable ? from + PACKED_RUN : packable);
  }
  for (let battle = packable; battle < count; battle++) {
    const index = (outcomes[battle] ?? 0) - TIMEOUT;
    counts[index] = (counts[index] ?? 0) + 1;
  }
}
