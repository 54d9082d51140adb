import { required } from '@fray/abi';
import type { ScenarioRecord, VariantDetail } from '../columns/manifest.ts';
import type {
  AttritionRow,
  BreakdownRow,
  ChoiceRow,
  DistributionRow,
  MeasureRow,
  PickRow,
  StageRow,
  StandingRow,
} from '../columns/rows.ts';

export type Value = number | string;

/** A value with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Seat extends Estimate {
  team: string;
}

/** How the battles of one variant ended. */
export interface Result {
  variant: string;
  values: Value[];
  seats: [Seat, ...Seat[]];
  battles: number;
  draws: number;
  timeouts: number;
  rounds: number;
}

/** What a unit, or one of its actions or statuses, did in all, over the pairings it was in. */
export interface Contribution {
  team: string;
  unit: string;
  /** The action or status; empty for the unit as a whole. */
  part: string;
  /** The sum behind each column of its table: `entered` and the counts as they are, means and rates multiplied out. */
  totals: Map<string, number>;
}

/** One combination of swept values, which the page shows in detail. */
export interface Case {
  variant: string;
  values: Value[];
  /** One, or one per pairing of a league. */
  results: Result[];
  standings: StandingRow[];
  measures: MeasureRow[];
  stages: StageRow[];
  picks: PickRow[];
  /** These four are left out for a league, and cut short where they are very long. */
  breakdowns: BreakdownRow[];
  choices: ChoiceRow[];
  attrition: AttritionRow[];
  distribution: DistributionRow[];
  units: Map<string, Contribution>;
  actions: Map<string, Contribution>;
  statuses: Map<string, Contribution>;
  /** Whether the page can play any of its battles on demand, as the studio can. */
  isLive?: boolean;
  /** The battles that the page carries, packed, by their numbers. */
  recordings?: Map<number, string>;
}

/** One point of a sweep. Points of one series form a curve. */
export interface Point extends Estimate {
  values: Value[];
  series: string;
}

/** A stage at which attempts end. */
export interface Stop {
  stage: number;
  mission: string;
  name: string;
  shares: number;
  /** How many variants have the stage. */
  variants: number;
}

/** All that the page says about one scenario. */
export interface Study {
  scenario: ScenarioRecord;
  /** Of a very large scenario, only the first variants. */
  results: Result[];
  /** How many combinations of swept values `results` covers. */
  combinations: number;
  cases: Case[];
  /** Whether one attempt may reach a stage many times. */
  repeatsStages: boolean;
  /** Whether one attempt may go on without reaching a stage. */
  skipsStages: boolean;
  lastStage: StageRow | undefined;
  keyOfStage: (row: StageRow) => string;
  /** For each stage of each mission, how often it is lost per attempt, summed over the variants. */
  stops: Map<string, Stop>;
  /** Across a sweep: each measure's mean, and each entrant's win rate in a league. */
  measures: Map<string, Point[]>;
  standings: Point[];
  /** Where a sweep varies the teams, what each unit is worth over all of it. */
  picks: PickRow[];
}

/** `run.json` has details for a scenario's first variants only. */
export function detailOf({ scenario }: Study, { variant }: Case): VariantDetail | undefined {
  return scenario.details.find((detail) => detail.variant === variant);
}

/** The position of the case nearest to even odds, which has most to show. */
export function closestCase(study: Study): number {
  const distances = study.cases.map(
    (shown) => Math.abs(required(shown.results[0]).seats[0].value - 0.5) + (detailOf(study, shown) ? 0 : 1),
  );
  return distances.indexOf(Math.min(...distances));
}

export function clearlyAbove(one: Estimate, other: Estimate): boolean {
  return one.low > other.high;
}

export function highestFirst<Item extends Estimate>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => b.value - a.value);
}

/** The `each` highest and the `each` lowest, ranked. */
export function bothEnds<Item>(
  items: readonly Item[],
  valueOf: (item: Item) => number,
  each: number,
): Item[] {
  const ranked = items.toSorted((a, b) => valueOf(b) - valueOf(a));
  return [...ranked.slice(0, each), ...ranked.slice(-each)];
}

/** At most `most` of the items, evenly spaced, with the first and the last among them. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  const kept = new Set(
    Array.from({ length: most }, (_, index) => Math.round((index * (items.length - 1)) / (most - 1))),
  );
  return items.filter((_, index) => kept.has(index));
}

export function groupsOf<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function average(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function rateOf(row: { win_rate: number; win_rate_low: number; win_rate_high: number }): Estimate {
  return { value: row.win_rate, low: row.win_rate_low, high: row.win_rate_high };
}
