import {
  ALPHA,
  mergeCrossSums,
  pairedMeanDifference,
  pairedRateDifference,
  type CrossSums,
  type Estimate,
} from '@fray/stats';
import type { FigureCross } from './figures.ts';
import { mergeMatching, zip } from './pairwise.ts';
import { mergeTallies, type Tally } from './tally.ts';

/** The battles that ended one way before and one way after. */
export interface Transition {
  before: number;
  after: number;
  battles: number;
  firstBattle: number;
}

/** A measure that both arms have, with its position among each one's `measureNames`. */
export interface SharedMeasure {
  name: string;
  before: number;
  after: number;
}

export interface PairedTally {
  battles: number;
  before: Tally;
  after: Tally;
  transitions: Transition[];
  shared: (SharedMeasure & { cross: CrossSums })[];
  /** Those that some battle gave a sample of in both arms. */
  figures: FigureCross[];
}

export interface RateChange extends Estimate {
  gained: number;
  lost: number;
  firstFlipped: number | undefined;
}

export function mergePairedTallies(earlier: PairedTally, later: PairedTally): PairedTally {
  return {
    battles: earlier.battles + later.battles,
    before: mergeTallies(earlier.before, later.before),
    after: mergeTallies(earlier.after, later.after),
    transitions: mergeMatching(
      earlier.transitions,
      later.transitions,
      ({ before, after }) => `${before} ${after}`,
      (a, b) => ({
        ...a,
        battles: a.battles + b.battles,
        firstBattle: Math.min(a.firstBattle, b.firstBattle),
      }),
    ),
    shared: zip(earlier.shared, later.shared, (a, b) => ({ ...a, cross: mergeCrossSums(a.cross, b.cross) })),
    figures: mergeMatching(
      earlier.figures,
      later.figures,
      ({ id }) => id,
      (a, b) => ({ id: a.id, cross: mergeCrossSums(a.cross, b.cross) }),
    ),
  };
}

function firstOf(transitions: Transition[]): number | undefined {
  return transitions.length === 0
    ? undefined
    : Math.min(...transitions.map(({ firstBattle }) => firstBattle));
}

/** How much more often an outcome happens after. It is named for each arm, since a team may have changed seats. */
export function rateChange(tally: PairedTally, before: number, after: number, alpha = ALPHA): RateChange {
  const gains = tally.transitions.filter((each) => each.before !== before && each.after === after);
  const losses = tally.transitions.filter((each) => each.before === before && each.after !== after);
  const count = (transitions: Transition[]): number =>
    transitions.reduce((sum, each) => sum + each.battles, 0);
  const [gained, lost] = [count(gains), count(losses)];
  return {
    ...pairedRateDifference(gained, lost, tally.battles, alpha),
    gained,
    lost,
    firstFlipped: firstOf([...gains, ...losses]),
  };
}

/** Undefined unless both arms have samples of the measure. */
export function meanChange(tally: PairedTally, name: string, alpha = ALPHA): Estimate | undefined {
  const shared = tally.shared.find((measure) => measure.name === name);
  if (!shared) return undefined;
  const before = [tally.before.rounds, ...tally.before.measures][shared.before];
  const after = [tally.after.rounds, ...tally.after.measures][shared.after];
  return before && after && pairedMeanDifference(before, after, shared.cross, alpha);
}
