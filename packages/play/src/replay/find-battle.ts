import { DRAW, MAX_BATCH, required, TIMEOUT, type Build } from '@fray/abi';
import { compileScenario } from '@fray/compiler';
import { createSimulator, type Batch } from '@fray/engine';
import {
  explaining,
  matchingVariants,
  programOf,
  selectScenario,
  wholeOption,
  withCondition,
  type Game,
} from '@fray/game';
import { occasionalPause, SLICE_MILLISECONDS } from '@fray/runner';

export interface FindOptions {
  /** Needed when the game has several. */
  readonly scenario?: string;
  /** A number from 1, or a title such as `Bo.attack=3`. Without it, every variant is searched in turn. */
  readonly variant?: number | string;
  readonly seed?: number;
  /** The first battle to look at; 1 unless given. */
  readonly from?: number;
  /** The last battle to look at; the scenario's `runs` unless given. */
  readonly runs?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { done: number; total: number }) => void;
}

/** Where a battle is. `replay` takes it as its options. */
export interface FoundBattle {
  readonly scenario: string;
  /** From 1. */
  readonly variant: number;
  readonly battle: number;
  readonly seed: number;
}

/** The position of a batch's first match, or -1. */
type Matcher = (batch: Batch) => number;

const outcomeWords = new Map([
  ['draw', DRAW],
  ['timeout', TIMEOUT],
]);

/** How many battles a search covers. With `precision`, a run's length is not known beforehand. */
export function searchedRuns(scenario: { runs: number | undefined; precision: number | undefined }): number {
  return scenario.runs ?? (scenario.precision === undefined ? 10_000 : 1_000_000);
}

/**
 * Finds the first battle whose final state meets a condition: `draw`, `timeout`, or anything that a
 * `measure` could read, the scenario's measures included.
 *
 * @example
 * const found = await findBattle(game, 'rounds > 40');
 * if (found) console.log(replay(game, found).log);
 */
export async function findBattle(
  game: Game,
  condition: string,
  options: FindOptions = {},
): Promise<FoundBattle | undefined> {
  const own = selectScenario(game, options.scenario);
  const word = condition.trim();
  const outcome = own.measures.some(({ name }) => name === word) ? undefined : outcomeWords.get(word);
  if (outcome !== undefined) return findOutcome(game, () => outcome, options);
  const searched = withCondition(game, { scenario: own.name, text: condition });
  const matcher: Matcher = (batch) => required(batch.measures[own.measures.length]).indexOf(1);
  return findFirst(searched, () => matcher, options);
}

/** The same for an outcome. A variant for which there is none to look for is passed over. */
export function findOutcome(
  game: Game,
  outcomeIn: (build: Build, variant: number) => number | undefined,
  options: FindOptions,
): Promise<FoundBattle | undefined> {
  const matcherFor = (build: Build, variant: number): Matcher | undefined => {
    const outcome = outcomeIn(build, variant);
    return outcome === undefined ? undefined : (batch) => batch.outcomes.indexOf(outcome);
  };
  return findFirst(game, matcherFor, options);
}

async function findFirst(
  searched: Game,
  matcherFor: (build: Build, variant: number) => Matcher | undefined,
  options: FindOptions,
): Promise<FoundBattle | undefined> {
  const scenario = selectScenario(searched, options.scenario);
  const seed = wholeOption('seed', options.seed ?? scenario.seed, 0);
  const from = wholeOption('from', options.from ?? 1, 1);
  const last = wholeOption('runs', options.runs ?? searchedRuns(scenario), 1);
  const build = explaining(searched, () => compileScenario(programOf(searched), scenario));
  const simulator = createSimulator(build);
  const variants = matchingVariants(build, options.variant);
  const total = variants.length * Math.max(0, last - from + 1);

  const pauseNowAndThen = occasionalPause(options.signal);
  let [done, size] = [0, 1];
  for (const variant of variants) {
    const firstMatch = matcherFor(build, variant);
    for (let first = from; firstMatch && first <= last;) {
      const started = performance.now();
      const count = Math.min(size, last - first + 1);
      const run = (): Batch => simulator.run({ variant, seed, first, count });
      const at = firstMatch(explaining(searched, run, { scenario, build, seed }));
      if (at >= 0 && at < count)
        return { scenario: scenario.name, variant: variant + 1, battle: first + at, seed };
      first += count;
      done += count;
      if (performance.now() - started < SLICE_MILLISECONDS / 2) size = Math.min(MAX_BATCH, size * 2);
      const pausing = pauseNowAndThen();
      if (pausing) options.onProgress?.({ done, total });
      await pausing;
    }
  }
  return undefined;
}
