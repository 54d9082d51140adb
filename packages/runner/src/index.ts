export { EnvironmentError, PairedRuleFailure, StoredRunError } from './errors.ts';
export type {
  Arm,
  BattleRows,
  Job,
  PairedJob,
  PairedResult,
  Progress,
  Runner,
  StoppingRule,
  VariantResult,
} from './job.ts';
export { precisionRule } from './precision.ts';
export { createRunner, type PortionRunner } from './runner.ts';
export { detailsOf } from './tally/details.ts';
export {
  firstFlipped,
  meanChange,
  mergePairedTallies,
  rateChange,
  type PairedTally,
  type RateChange,
} from './tally/paired.ts';
export { picksOf, rostersOf, type RosterPick, type UnitPick } from './tally/pick-rates.ts';
export { measuresOf, mergeTallies, type Tally } from './tally/tally.ts';
