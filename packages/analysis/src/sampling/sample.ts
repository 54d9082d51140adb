import { required, type Catalogue } from '@fray/abi';
import type { Variant } from '@fray/engine';
import { measuresOf, mergeFigure, type Tally } from '@fray/runner';
import { doublingLooks, mergeDistributions, type Distribution } from '@fray/stats';
import { sampledFigure, type SampledFigure } from './figures.ts';
import { seedFor, type BattleSource } from './source.ts';
import { appearancesIn, type VariantGroup } from './variant-groups.ts';

/** The battles of a group so far, added up. */
export interface Sample {
  /** Of each variant. */
  each: number;
  battles: number;
  teams: Map<string, { played: number; wins: number }>;
  draws: number;
  timeouts: number;
  /** `rounds`, then the measures and records. */
  measures: Map<string, Distribution>;
  /** Those of them that are true or false. */
  trueOrFalse: readonly string[];
  /** By name. */
  figures: Map<string, SampledFigure>;
}

export function emptySample(): Sample {
  return {
    each: 0,
    battles: 0,
    teams: new Map(),
    draws: 0,
    timeouts: 0,
    measures: new Map(),
    trueOrFalse: [],
    figures: new Map(),
  };
}

function addTally(sample: Sample, tally: Tally, variant: Variant, catalogue: Catalogue): void {
  sample.battles += tally.battles;
  sample.trueOrFalse = catalogue.trueOrFalse;
  sample.draws += tally.draws;
  sample.timeouts += tally.timeouts;
  variant.teams.forEach((team, seat) => {
    const { played = 0, wins = 0 } = sample.teams.get(team) ?? {};
    sample.teams.set(team, { played: played + tally.battles, wins: wins + required(tally.wins[seat]) });
  });
  for (const [name, added] of measuresOf(tally, catalogue)) {
    const earlier = sample.measures.get(name);
    sample.measures.set(name, earlier ? mergeDistributions(earlier, added) : added);
  }
  for (const figure of tally.figures ?? []) {
    const added = sampledFigure(figure, variant);
    const earlier = sample.figures.get(added.quantity.name);
    sample.figures.set(
      added.quantity.name,
      earlier ? { ...earlier, tally: mergeFigure(earlier.tally, figure) } : added,
    );
  }
}

/** Plays on until the sample has `each` battles of every variant. */
export async function extend(
  sample: Sample,
  each: number,
  group: VariantGroup,
  source: BattleSource,
): Promise<void> {
  if (each <= sample.each) return;
  const { sampler, build, seed, knobs } = source;
  for (const variant of group.variants) {
    const tally = await sampler.play({
      build,
      knobs,
      seed: seedFor(seed, variant),
      variants: [variant.index],
      skip: sample.each,
      battles: each - sample.each,
    });
    addTally(sample, tally, variant, build.catalogue);
  }
  sample.each = each;
}

/** How many battles of a variant may be played: exactly `runs` if given, else as few as will do. */
export interface Budget {
  runs?: number;
  maxRuns: number;
}

/** The counts per variant at which sampling may stop. At the first, a team has played `first` battles. */
export function looksFor(group: VariantGroup, { runs, maxRuns }: Budget, first: number): number[] {
  if (runs !== undefined) return [runs];
  return doublingLooks(maxRuns, 2 ** Math.max(0, Math.ceil(Math.log2(first / appearancesIn(group)))));
}
