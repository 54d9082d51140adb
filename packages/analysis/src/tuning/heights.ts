import { ALPHA, hypotenuse, zScore, type Interval } from '@fray/stats';
import type { Standing } from './goals.ts';

export type Seeks = 'highest' | 'lowest';

/**
 * How good a setting is, with the sign turned for `lowest`, so that more is always better. Of several figures, as in a
 * sweep, it is the worst. The interval is then widened, since the worst of many has had bad luck.
 */
export function heightOf(standings: readonly Standing[], seeks: Seeks): Interval {
  const sign = seeks === 'highest' ? 1 : -1;
  const widening = zScore(ALPHA / standings.length) / zScore(ALPHA);
  const least = (of: (standing: Standing) => number): number =>
    standings.reduce((soFar, standing) => Math.min(soFar, of(standing)), Infinity);
  const [worse, better] = seeks === 'highest' ? (['low', 'high'] as const) : (['high', 'low'] as const);
  return {
    value: least(({ value }) => sign * value),
    low: least((standing) => sign * standing[worse]),
    high: least((standing) => sign * (standing.value + widening * (standing[better] - standing.value))),
  };
}

/**
 * Whether `one` is above `other` by more than chance, when so many are compared. It takes no credit for their shared
 * dice, which holds for any statistic.
 */
export function isClearlyAbove(one: Interval, other: Interval, comparisons: number): boolean {
  const reach = hypotenuse(one.value - one.low, other.high - other.value);
  const rounding = 1e-12 * Math.abs(one.value);
  return one.value - other.value > (reach * zScore(ALPHA / comparisons)) / zScore(ALPHA) + rounding;
}
