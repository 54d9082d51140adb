export type {
  Change,
  Difference,
  ExactDistributionRow,
  ExactMeasureRow,
  ExactRow,
  ExactTables,
  FlippedBattle,
  Weight,
} from './answers.ts';
export type { Ban, BanOptions, Bans } from './bans/ban.ts';
export { bans } from './bans/bans.ts';
export { termsOf, type Terms } from './baselines/baseline.ts';
export { compareWithBaseline } from './baselines/compare.ts';
export { BASELINE_EXTENSION, baselinePath } from './baselines/files.ts';
export { recordBaseline } from './baselines/record.ts';
export type { Judged, Shift } from './diff/changes.ts';
export type { Edit } from './diff/edits.ts';
export { diffFolders } from './diff/folders.ts';
export { diffGames } from './diff/games.ts';
export type { ComparisonOptions } from './diff/paired-budget.ts';
export { comparePaired } from './diff/paired.ts';
export { solve, solveScenario, type SolveOptions } from './exact/odds.ts';
export { solveVariant } from './exact/solve.ts';
export { rangeOf } from './knobs/knob-build.ts';
export { writtenNumbers, type WrittenNumber } from './knobs/numbers.ts';
export { turnedGame, type Turns } from './knobs/turned-game.ts';
export { WhatIf } from './knobs/what-if.ts';
export { learn, type Learning, type LearnOptions } from './learning/learn.ts';
export type { Rung } from './learning/rungs.ts';
export { equilibriumOfPairings, type PlayedPairing } from './meta/from-pairings.ts';
export { meta, type MetaOptions } from './meta/meta.ts';
export type { MetaEntrant, Metagame } from './meta/metagame.ts';
export { groupsFor } from './sampling/figures.ts';
export type { Sampler } from './sampling/source.ts';
export { eachVariant } from './sampling/variant-groups.ts';
export { tune, type TuneOptions } from './tuning/tune-game.ts';
export type { AimResult, Proposal, Tuning, UnfinishedTuning } from './tuning/tuning.ts';
export { weights, type WeightsOptions } from './tuning/weights.ts';
export type { Check, Notice, Reading, TestReport } from './verdicts/checks.ts';
export { judgeExpectations, type Trial } from './verdicts/expectations.ts';
export { SUITE_RISK } from './verdicts/risks.ts';
export { test, type TestOptions } from './verdicts/suite.ts';
