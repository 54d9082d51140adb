// The public library, on this machine's disk and threads. Everything exported here is a promise.
import type { Difference } from '@fray/analysis';
import { diff as diffOn, writeReport as writeReportOn, type DiffOptions } from '@fray/api';
import { loadGame, type Game, type Source } from '@fray/game';
import { nodeHost } from './host.ts';

export type { Finding, Rows, TableName } from '@fray/tables';
export { EnvironmentError } from '@fray/engine';
export { InputError, type Game, type Problem, type Source } from '@fray/game';
export { run, type DiffOptions, type RunOptions, type RunProgress, type RunResults } from '@fray/api';
export {
  bans,
  learn,
  meta,
  solve,
  test,
  tune,
  weights,
  type Ban,
  type BanOptions,
  type Bans,
  type Check,
  type Difference,
  type ExactDistributionRow,
  type ExactMeasureRow,
  type ExactRow,
  type Learning,
  type LearnOptions,
  type MetaEntrant,
  type Metagame,
  type MetaOptions,
  type Rung,
  type SolveOptions,
  type TestOptions,
  type TestReport,
  type TuneOptions,
  type Tuning,
  type UnfinishedTuning,
  type Weight,
  type WeightsOptions,
} from '@fray/analysis';
export {
  findBattle,
  replay,
  start,
  type BattleState,
  type Decision,
  type Match,
  type MatchOption,
  type MatchResult,
  type StartOptions,
  type FindOptions,
  type FoundBattle,
  type Replay,
  type ReplayEvent,
  type ReplayOptions,
  workbench,
  type Attempt,
  type Criterion,
  type ForgeOptions,
  type Hero,
  type Stats,
  type StatSources,
  type Team,
  type Training,
  type Workbench,
  type WorkbenchOptions,
} from '@fray/play';

export interface LoadOptions {
  /** Values that replace the file's, as `--set` does: `{ 'Bo.attack': 7 }`. */
  readonly set?: Readonly<Record<string, number | boolean | string>>;
}

/**
 * Reads and checks a game. Throws an `InputError` that holds every mistake found.
 *
 * @example
 * const game = load('duel.fray', { set: { 'Bo.attack': 7 } });
 * const other = load({ text: 'use "duel.fray"\nscenario Rematch { battle Bo vs Ana }' });
 */
export function load(source: Source, options: LoadOptions = {}): Game {
  const overrides = Object.entries(options.set ?? {}).map(([name, value]) => `${name}=${value}`);
  return loadGame(nodeHost(), source, overrides);
}

/**
 * Says what changed and what it did. Two games are compared battle by battle on shared dice, and two
 * result folders, given by their paths, without pairing.
 *
 * @example
 * const stronger = load('squads.fray', { set: { 'Soldier.power': 33 } });
 * const { edits, changes, flips } = await diff(load('squads.fray'), stronger);
 */
export function diff(
  before: Game | string,
  after: Game | string,
  options: DiffOptions = {},
): Promise<Difference> {
  return diffOn(nodeHost(), before, after, options);
}

/**
 * Turns a result folder into one self-contained page, `report.html` in that folder. Returns the page's path.
 *
 * @example
 * await run(load('duel.fray'), { out: 'results' });
 * console.log(await writeReport('results'));
 */
export function writeReport(folder: string): Promise<string> {
  return writeReportOn(nodeHost(), folder);
}
