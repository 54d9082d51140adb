import type { Scenario } from '@fray/checker';
import {
  compileToRun,
  diagnosedError,
  explainFailure,
  inputError,
  programOf,
  selectScenarios,
  type Game,
} from '@fray/game';
import { writeText } from '@fray/parser';
import { AnalysisRun, withOverrides, type AnalysisOptions } from '../sampling/analysis-run.ts';
import { tuneForBest } from './best.ts';
import { NoSample } from './goals.ts';
import type { TuneRequest } from './request.ts';
import { tuneScenario } from './tune.ts';
import type { Tuning, UnfinishedTuning } from './tuning.ts';

export interface TuneOptions extends Omit<AnalysisOptions, 'runs'> {
  /** How near a rate must come to its aim: the scenario's `precision`, or else 0.005. */
  readonly precision?: number;
  /** Hears, before `signal` rejects the call, of the scenarios that were finished and of the best so far in the next. */
  readonly onInterrupted?: (soFar: (Tuning | UnfinishedTuning)[]) => void;
}

const HALF_A_POINT = 0.005;
const EXAMPLE = 'such as:\ntune Bo.health in 60..160\naim win_rate(Ana) = 50%';

/**
 * Finds values for the `tune` lines of each scenario that meet its `aim` lines with the smallest change, or
 * that give the highest or the lowest of a statistic.
 *
 * @example
 * const [{ kind, proposals }] = await tune(load('duel.fray'), { scenario: 'An even match' });
 */
export async function tune(game: Game, options: TuneOptions = {}): Promise<Tuning[]> {
  const program = programOf(game);
  const refusal = ({ name, span }: Scenario, why: string, hint?: string): Error =>
    diagnosedError(
      [{ severity: 'error', message: `scenario ${writeText(name)} ${why}`, span, hint }],
      program.sources,
    );
  const chosen = selectScenarios([game], options.scenario)
    .map(({ scenario }) => scenario)
    .filter(({ tunes, aims }) => options.scenario !== undefined || tunes.length + aims.length > 0);
  if (chosen.length === 0) {
    throw inputError(
      `no scenario in ${game.file} has anything to tune`,
      `add a \`tune\` and an \`aim\` line, ${EXAMPLE}`,
    );
  }
  for (const scenario of chosen) {
    const lacking = scenario.tunes.length === 0 ? 'tune' : scenario.aims.length === 0 ? 'aim' : undefined;
    if (lacking) throw refusal(scenario, `has no \`${lacking}\` line`, `tuning needs both kinds, ${EXAMPLE}`);
  }

  const tunings: Tuning[] = [];
  const unfinished: UnfinishedTuning[] = [];
  return AnalysisRun.run(options, async (analysis) => {
    for (const scenario of chosen) {
      await analysis.begin(scenario.name);
      const gameWith = (values: number[]): Game =>
        withOverrides(
          game,
          scenario.tunes.map(({ name }, at) => `${name}=${values[at]}`),
        );
      const request: TuneRequest = {
        program,
        scenario,
        compile: (tuned, more) => compileToRun(game, tuned, more),
        samplerWith: (values) => analysis.samplerOf({ game: gameWith(values), scenario }),
        pause: (states) => analysis.pause(states, 'states'),
        seed: analysis.seedOf(scenario),
        precision: options.precision ?? scenario.precision ?? HALF_A_POINT,
        budget: analysis.budget,
        onStopped: (soFar) => unfinished.push(soFar),
      };
      const seeks = scenario.aims[0]?.value;
      const work = typeof seeks === 'string' ? tuneForBest(request, seeks) : tuneScenario(request);
      const tuning = await work.catch((error) => {
        throw error instanceof NoSample
          ? refusal(scenario, `cannot be tuned: ${error.message}`)
          : explainFailure(error, game);
      });
      tunings.push(tuning);
    }
    return tunings;
  }).catch((error) => {
    if (options.signal?.aborted) options.onInterrupted?.([...tunings, ...unfinished]);
    throw error;
  });
}
