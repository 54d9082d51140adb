import type { Catalogue } from '@fray/abi';
import type { FigurePattern, Program, Scenario } from '@fray/checker';
import { kindOfFigure, patternsIn } from '../sampling/figures.ts';
import { boundsOf, nameOf, type Evidence, type Quantity } from '../sampling/quantities.ts';
import { contendersOf, type VariantGroup } from '../sampling/variant-groups.ts';

export interface SavedVariant {
  title: string;
  battles: number;
  /** A digest of the first `each` battles of each pairing. */
  fingerprint: { each: number; digest: string };
  /** By name. A measure that hardly ever gives a sample has no evidence. */
  outcomes: Map<string, Evidence | undefined>;
}

/** The variants of each scenario of one file, by the scenario's name. */
export type Baseline = Map<string, SavedVariant[]>;

/** `rate` is in fractions, and `mean` a share of the mean. */
export interface Tolerance {
  rate: number;
  mean: number;
}

export function toleranceOf({ tolerance }: Scenario): Tolerance {
  return { rate: tolerance.rate ?? 0.01, mean: tolerance.mean ?? 0.02 };
}

/**
 * How far a saved outcome may move. A share of a mean near zero is too little for any sample to show, so
 * a mean counts as no less than half the spread that one battle adds to it.
 */
export function allowedMove(saved: Evidence, battles: number, tolerance: Tolerance): number {
  if (saved.kind === 'rate') return tolerance.rate;
  return tolerance.mean * (Math.max(Math.abs(saved.value), (saved.error * Math.sqrt(battles)) / 2) || 1);
}

/** Bounds at these error rates reach five standard errors. The rate's is 2 × exp(-5² / 2). */
const FIVE_ERRORS = { rate: 7.453306344157342e-6, mean: 5.7e-7 };

/**
 * A baseline's noise stays in every later comparison. With ten standard errors to the tolerance, there is
 * room to tell a move of one tolerance from a move of two, in a suite of any size.
 */
export function leastTolerance(evidence: Evidence): number {
  const { value, low, high } = boundsOf(evidence, FIVE_ERRORS[evidence.kind]);
  return 2 * Math.max(high - value, value - low);
}

/** A key may be too rare to wait for, so a figure may move as far as its own noise asks. */
export function allowedMoveOf(name: string, saved: Evidence, battles: number, tolerance: Tolerance): number {
  const allowed = allowedMove(saved, battles, tolerance);
  return kindOfFigure(name) ? Math.max(allowed, leastTolerance(saved)) : allowed;
}

/** The figures that a scenario's baseline holds: every measure with keys, and what its lines name. */
function trackedIn(program: Program, scenario: Scenario): FigurePattern[] {
  const keyed = [...scenario.keyedMeasures.map(({ name }) => name), ...program.keyedRecords.keys()];
  return [
    ...keyed.map((name): FigurePattern => ({
      kind: 'figure',
      of: 'mean',
      path: [name],
      team: undefined,
      isWhole: false,
    })),
    ...patternsIn([...scenario.expectations, ...scenario.aims]),
    ...scenario.tracked,
  ];
}

/** What a baseline holds a scenario to. */
export interface Terms {
  tolerance: Tolerance;
  tracked: FigurePattern[];
}

export function termsOf(program: Program, scenario: Scenario): Terms {
  return { tolerance: toleranceOf(scenario), tracked: trackedIn(program, scenario) };
}

/** These are left out of the file while they are zero. */
export const IMPLIED_RATES = ['draw_rate', 'timeout_rate'] as const;

/** Every outcome of a group, by name. */
export function outcomesOf(group: VariantGroup, { measures, records }: Catalogue): Map<string, Quantity> {
  const quantities = [
    ...contendersOf(group).map((team): Quantity => ({ kind: 'win_rate', team })),
    ...IMPLIED_RATES.map((kind): Quantity => ({ kind })),
    ...['rounds', ...measures, ...records].map((measure): Quantity => ({ kind: 'mean', measure })),
  ];
  return new Map(quantities.map((quantity) => [nameOf(quantity), quantity]));
}
