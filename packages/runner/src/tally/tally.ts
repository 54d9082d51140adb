import type { Catalogue } from '@fray/abi';
import { mergeDistributions, type Distribution } from '@fray/stats';
import { mergeDetails, type Details } from './details.ts';
import { mergeFigures, type FigureTally } from './figures.ts';
import { addCounts, zip } from './pairwise.ts';
import { mergePicks, type PickTally } from './picks.ts';

/** Everything counted over some battles of one variant, as plain data. */
export interface Tally {
  battles: number;
  /** By seat. */
  wins: number[];
  draws: number;
  timeouts: number;
  rounds: Distribution;
  /** The catalogue's measures, then its records. */
  measures: Distribution[];
  /** One for each set that sides are drawn from. */
  picks: PickTally[];
  details: Details | undefined;
  /** Absent if the build counts none, or a Fray that had none stored the tally. */
  figures?: FigureTally[] | undefined;
}

/** No figure depends on the order. Only units that first appear in `later` are listed later. */
export function mergeTallies(earlier: Tally, later: Tally): Tally {
  return {
    battles: earlier.battles + later.battles,
    wins: addCounts(earlier.wins, later.wins),
    draws: earlier.draws + later.draws,
    timeouts: earlier.timeouts + later.timeouts,
    rounds: mergeDistributions(earlier.rounds, later.rounds),
    measures: zip(earlier.measures, later.measures, mergeDistributions),
    picks: zip(earlier.picks, later.picks, mergePicks),
    details: mergeDetails(earlier.details, later.details),
    ...(earlier.figures && { figures: mergeFigures(earlier.figures, later.figures) }),
  };
}

export function measureNames(catalogue: Catalogue): string[] {
  return ['rounds', ...catalogue.measures, ...catalogue.records];
}

export function measuresOf(tally: Tally, catalogue: Catalogue): Map<string, Distribution> {
  const measures = new Map<string, Distribution>();
  zip(measureNames(catalogue), [tally.rounds, ...tally.measures], (name, samples) =>
    measures.set(name, samples),
  );
  return measures;
}
