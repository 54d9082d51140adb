import { required } from '@fray/abi';
import type { ExactDistributionRow, ExactMeasureRow } from '../answers.ts';
import type { Outcomes } from './push-forward.ts';
import { Sum } from './sum.ts';

/** Rounding must not decide on which side of a percentile an exact tie falls. */
const SLACK = 1e-12;

export interface ExactDistribution {
  measure: string;
  /** The probability that a battle gives a sample. */
  sampled: number;
  /** From the lowest. The probabilities are among the battles that give a sample. */
  values: { value: number; probability: number }[];
}

type Own<Row> = Omit<Row, 'scenario' | 'variant' | 'swept' | 'left_over'>;

/** As in the language, 0.1 + 0.2 is the same value as 0.3. */
function tidied(value: number): number {
  return (Number.isInteger(value) ? value : Number(value.toPrecision(12))) + 0;
}

function sumOf(terms: Iterable<number>): number {
  const sum = new Sum();
  for (const term of terms) sum.add(term);
  return sum.value;
}

function distributionOf(measure: string, samples: [value: number, probability: number][]): ExactDistribution {
  const masses = new Map<number, number>();
  for (const [sample, probability] of samples) {
    if (Number.isNaN(sample) || probability === 0) continue;
    const value = tidied(sample);
    masses.set(value, (masses.get(value) ?? 0) + probability);
  }
  const sampled = sumOf(masses.values());
  const values = [...masses].map(([value, mass]) => ({ value, probability: mass / sampled }));
  return { measure, sampled: Math.min(1, sampled), values: values.sort((a, b) => a.value - b.value) };
}

/** Of `rounds`, and then of the scenario's measures. */
export function distributionsOf({ lengths, endings }: Outcomes, measures: string[]): ExactDistribution[] {
  return [
    distributionOf('rounds', [...lengths.entries()]),
    ...measures.map((measure, at) =>
      distributionOf(
        measure,
        endings.map(({ samples, probability }) => [samples[at] ?? NaN, probability]),
      ),
    ),
  ];
}

export function distributionRows({ measure, values }: ExactDistribution): Own<ExactDistributionRow>[] {
  // Adding from the top keeps the digits of a thin tail.
  const above = new Sum();
  const rows = values.toReversed().map(({ value, probability }, at) => {
    above.add(probability);
    return { measure, value, probability, at_least: at === values.length - 1 ? 1 : Math.min(1, above.value) };
  });
  return rows.reverse();
}

export function measureRow({ measure, sampled, values }: ExactDistribution): Own<ExactMeasureRow> {
  const meanOf = (term: (value: number) => number): number =>
    sumOf(values.map(({ value, probability }) => term(value) * probability));
  const mean = meanOf((value) => value);
  const percentile = (share: number): number => {
    const below = new Sum();
    const found = values.find(({ probability }) => (below.add(probability), below.value >= share - SLACK));
    return required(found).value;
  };
  const ifAny = (figure: () => number): number | undefined => (values.length > 0 ? figure() : undefined);
  return {
    measure,
    mean: ifAny(() => mean),
    sample_rate: sampled,
    sd: ifAny(() => Math.sqrt(meanOf((value) => (value - mean) * (value - mean)))),
    p5: ifAny(() => percentile(0.05)),
    p25: ifAny(() => percentile(0.25)),
    p50: ifAny(() => percentile(0.5)),
    p75: ifAny(() => percentile(0.75)),
    p95: ifAny(() => percentile(0.95)),
  };
}
