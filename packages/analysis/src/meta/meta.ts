import { MAX_LEAGUE } from '@fray/abi';
import type { Scenario } from '@fray/checker';
import { compileToRun, selectFitting, type Game } from '@fray/game';
import { ALPHA, square, zScore } from '@fray/stats';
import { AnalysisRun, type AnalysisOptions } from '../sampling/analysis-run.ts';
import type { Metagame } from './metagame.ts';

export interface MetaOptions extends AnalysisOptions {
  /** Play each pairing until any rate would be known to within this, as a fraction. */
  readonly precision?: number;
  /** Grow the league by best responses, even if it could be played in full. */
  readonly grow?: boolean;
}

const EXAMPLE = 'a league is written like: scenario "Ladder" { league Knight, Archer, Mage }';

/** The command's `runs` or `precision`, else the scenario's. Undefined if there is neither. */
function runsOf(options: MetaOptions, scenario: Scenario, maxRuns: number): number | undefined {
  if (options.runs !== undefined) return options.runs;
  const precision = options.precision ?? scenario.precision;
  const runs = precision === undefined ? scenario.runs : Math.ceil(square(zScore(ALPHA) / (2 * precision)));
  return runs === undefined ? undefined : Math.min(runs, maxRuns);
}

/**
 * Plays each league, and finds the mix of its entrants that none of them beats, and how far each is from a place in it.
 *
 * @example
 * const [{ entrants }] = await meta(load('ladder.fray'));
 * for (const { team, distance, share } of entrants) console.log(team, distance, share);
 */
export async function meta(game: Game, options: MetaOptions = {}): Promise<Metagame[]> {
  const chosen = selectFitting(game, options.scenario, {
    fits: ({ contest }) => contest.kind === 'league',
    noneFits: `no scenario in ${game.file} is a league`,
    unfit: (name) => `scenario ${name} is not a league`,
    example: EXAMPLE,
  });
  // The solver's library loads only now.
  const { playLeague } = await import('./play-league.ts');
  return AnalysisRun.run(options, async (analysis) => {
    const metagames: Metagame[] = [];
    for (const selected of chosen) {
      const { scenario } = selected;
      const build = compileToRun(game, { ...scenario, measures: [] }, { somePairings: true });
      const runs = runsOf(options, scenario, analysis.budget.maxRuns);
      const isGrown = options.grow === true || build.catalogue.entrants.length > MAX_LEAGUE;
      const combinations = scenario.sweeps.reduce((product, { values }) => product * values.length, 1);
      for (let combination = 0; combination < combinations; combination++) {
        metagames.push(await playLeague({ selected, build, combination, runs, isGrown }, analysis));
      }
    }
    return metagames;
  });
}
