import type { Expectation } from '@fray/checker';
import type { Interval } from '@fray/stats';
import {
  evidenceOf,
  intervalOf,
  shownInterval,
  type Evidence,
  type Quantity,
} from '../sampling/quantities.ts';
import type { Sample } from '../sampling/sample.ts';
import type { Reading } from './checks.ts';
import { mayFail, mayPass, type Risks } from './risks.ts';

export type Range = Pick<Expectation, 'low' | 'high'>;
export type Ruling = Pick<Reading, 'verdict' | 'estimate' | 'remark'>;

/** No sample proves "never". This many without an exception put it under 1 in 7,000, at 99%. */
const WITHOUT_EXCEPTION = 32_768;

/** As in the language, numbers this close are equal. */
const SLACK = 1e-10;

function clears(margin: number, inclusive: boolean): boolean {
  return Math.abs(margin) <= SLACK ? inclusive : margin > 0;
}

function holds({ low, high }: Range, from: number, to: number): boolean {
  return (
    (!low || clears(from - low.value, low.inclusive)) && (!high || clears(high.value - to, high.inclusive))
  );
}

/** For claims such as `timeout_rate <= 0%`, which an interval can refute but never confirm. */
function holdsWithoutException(range: Range, evidence: Evidence): boolean {
  const { value, trials } = evidence;
  if (trials < WITHOUT_EXCEPTION || !holds(range, value, value)) return false;

  const isConstant = evidence.kind === 'rate' ? value % 1 === 0 : evidence.min === evidence.max;
  return isConstant && [range.low, range.high].some((end) => end && Math.abs(end.value - value) <= SLACK);
}

export function plainInterval({ value, low, high }: Interval): Interval {
  return { value, low, high };
}

/** Passed when an interval lies inside the range, failed when a wider one lies outside it. */
export function judge(range: Range, quantity: Quantity, sample: Sample, risks: Risks): Ruling {
  const evidence = evidenceOf(sample, quantity);
  const narrow = intervalOf(sample, quantity, risks.passing);
  const wide = intervalOf(sample, quantity, risks.failing);
  if (!evidence || !narrow || !wide) return { verdict: 'open', remark: 'no battle gave a sample' };
  const mean = quantity.kind !== 'percentile' && evidence.kind === 'mean' ? evidence : undefined;

  if (!holds(range, wide.high, wide.low) && (!mean || mayFail(mean, risks))) {
    return { verdict: 'failed', estimate: shownInterval(sample, quantity, wide) };
  }
  const estimate = shownInterval(sample, quantity, narrow);
  if (holds(range, narrow.low, narrow.high) && (!mean || mayPass(mean, risks))) {
    return { verdict: 'passed', estimate };
  }
  if (holdsWithoutException(range, evidence)) {
    return { verdict: 'passed', estimate, remark: 'no exception was seen' };
  }
  return { verdict: 'open', estimate };
}
