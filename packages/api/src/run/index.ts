export { dialectOf, type DialectOptions } from '../results/dialect.ts';
export { executeRun, type Execution } from './execute.ts';
export {
  checkSampling,
  checkWhole,
  defaultMaxRuns,
  defaultRuns,
  planRun,
  type Planned,
  type SamplingOptions,
} from './plan.ts';
export type { RunProgress } from './play-scenario.ts';
export { run, type RunOptions, type RunResults } from './run.ts';
export type { Sink } from './sink.ts';
