import type { Scenario } from '@fray/checker';
import {
  checkSampling,
  contentsOf,
  createGame,
  defaultMaxRuns,
  explainFailure,
  hostOf,
  wholeOption,
  type Game,
  type Selected,
} from '@fray/game';
import { occasionalPause, PairedRuleFailure, runnerOn, type Runner, type RunRequest } from '@fray/runner';
import type { Budget } from './sample.ts';
import type { Sampler } from './source.ts';

export interface AnalysisOptions {
  /** Only these scenarios. */
  readonly scenario?: string | readonly string[];
  /** In place of each scenario's own. */
  readonly seed?: number;
  /** Exactly this many battles per variant. */
  readonly runs?: number;
  /** The most battles per variant; 100,000,000 unless given. */
  readonly maxRuns?: number;
  /** Threads; one per core unless given. */
  readonly workers?: number;
  readonly signal?: AbortSignal;
  /** Told what is being worked on, and how many battles or states it has taken so far. */
  readonly onProgress?: (progress: { label: string; done: number; unit: string }) => void;
}

/** The same game, as its replay commands must give it once these values are set. */
export function withOverrides(game: Game, overrides: string[]): Game {
  const contents = contentsOf(game);
  return createGame({ ...contents, overrides: [...contents.overrides, ...overrides] });
}

async function only<Sum>(results: AsyncIterable<{ tally: Sum }>): Promise<Sum> {
  for await (const { tally } of results) return tally;
  throw new RangeError('The request had no variant.');
}

/** The threads, the progress and the interruption of one piece of analysis. */
export class AnalysisRun {
  readonly budget: Budget;
  private readonly options: AnalysisOptions;
  private readonly letEventsIn: () => Promise<void> | undefined;
  private runner: Runner | undefined;
  private label = '';
  private battles = 0;

  private constructor(options: AnalysisOptions) {
    this.options = options;
    this.budget = { runs: options.runs, maxRuns: options.maxRuns ?? defaultMaxRuns };
    this.letEventsIn = occasionalPause(options.signal);
  }

  static async run<Result>(
    options: AnalysisOptions,
    work: (analysis: AnalysisRun) => Promise<Result>,
  ): Promise<Result> {
    checkSampling(options);
    wholeOption('workers', options.workers, 1);
    const analysis = new AnalysisRun(options);
    try {
      return await work(analysis);
    } finally {
      await analysis.runner?.close();
    }
  }

  seedOf(scenario: Scenario): number {
    return this.options.seed ?? scenario.seed;
  }

  async begin(label: string): Promise<void> {
    this.label = label;
    this.battles = 0;
    await this.pause(0);
  }

  async pause(done = this.battles, unit = 'battles'): Promise<void> {
    this.options.onProgress?.({ label: this.label, done, unit });
    await this.letEventsIn();
  }

  /** Plays several variants in one request, which shares them out among the workers. */
  async playVariants({ game, scenario }: Selected, request: RunRequest): Promise<void> {
    const { signal, onProgress, workers } = this.options;
    const runner = (this.runner ??= runnerOn(hostOf(game).executor(workers)));
    const earlier = this.battles;
    const tell = ({ battles }: { battles: number }): void =>
      onProgress?.({ label: this.label, done: earlier + battles, unit: 'battles' });
    try {
      for await (const { tally } of runner.run({ ...request, signal, onProgress: tell })) {
        this.battles += tally.battles;
      }
    } catch (error) {
      throw explainFailure(error, game, { scenario, build: request.build, seed: request.seed });
    }
    await this.pause();
  }

  /** Plays the scenario, and `earlier` as the first arm of a comparison. A failing rule is explained as theirs. */
  samplerOf(selected: Selected, earlier = selected): Sampler {
    const { signal, onProgress, workers } = this.options;
    const runner = (this.runner ??= runnerOn(hostOf(selected.game).executor(workers)));
    const watching = {
      signal,
      onProgress: ({ battles }: { battles: number }): void =>
        onProgress?.({ label: this.label, done: this.battles + battles, unit: 'battles' }),
    };
    const counted = async <Sum extends { battles: number }>(tally: Sum): Promise<Sum> => {
      this.battles += tally.battles;
      await this.pause();
      return tally;
    };
    return {
      play: (request) =>
        only(runner.run({ ...request, ...watching })).then(counted, (error) => {
          const { game, scenario } = selected;
          throw explainFailure(error, game, { scenario, build: request.build, seed: request.seed });
        }),
      compare: (request) =>
        only(runner.compare({ ...request, ...watching })).then(counted, (error) => {
          const arm = error instanceof PairedRuleFailure ? error.arm : 'after';
          const { game, scenario } = arm === 'before' ? earlier : selected;
          throw explainFailure(error, game, { scenario, build: request[arm].build, seed: request.seed });
        }),
    };
  }
}
