import { required, type Build } from '@fray/abi';
import { describeVariant, pairingVariant } from '@fray/engine';
import type { Selected } from '@fray/game';
import type { AnalysisRun } from '../sampling/analysis-run.ts';
import { playWhereItMatters } from './effort.ts';
import { placeEntrants } from './entrants.ts';
import { grow, sampledWinRates } from './grow.ts';
import { League, type Play } from './league.ts';
import { upTo } from './matchups.ts';
import type { Metagame } from './metagame.ts';
import { endingsOf, winRateOf } from './results.ts';

export interface LeagueRequest {
  selected: Selected;
  build: Build;
  /** Which combination of swept values. */
  combination: number;
  /** Battles in each pairing. Without it they go where they matter most. */
  runs: number | undefined;
  isGrown: boolean;
}

export async function playLeague(request: LeagueRequest, analysis: AnalysisRun): Promise<Metagame> {
  const { selected, build, combination, runs, isGrown } = request;
  const { scenario } = selected;
  const names = build.catalogue.entrants;
  const count = names.length;
  const { maxRuns } = analysis.budget;
  const variant = describeVariant(build, pairingVariant(build, combination, 0, 1)).label;
  await analysis.begin(variant === '' ? scenario.name : `${scenario.name}: ${variant}`);

  let battles = 0;
  const play: Play = (pairings, extent, hear) => {
    battles += pairings.length * extent.battles;
    return analysis.playVariants(selected, {
      build,
      seed: analysis.seedOf(scenario),
      variants: pairings.map(([first, second]) => pairingVariant(build, combination, first, second)),
      ...extent,
      onRows: ({ first, outcomes }, { pairing }) => hear(required(pairing), first, outcomes),
    });
  };
  const league = new League(play);
  const playOut = (): Promise<unknown> =>
    runs === undefined ? playWhereItMatters(league, maxRuns) : league.playUpTo(runs);

  let kind: Metagame['kind'] = 'full';
  let winRates: number[];
  if (isGrown) {
    const isDone = await grow(league, { count, play, maxRuns: runs ?? maxRuns }, playOut);
    kind = isDone ? 'grown' : 'unfinished';
    winRates = await sampledWinRates(league.teams, count, play);
  } else {
    league.takeIn(upTo(count));
    await playOut();
    winRates = upTo(count).map((one) => winRateOf(league, one));
  }

  const teams = league.teams.map((at, one) => ({
    team: required(names[at]),
    win_rate: required(winRates[one]),
  }));
  const placing = placeEntrants(league.matchups(), teams);
  let step = placing.next();
  for (; !step.done; step = placing.next()) await analysis.pause();
  const entrants = step.value;
  return { scenario: scenario.name, variant, entrants, size: count, kind, battles, ...endingsOf(league) };
}
