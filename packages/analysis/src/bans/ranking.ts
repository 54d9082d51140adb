import { required } from '@fray/abi';
import type { FigureTally } from '@fray/runner';
import { hypotenuse, meanOf, mergeDistributions, zScore, type Interval } from '@fray/stats';
import { groupsOf } from '@fray/tables';
import { rankShifts, shiftBy } from '../diff/changes.ts';
import type { Ban } from './ban.ts';
import type { Candidate } from './candidates.ts';
import { kindOfBan, worthOf, type Trialist } from './race.ts';

/**
 * The tier of each worth, which come highest first. A tier ends at the first that is clearly below its top, allowing for
 * all the pairs that might have been compared. `alpha` is the error rate of the intervals.
 */
function tiersOf(worths: readonly Interval[], alpha: number): number[] {
  const pairs = Math.max(1, (worths.length * (worths.length - 1)) / 2);
  const widening = zScore(alpha / pairs) / zScore(alpha);
  let [tier, top] = [1, worths[0]];
  return worths.map((worth) => {
    if (top && top.value - worth.value > widening * hypotenuse(top.value - top.low, worth.high - worth.value))
      [tier, top] = [tier + 1, worth];
    return tier;
  });
}

function takeRateOf({ option, at }: Candidate, offers: readonly FigureTally[]): number | undefined {
  const own = offers.filter(({ path }) => path[1] === option && at.some(({ name }) => name === path[0]));
  return own.length > 0
    ? meanOf(own.map(({ samples }) => samples).reduce((all, each) => mergeDistributions(all, each)))
    : undefined;
}

export function rankBans(
  field: readonly Trialist[],
  offers: readonly FigureTally[],
  alpha: number,
): Omit<Ban, 'scenario' | 'variant' | 'team'>[] {
  const judged = rankShifts(
    field.map((trialist) => {
      const { battles, wins, lost, gained } = trialist;
      const levels = { before: (wins - lost + gained) / battles, after: wins / battles };
      return {
        trialist,
        variant: '',
        outcome: '',
        unit: 'rate' as const,
        battles,
        ...levels,
        ...shiftBy(worthOf(trialist, alpha)),
      };
    }),
  );
  const kinds = groupsOf(judged, ({ trialist }) => kindOfBan(trialist.candidate));
  // What is out of the game altogether comes first, and the larger kinds before the smaller.
  const order = [...groupsOf(field, ({ candidate }) => kindOfBan(candidate))].sort(
    ([, a], [, b]) =>
      Number(a[0]?.candidate.decision !== '') - Number(b[0]?.candidate.decision !== '') ||
      b.length - a.length,
  );
  return order.flatMap(([kind]) => {
    const rivals = required(kinds.get(kind)).sort((a, b) => b.change - a.change);
    const tiers = tiersOf(
      rivals.map(({ change: value, low, high }) => ({ value, low, high })),
      alpha,
    );
    return rivals.map(
      ({ trialist: { candidate }, battles, before, after, change, low, high, distinguishable }, at) => ({
        among: candidate.among,
        decision: candidate.decision,
        option: candidate.option,
        take_rate: takeRateOf(candidate, offers),
        battles,
        win_rate: after,
        win_rate_without: before,
        worth: change,
        worth_low: low,
        worth_high: high,
        distinguishable,
        tier: required(tiers[at]),
      }),
    );
  });
}
