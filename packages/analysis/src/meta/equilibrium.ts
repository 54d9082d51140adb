import { required } from '@fray/abi';
import { exp, ln, square } from '@fray/stats';
import { LuDecomposition, Matrix } from 'ml-matrix';
import { sumOf, upTo, type Edge } from './matchups.ts';

// Players who pick each entrant in proportion to exp(its edge over their own mix / temperature) have one stable mix.
// As the temperature falls, it tends to the equilibrium of greatest entropy. Newton's method follows it down.

const COLDEST = 1e-8;
const COOLING = 8;
const MOST_STEPS = 25;
const MOST_COOLINGS = 200;
/** How far below the top logit an entrant comes back in from nothing. */
const RETURNING = 20;
/** An entrant with less than this has no effect on a step. */
const NEGLIGIBLE = 1e-13;
/** A share or an edge under this is what the last of the temperature leaves. */
const TRACE = 1e-5;
const JOINING_AT_ONCE = 16;

function sharesOf(logits: number[]): number[] {
  const most = Math.max(...logits);
  const weights = logits.map((logit) => (logit - most < -60 ? 0 : exp(logit - most)));
  const total = sumOf(weights, (weight) => weight);
  return weights.map((weight) => weight / total);
}

function dot(row: number[], shares: number[]): number {
  let sum = 0;
  for (let at = 0; at < row.length; at++) sum += (row[at] ?? 0) * (shares[at] ?? 0);
  return sum;
}

interface Guess {
  logits: number[];
  shares: number[];
  /** Each entrant's edge over the mix. */
  edges: number[];
  /** How far each logit is from what its edge asks. */
  misses: number[];
  error: number;
}

function guessAt(rows: number[][], logits: number[], temperature: number): Guess {
  const shares = sharesOf(logits);
  const edges = rows.map((row) => dot(row, shares));
  const misses = logits.map((logit, at) => required(edges[at]) - temperature * logit);
  return { logits, shares, edges, misses, error: Math.sqrt(sumOf(misses, square)) };
}

function newtonStep(
  rows: number[][],
  { shares, edges, misses }: Guess,
  temperature: number,
): number[] | undefined {
  const played = upTo(rows.length).filter((at) => required(shares[at]) > NEGLIGIBLE);
  const pulls = rows.map((row, one) =>
    played.map((other) => (required(row[other]) - required(edges[one])) * required(shares[other])),
  );
  const slopes = played.map((one, row) =>
    required(pulls[one]).map((pull, column) => (row === column ? temperature : 0) - pull),
  );
  const factors = new LuDecomposition(slopes);
  if (factors.isSingular()) return undefined;
  const moves = factors.solve(Matrix.columnVector(played.map((one) => required(misses[one])))).to1DArray();
  const step = pulls.map((pull, one) => (required(misses[one]) + dot(pull, moves)) / temperature);
  played.forEach((one, at) => (step[one] = required(moves[at])));
  return step;
}

/**
 * Edges are linear in the shares, so a step is taken in those as far as it can be. Taken in the logits, it would be
 * thrown off by its own curvature wherever entrants are nearly alike.
 */
function logitsAfter({ logits, shares }: Guess, step: number[]): number[] {
  const common = dot(step, shares);
  const top = Math.max(...logits) + common;
  return logits.map((logit, at) => {
    const growth = required(step[at]) - common;
    if (required(shares[at]) <= NEGLIGIBLE) return Math.min(logit + common + growth, top - RETURNING);
    return logit + common + (growth > -0.9 ? ln(1 + growth) : ln(0.1) + growth + 0.9);
  });
}

/** Undefined if Newton's method does not get there from these logits. */
function settle(rows: number[][], logits: number[], temperature: number): Guess | undefined {
  let guess = guessAt(rows, logits, temperature);
  for (let count = 0; count < MOST_STEPS && Number.isFinite(guess.error); count++) {
    if (guess.error <= 1e-3 * temperature) return guess;
    const step = newtonStep(rows, guess, temperature);
    if (!step) return undefined;
    guess = guessAt(rows, logitsAfter(guess, step), temperature);
  }
  return undefined;
}

function solveAmong(members: number[], edge: Edge, coldest: number): number[] {
  const rows = members.map((one) => members.map((other) => edge(one, other)));
  let [temperature, cooling] = [COOLING, COOLING];
  let guess = guessAt(rows, Array<number>(rows.length).fill(0), temperature);
  for (let tries = 0; temperature > coldest && tries < MOST_COOLINGS; tries++) {
    const next = settle(rows, guess.logits, temperature / cooling);
    if (next) [guess, temperature] = [next, temperature / cooling];
    cooling = next ? Math.min(COOLING, cooling * Math.sqrt(cooling)) : Math.sqrt(cooling);
  }
  // No entrant beats a settled mix by more than a few times its temperature.
  if (temperature > Math.max(coldest, TRACE)) throw new RangeError('No equilibrium was found.');
  return guess.shares;
}

export interface Mix {
  /** The entrants that have a share, in order. */
  members: number[];
  shares: number[];
}

export function edgeOver(mix: Mix, edge: Edge, one: number): number {
  return sumOf(mix.members, (other, at) => required(mix.shares[at]) * edge(one, other));
}

/**
 * Of the mixes that no entrant beats, the one of greatest entropy. It solves among a few `likely` entrants, and takes
 * in those that hold their own against the answer until none is left. A resample can do with a higher `coldest`.
 */
export function equilibriumOf(size: number, edge: Edge, likely = [0], coldest = COLDEST): Mix {
  const taken = new Set(likely);
  for (;;) {
    const members = [...taken].sort((a, b) => a - b);
    const shares = solveAmong(members, edge, coldest);
    const kept = upTo(members.length).filter((at) => required(shares[at]) > TRACE);
    const total = sumOf(kept, (at) => required(shares[at]));
    const mix = {
      members: kept.map((at) => required(members[at])),
      shares: kept.map((at) => required(shares[at]) / total),
    };
    const joining = upTo(size)
      .filter((one) => !taken.has(one))
      .map((one) => ({ one, edge: edgeOver(mix, edge, one) }))
      .filter((each) => each.edge > -TRACE)
      .sort((a, b) => b.edge - a.edge);
    if (joining.length === 0) return mix;
    for (const { one } of joining.slice(0, Math.max(JOINING_AT_ONCE, taken.size))) taken.add(one);
  }
}
