import type { Judged, Shift } from './diff/changes.ts';
import type { Edit } from './diff/edits.ts';

/** The exact odds of one team in one variant. Fields are named as the columns of `summary.csv` are. */
export interface ExactRow {
  readonly scenario: string;
  readonly variant: string;
  readonly team: string;
  readonly opponent: string;
  readonly win_rate: number;
  readonly loss_rate: number;
  readonly draw_rate: number;
  readonly timeout_rate: number;
  readonly mean_rounds: number;
  /** The probability that was not followed to an outcome. No rate is short by more. */
  readonly left_over: number;
  /** How many distinct states there are between rounds. */
  readonly states: number;
  readonly swept: ReadonlyMap<string, number | string>;
}

/** One measure in one variant, over the battles that give a sample. The figures are undefined if none does. */
export interface ExactMeasureRow extends Pick<ExactRow, 'scenario' | 'variant' | 'left_over' | 'swept'> {
  readonly measure: string;
  readonly mean: number | undefined;
  /** The probability that a battle gives a sample. */
  readonly sample_rate: number;
  readonly sd: number | undefined;
  /** A percentile is the lowest value with at least that share at or below it. */
  readonly p5: number | undefined;
  readonly p25: number | undefined;
  readonly p50: number | undefined;
  readonly p75: number | undefined;
  readonly p95: number | undefined;
}

/** How likely one value of a measure is, among the battles that give a sample. */
export interface ExactDistributionRow extends Pick<ExactRow, 'scenario' | 'variant' | 'swept'> {
  readonly measure: string;
  readonly value: number;
  readonly probability: number;
  /** The probability of this value or a higher one. */
  readonly at_least: number;
}

/** The row of each table that `solve` gives. */
export interface ExactTables {
  summary: ExactRow;
  measures: ExactMeasureRow;
  distribution: ExactDistributionRow;
}

/** How one outcome of a scenario changed. */
export interface Change extends Shift, Judged {
  readonly scenario: string;
}

/** A battle that ends differently on the same dice. */
export interface FlippedBattle {
  readonly scenario: string;
  readonly variant: string;
  readonly battle: number;
  /** The share of the variant's battles that flipped. */
  readonly share: number;
  /** An `ending` is such as `Ana wins`, and `replay` is the command that shows it. */
  readonly before: { readonly ending: string; readonly replay: string };
  readonly after: { readonly ending: string; readonly replay: string };
}

export interface Difference {
  /** Whether the two sides played the same battles on the same dice. */
  readonly paired: boolean;
  /** Of two result folders, these are the files, settings and versions that differ. */
  readonly edits: readonly Edit[];
  /** Those that are distinguishable first; rates before means; the largest first. */
  readonly changes: readonly Change[];
  /** The same by key, option, stage and unit. They are judged as a family of their own. */
  readonly figures: readonly Change[];
  /** For each scenario in which any battle flipped, one from the variant where most did. */
  readonly flips: readonly FlippedBattle[];
  /** Scenarios and variants that only one side has. */
  readonly notes: readonly string[];
}

/** What a step in one stat does to a team's win rate. */
export interface Weight extends Shift, Judged {
  readonly scenario: string;
  /** As `set` takes it: `Soldier.power`. */
  readonly stat: string;
  /** Absent if the stat is rolled. */
  readonly value?: number;
  readonly step: number;
  /** The team that has the unit, or else the first. */
  readonly team: string;
  /** Whether an opponent can have the unit too, and so gains as well. */
  readonly shared: boolean;
}
