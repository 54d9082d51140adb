export { diff, type DiffOptions } from './diff.ts';
export { dialectOf, type DialectOptions } from './results/dialect.ts';
export { executeRun, type Execution } from './run/execute.ts';
export { prepareScenario, requestOf, type RunContext, type RunProgress } from './run/play-scenario.ts';
export { run, type RunOptions, type RunResults } from './run/run.ts';
export type { Sink } from './run/sink.ts';
export { reportOf, writeReport } from './report/write-report.ts';
export { changedTable, readTable } from './results/read-table.ts';
