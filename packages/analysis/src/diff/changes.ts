import type { Variant } from '@fray/engine';
import type { PairedTally } from '@fray/runner';
import { ALPHA, pairedRateDifference, square, zScore, type Interval } from '@fray/stats';

/** One outcome before and after, with the 95% interval of the difference. */
export interface Shift {
  readonly variant: string;
  /** As an `expect` line names it: `win_rate(Ana)`, `mean(rounds)`. */
  readonly outcome: string;
  readonly unit: 'rate' | 'number';
  readonly before: number;
  readonly after: number;
  readonly change: number;
  readonly low: number;
  readonly high: number;
  /** The battles behind `after`. */
  readonly battles: number;
}

export interface Judged {
  /** Whether the change stands out from chance, allowing for how many outcomes were compared. */
  readonly distinguishable: boolean;
}

export function shiftBy({ value, low, high }: Interval): Pick<Shift, 'change' | 'low' | 'high'> {
  return { change: value, low, high };
}

/** How many standard errors lie between the change and none. */
function standardScore({ change, low, high }: Shift): number {
  if (Math.abs(change) < 1e-10) return 0;
  return (zScore(ALPHA) * Math.abs(change)) / (change > 0 ? change - low : high - change);
}

/** A rate's change in full, and a mean's as a share of it. */
function sizeOf({ unit, change, before, after }: Shift): number {
  return Math.abs(change) / (unit === 'rate' ? 1 : Math.max(Math.abs(before), Math.abs(after)) || 1);
}

/** Holm's rule: the chance of calling any unchanged outcome changed is at most 5%. Rates, then means, largest first. */
export function rankShifts<Item extends Shift>(shifts: readonly Item[]): (Item & Judged)[] {
  const byScore = shifts.toSorted((a, b) => standardScore(b) - standardScore(a) || 0);
  const firstUnclear = byScore.findIndex(
    (shift, rank) => standardScore(shift) <= zScore(ALPHA / (shifts.length - rank)),
  );
  const clear = new Set(firstUnclear < 0 ? byScore : byScore.slice(0, firstUnclear));
  const rounded = (shift: Shift): number => Number(sizeOf(shift).toPrecision(12));
  return shifts
    .map((shift) => ({ ...shift, distinguishable: clear.has(shift) }))
    .sort(
      (a, b) =>
        Number(b.distinguishable) - Number(a.distinguishable) ||
        Number(b.unit === 'rate') - Number(a.unit === 'rate') ||
        rounded(b) - rounded(a),
    );
}

/** Of a measure that is true or false: a rate's interval, for as many disagreements as would give this error. */
export function shareChange(value: number, error: number, trials: number, alpha: number): Interval {
  const implied = Number.isFinite(error) ? Math.max(trials - 1, 0) * square(error) + square(value) : 0;
  const disagreeing = trials * Math.min(Math.max(implied, Math.abs(value)), 1);
  const gained = (disagreeing + trials * value) / 2;
  return { ...pairedRateDifference(gained, disagreeing - gained, trials, alpha), value };
}

/** Two variants, and their battles on the same dice. */
export interface Match {
  before: Variant;
  after: Variant;
  tally: PairedTally;
}
