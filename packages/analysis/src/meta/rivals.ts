import { ALPHA, zScore } from '@fray/stats';
import { upTo, type Matchups } from './matchups.ts';
import { leadTerms, valueOf, wholeLeadTerms } from './twins.ts';

/** An entrant counts as no worse against an opponent if it is short by no more than either of these. */
const SHORTFALL = { rate: 0.02, errors: 3 };

/** Of the entrants that clearly beat `one`, the one that does so most. */
export function counterOf(matchups: Matchups, one: number): number | undefined {
  const { size, edge } = matchups;
  const errors = zScore(ALPHA / (size - 1));
  return upTo(size)
    .filter((other) => edge(other, one) > 0)
    .sort((a, b) => edge(b, one) - edge(a, one))
    .find((other) => edge(other, one) > errors * matchups.errorOf([[other, one, 1]]));
}

function dominates(matchups: Matchups, one: number, other: number): boolean {
  const { size, edge } = matchups;
  const shortfall = (opponent: number): number => edge(other, opponent) - edge(one, opponent);
  for (let opponent = 0; opponent < size; opponent++) if (shortfall(opponent) > SHORTFALL.rate) return false;
  const isClearlyShort = (opponent: number): boolean =>
    shortfall(opponent) > 0 &&
    shortfall(opponent) > SHORTFALL.errors * matchups.errorOf(leadTerms(one, other, opponent));
  if (upTo(size).some(isClearlyShort)) return false;
  const lead = wholeLeadTerms(size, one, other);
  return valueOf(lead, edge) > zScore(ALPHA / (size * (size - 1))) * matchups.errorOf(lead);
}

/** The first of the `ranked` entrants that dominates `one`. */
export function dominatorOf(matchups: Matchups, one: number, ranked: number[]): number | undefined {
  return ranked.find((other) => other !== one && dominates(matchups, other, one));
}
