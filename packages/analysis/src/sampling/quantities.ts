import { required } from '@fray/abi';
import type { Statistic } from '@fray/checker';
import { writeName } from '@fray/parser';
import {
  fewestTrialsOf,
  hypotenuse,
  meanEstimate,
  meanOf,
  percentileEstimate,
  strictRateEstimate,
  zScore,
  type Distribution,
  type Interval,
} from '@fray/stats';
import { figureQuantity, type FigureQuantity } from './figures.ts';
import type { Sample } from './sample.ts';
import type { VariantGroup } from './variant-groups.ts';

/** One number that a sample estimates. */
export type Quantity =
  Exclude<Statistic, { kind: 'win_rate' | 'figure' }> | FigureQuantity | { kind: 'win_rate'; team: string };

/** A win rate of several teams is one quantity for each that plays. */
export function quantitiesOf(statistic: Statistic, { variants }: VariantGroup): Quantity[] {
  if (statistic.kind === 'figure') return [figureQuantity(statistic)];
  if (statistic.kind !== 'win_rate') return [statistic];
  const { of } = statistic;
  const playing = new Set(variants.flatMap(({ teams }) => teams));
  const teams = of.kind === 'side' ? (variants[0]?.teams.slice(of.side, of.side + 1) ?? []) : of.names;
  return teams.filter((team) => playing.has(team)).map((team) => ({ kind: 'win_rate', team }));
}

/** As it is written in an `expect` line. */
export function nameOf(quantity: Quantity): string {
  switch (quantity.kind) {
    case 'figure':
      return quantity.name;
    case 'win_rate':
      return `win_rate(${writeName(quantity.team)})`;
    case 'mean':
      return `mean(${writeName(quantity.measure)})`;
    case 'percentile':
      return `percentile(${writeName(quantity.measure)}, ${quantity.percent})`;
    default:
      return quantity.kind;
  }
}

export function unitOf(quantity: Quantity): 'rate' | 'number' {
  return (quantity.kind === 'figure' ? quantity.of : quantity.kind).endsWith('_rate') ? 'rate' : 'number';
}

export interface RateEvidence {
  kind: 'rate';
  value: number;
  trials: number;
}

export interface MeanEvidence {
  kind: 'mean';
  value: number;
  /** The standard error. */
  error: number;
  /** The battles that gave a sample. */
  trials: number;
  min: number;
  max: number;
}

/** All that the bounds of a rate or a mean depend on, which is what a baseline keeps. */
export type Evidence = RateEvidence | MeanEvidence;

/** Undefined for a measure without samples. Of a percentile, it is the evidence of the measure's mean. */
export function evidenceOf(sample: Sample, quantity: Quantity): Evidence | undefined {
  const rate = (count: number, trials: number): Evidence | undefined =>
    trials === 0 ? undefined : { kind: 'rate', value: count / trials, trials };
  switch (quantity.kind) {
    case 'win_rate': {
      const { wins = 0, played = 0 } = sample.teams.get(quantity.team) ?? {};
      return rate(wins, played);
    }
    case 'draw_rate':
      return rate(sample.draws, sample.battles);
    case 'timeout_rate':
      return rate(sample.timeouts, sample.battles);
    case 'figure': {
      const samples = sample.figures.get(quantity.name)?.tally.samples;
      if (!samples || unitOf(quantity) === 'number') return meanEvidenceOf(samples);
      return {
        kind: 'rate',
        value: required(meanOf(samples)),
        trials: Math.max(1, Math.floor(fewestTrialsOf(samples))),
      };
    }
    default:
      return meanEvidenceOf(sample.measures.get(quantity.measure));
  }
}

function meanEvidenceOf(samples: Distribution | undefined): MeanEvidence | undefined {
  const mean = samples && meanEstimate(samples);
  if (!mean) return undefined;
  const { min, max, clusters, count } = samples;
  return { kind: 'mean', value: mean.value, error: mean.error, trials: clusters?.battles ?? count, min, max };
}

/** How far from the others a sample might lie that has not turned up yet. */
export function reachOf({ min, max }: Pick<MeanEvidence, 'min' | 'max'>): number {
  return max - min || Math.abs(max) || 1;
}

/**
 * A rate's bounds hold always. A mean's are Wilson's idea carried over: were the truth `gap` away, it would
 * take samples up to `reach` away to put it there, and they would add `gap × reach` to the variance.
 * So a skewed or rare measure gets the wide interval that the normal one wrongly denies it.
 */
export function boundsOf(evidence: Evidence, alpha: number, reach?: number): Interval {
  const { value, trials } = evidence;
  if (evidence.kind === 'rate') return strictRateEstimate(value * trials, trials, alpha);
  const z = zScore(alpha);
  const half = (z * z * (reach ?? reachOf(evidence))) / (2 * trials);
  const gap = half + hypotenuse(half, z * evidence.error);
  return { value, low: value - gap, high: value + gap };
}

export function intervalOf(sample: Sample, quantity: Quantity, alpha: number): Interval | undefined {
  if (quantity.kind !== 'percentile') {
    const evidence = evidenceOf(sample, quantity);
    return evidence && boundsOf(evidence, alpha);
  }
  const samples = sample.measures.get(quantity.measure);
  return samples && percentileEstimate(samples, quantity.percent, alpha);
}

/** An interval to show. What is true or false cannot lie outside 0 to 1. */
export function shownInterval(sample: Sample, quantity: Quantity, { value, low, high }: Interval): Interval {
  const isBounded =
    quantity.kind === 'figure'
      ? sample.figures.get(quantity.name)?.tally.isRate
      : 'measure' in quantity && sample.trueOrFalse.includes(quantity.measure);
  return isBounded ? { value, low: Math.max(low, 0), high: Math.min(high, 1) } : { value, low, high };
}
