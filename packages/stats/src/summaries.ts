import type { CrossSums } from './clusters.ts';
import { sumsOf, type Distribution, type Sums } from './distribution.ts';
import {
  ALPHA,
  normalEstimate,
  rateEstimate,
  strictRateEstimate,
  type Estimate,
  type Interval,
} from './estimates.ts';
import { addExact, divideExact, multiplyExact, rootOfRatio, type Exact } from './exact.ts';
import { ln, square } from './portable.ts';

export function meanOf(distribution: Distribution): number | undefined {
  if (distribution.count === 0) return undefined;
  if (distribution.min === distribution.max) return distribution.min;
  return divideExact(sumsOf(distribution).values, distribution.count);
}

/** Σ (sample - mean)², times the count so that it stays exact. */
function squaresAboutMean(count: number, { values, squares }: Sums): Exact {
  return addExact(multiplyExact(count, squares), multiplyExact(-1, values, values));
}

/** The sample standard deviation. */
export function deviationOf(distribution: Distribution): number | undefined {
  const { count } = distribution;
  if (count < 2) return undefined;
  return rootOfRatio(squaresAboutMean(count, sumsOf(distribution)), count * (count - 1));
}

interface Sample {
  total: Exact;
  size: number;
}

/** Σ (a's total - a's mean × a's size)(the same for b) over battles, times both sizes so that it stays exact. */
function residualProducts(a: Sample, b: Sample, cross: CrossSums): Exact {
  return [
    multiplyExact(cross.totals, a.size, b.size),
    multiplyExact(-1, cross.totalTimesSize, a.size, b.total),
    multiplyExact(-1, cross.sizeTimesTotal, a.total, b.size),
    multiplyExact(cross.sizes, a.total, b.total),
  ].reduce(addExact);
}

interface Spread extends Sample {
  residuals: Exact;
  battles: number;
}

function spreadOf(distribution: Distribution): Spread {
  const { count, clusters } = distribution;
  const sums = sumsOf(distribution);
  const sample = { total: sums.values, size: count };
  const residuals = clusters
    ? residualProducts(sample, sample, {
        totals: clusters.totalSquares,
        totalTimesSize: clusters.totalTimesSize,
        sizeTimesTotal: clusters.totalTimesSize,
        sizes: clusters.sizeSquares,
      })
    : multiplyExact(count, squaresAboutMean(count, sums));
  return { total: sums.values, size: count, residuals, battles: clusters?.battles ?? count };
}

/** Battles, not samples, are what is independent, so the error comes from each battle's total. */
export function meanEstimate(distribution: Distribution, alpha = ALPHA): Estimate | undefined {
  const mean = meanOf(distribution);
  if (mean === undefined) return undefined;
  const { residuals, size, battles } = spreadOf(distribution);
  const error =
    battles < 2 ? Infinity : rootOfRatio(residuals, (square(square(size)) * (battles - 1)) / battles);
  return normalEstimate(mean, error, alpha);
}

/** What the samples are worth in independent trials, if at worst those of a battle always agree. */
export function fewestTrialsOf({ count, clusters }: Distribution): number {
  return clusters ? count / divideExact(clusters.sizeSquares, count) : count;
}

/** Until about so many battles have shown otherwise, the samples of a battle are taken to agree. */
const MADE_UP_BATTLES = 3;

/**
 * The mean of samples that are 0 or 1, as a rate. Several samples in a battle count as so many independent
 * trials as would be as precise (Korn and Graubard's rule).
 */
export function shareEstimate(distribution: Distribution, alpha = ALPHA): Estimate | undefined {
  const { count, clusters } = distribution;
  const value = meanOf(distribution);
  if (value === undefined) return undefined;
  if (!clusters) return rateEstimate(Math.round(value * count), count, alpha);
  const size = count / fewestTrialsOf(distribution);
  const clustered = divideExact(spreadOf(distribution).residuals, square(count));
  const independent = count * value * (1 - value);
  const inflation = (clustered + MADE_UP_BATTLES * square(size)) / (independent + MADE_UP_BATTLES * size);
  const trials = count / Math.max(inflation, 1);
  return { ...rateEstimate(value * trials, trials, alpha), value };
}

/** `after - before` when both arms played the same battles. */
export function pairedMeanDifference(
  before: Distribution,
  after: Distribution,
  cross: CrossSums,
  alpha = ALPHA,
): Estimate | undefined {
  if (before.count === 0 || after.count === 0) return undefined;
  const [a, b] = [spreadOf(before), spreadOf(after)];
  const difference = addExact(multiplyExact(b.total, a.size), multiplyExact(-1, a.total, b.size));
  const residuals = [
    multiplyExact(a.residuals, b.size, b.size, b.size, b.size),
    multiplyExact(b.residuals, a.size, a.size, a.size, a.size),
    multiplyExact(-2, residualProducts(a, b, cross), a.size, a.size, b.size, b.size),
  ].reduce(addExact);
  const battles = Math.min(a.battles, b.battles);
  const divisor = (square(square(a.size * b.size)) * (battles - 1)) / battles;
  const error = battles < 2 ? Infinity : rootOfRatio(residuals, divisor);
  return normalEstimate(divideExact(difference, a.size * b.size), error, alpha);
}

/** The lowest sample with at least this share of the samples at or below it. */
function quantile({ values, counts, count, min, max }: Distribution, share: number): number {
  // The nudge keeps 7% of 100, which comes to 7.000000000000001, at rank 7.
  const rank = Math.ceil(share * count * (1 - 4 * Number.EPSILON));
  if (rank <= 1) return min;
  if (rank >= count) return max;
  let index = 0;
  for (let seen = counts[0] ?? rank; seen < rank;) seen += counts[++index] ?? rank;
  return Math.min(Math.max(values[index] ?? max, min), max);
}

export function percentileOf(distribution: Distribution, percent: number): number | undefined {
  return distribution.count === 0 ? undefined : quantile(distribution, percent / 100);
}

/** Half a bucket, as a share of its middle. */
const BUCKET_REACH = 2 ** -11;

/** From the ranks between which the true percentile lies, whatever the distribution's shape. */
export function percentileEstimate(
  distribution: Distribution,
  percent: number,
  alpha = ALPHA,
): Interval | undefined {
  const { count, sums } = distribution;
  if (count === 0) return undefined;
  const trials = fewestTrialsOf(distribution);
  const ranks = strictRateEstimate((percent / 100) * trials, trials, alpha);
  const edge = (share: number, direction: number): number => {
    const value = quantile(distribution, share);
    return sums ? value + direction * Math.abs(value) * BUCKET_REACH : value;
  };
  const beyondSamples = (share: number): boolean => trials * ln(1 - share) > ln(alpha / 2);
  return {
    value: quantile(distribution, percent / 100),
    low: beyondSamples(percent / 100) ? -Infinity : edge(ranks.low, -1),
    high: beyondSamples(1 - percent / 100) ? Infinity : edge(ranks.high + 1 / count, 1),
  };
}
