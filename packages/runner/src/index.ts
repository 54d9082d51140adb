export type { Chunk, ChunkResult, Setup } from './chunks/chunk.ts';
export { playChunk } from './chunks/play-chunk.ts';
export { adoptModule, checkLineupsToRun, moduleOf, roundsOfBattle } from './chunks/simulators.ts';
export { messageOf, PairedRuleFailure } from './errors.ts';
export { CHUNKS_PER_THREAD, type Channel, type Executor, type ThreadPool } from './executors/executor.ts';
export { ownThreadExecutor, pooledExecutor } from './executors/local.ts';
export { packBuild, unpackBuild, WideMissing, type PackedBuild } from './executors/packed-build.ts';
export { optimised } from './executors/tiers.ts';
export { occasionalPause, pause, SLICE_MILLISECONDS } from './pauses.ts';
export { precisionRule } from './precision.ts';
export type { Arm, BattleRows, PairedRequest, Runner, RunRequest, VariantResult } from './requests.ts';
export { runnerOn, type PortionRunner } from './runner.ts';
export type { Share } from './schedule/plan.ts';
export { variantInTurn } from './schedule/work.ts';
export { detailsOf, type UnitSums } from './tally/details.ts';
export {
  estimateOfFigure,
  figuresOf,
  mergeFigure,
  type FigureTally,
  type WinCount,
} from './tally/figures.ts';
export { NO_CROSS_SUMS } from './tally/pair-counter.ts';
export { meanChange, mergePairedTallies, rateChange, type PairedTally } from './tally/paired.ts';
export { picksOf, rostersOf } from './tally/pick-rates.ts';
export { measuresOf, mergeTallies, type Tally } from './tally/tally.ts';
