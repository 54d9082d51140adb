import type { MeanEvidence } from '../sampling/quantities.ts';

/** The chance of any false failure in a suite. It is divided among scenarios, variants, outcomes and looks. */
export const SUITE_RISK = 0.01;

/**
 * The chance that a broken check passes. It is divided among the looks but not among the checks:
 * a suite passes wrongly only if the broken check itself does.
 */
export const MISS_RISK = 0.01;

/** The error rates of one look, each for a two-sided interval. */
export interface Risks {
  failing: number;
  passing: number;
  isLast: boolean;
}

/** A wrong pass can happen on one side only, so that side has the whole of the risk. */
export function risksAt(look: number, looks: number[], failing: number, passing = MISS_RISK): Risks {
  const isLast = look === looks.at(-1);
  return { failing: failing / looks.length, passing: (2 * passing) / looks.length, isLast };
}

/**
 * No interval can allow for a jackpot that has not turned up, so a mean is given many battles to show one
 * before it fails, and more when they have all been alike. At the cap, a few hundred have to do.
 */
export function mayFail({ trials, min, max }: MeanEvidence, { isLast }: Risks): boolean {
  return trials >= (isLast ? 256 : min === max ? 131_072 : 16_384);
}

export function mayPass({ trials }: MeanEvidence, { isLast }: Risks): boolean {
  return trials >= (isLast ? 32 : 256);
}
