import { square, zScore } from '@fray/stats';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** By how much one entrant's score against another is above 50%. It is the other's with the sign turned. */
export type Edge = (one: number, other: number) => number;

/** An edge, and its weight in a sum. */
export type Term = readonly [one: number, other: number, weight: number];

/** Draws from the standard normal distribution. */
export type Normal = () => number;

/** The measured edges of a league, and what is known of their errors. */
export interface Matchups {
  readonly size: number;
  readonly edge: Edge;
  /** The standard error of a sum of different edges. */
  errorOf(terms: readonly Term[]): number;
  /** The edges as other dice might have given them. */
  resampled(normal: Normal): Edge;
  /** Whether so few battles were played that equal results may be luck. */
  readonly isRough: boolean;
}

/** With fewer battles in each seat than this, a pairing's own spread says too little about its error. */
export const FEW_BATTLES = 16;

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at);
}

export function sumOf<Item>(items: readonly Item[], valueOf: (item: Item, at: number) => number): number {
  return items.reduce((sum, item, at) => sum + valueOf(item, at), 0);
}

/** Where a pair is in a list of all pairs, to which each further entrant only adds. */
export function pairAt(one: number, other: number): number {
  const later = Math.max(one, other);
  return (later * (later - 1)) / 2 + Math.min(one, other);
}

/** Asks for each pair's edge once, the earlier entrant first. */
export function remembered(size: number, edge: Edge): Edge {
  const known = new Float64Array(pairAt(size, 0)).fill(NaN);
  return (one, other) => {
    if (one === other) return 0;
    const at = pairAt(one, other);
    let value = known[at] ?? NaN;
    if (Number.isNaN(value)) value = known[at] = edge(Math.min(one, other), Math.max(one, other));
    return one < other ? value : -value;
  };
}

/** For pairings whose errors are taken to have nothing in common. */
export function independentMatchups(size: number, edge: Edge, error: Edge, isRough: boolean): Matchups {
  const errors = remembered(size, error);
  return {
    size,
    edge,
    isRough,
    errorOf: (terms) =>
      Math.sqrt(sumOf(terms, ([one, other, weight]) => square(weight * errors(one, other)))),
    resampled: (normal) => remembered(size, (one, other) => edge(one, other) + errors(one, other) * normal()),
  };
}

/** The squared error of a score in one seat. A made-up win and loss keep it above 0. */
export function scoreVariance(wins: number, losses: number, battles: number): number {
  const padded = battles + 2;
  return ((wins + losses + 2) / padded - square((wins - losses) / padded)) / 4 / padded;
}

const QUANTILE_BITS = 9;

export function normalsFrom(seed: number): Normal {
  const half = 2 ** QUANTILE_BITS;
  const quantiles = upTo(half).flatMap((at) => [1, -1].map((sign) => sign * zScore((at + 0.5) / half)));
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => quantiles[generator.next() >>> (31 - QUANTILE_BITS)] ?? 0;
}
