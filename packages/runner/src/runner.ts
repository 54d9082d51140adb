import { availableParallelism } from 'node:os';
import type { Executor } from './executors/executor.ts';
import { localExecutor } from './executors/local.ts';
import type { Job, Runner, VariantResult } from './job.ts';
import { schedule, type Portion } from './schedule/schedule.ts';
import { pairedWorkOf, workOf } from './schedule/work.ts';
import type { Tally } from './tally/tally.ts';

export interface RunnerOptions {
  /** All cores if left out. With 1, battles are played in this thread. */
  workers?: number | undefined;
}

/** A runner that can also play one shard of a job, or the rest of one. */
export interface PortionRunner extends Runner {
  run(job: Job, portion?: Portion<Tally>): AsyncIterable<VariantResult>;
}

export function runnerOn(executor: Executor): PortionRunner {
  return {
    run: (job, portion) => schedule(executor, workOf(job), portion),
    compare: (job) => schedule(executor, pairedWorkOf(job)),
    close: () => executor.close(),
  };
}

/** Its threads start with the first job that repays them, and serve every later one until `close`. */
export function createRunner({ workers = availableParallelism() }: RunnerOptions = {}): PortionRunner {
  return runnerOn(localExecutor({ workers }));
}
