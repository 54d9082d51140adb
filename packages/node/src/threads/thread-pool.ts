import { EnvironmentError } from '@fray/engine';
import { CHUNKS_PER_THREAD, messageOf, type ChunkResult, type ThreadPool } from '@fray/runner';
import type { Piscina } from 'piscina';
import { workerFile } from '../home.ts';
import { postedChunk, WIDE_WANTED, type PostedChunk } from './posted-chunk.ts';

export function createThreadPool(threads: number, filename = workerFile): ThreadPool {
  let started: Promise<Piscina> | undefined;
  const start = async (): Promise<Piscina> => {
    const { Piscina } = await import('piscina');
    const pool = new Piscina({
      filename,
      minThreads: threads,
      maxThreads: threads,
      concurrentTasksPerWorker: CHUNKS_PER_THREAD,
      idleTimeout: Infinity,
      recordTiming: false,
      // Unless told, each thread reserves 512 MB of addresses for code, which counts against `ulimit -v`.
      resourceLimits: { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 1024, codeRangeSizeMb: 128 },
    });
    // A thread that dies while idle costs no work, and one that dies at work fails its chunks.
    return pool.on('error', () => undefined);
  };
  const post = async (posted: PostedChunk): Promise<unknown> => {
    try {
      return await (await (started ??= start())).run(posted);
    } catch (error) {
      const [reason] = messageOf(error).split('\n');
      throw new EnvironmentError(`a worker thread died (${reason})`, { cause: error });
    }
  };

  return {
    threads,
    isStarted: () => started !== undefined,
    // If they cannot start, the first chunk says so.
    start: async () => void (await (started ??= start()).catch(() => undefined)),
    async execute(setup, chunk) {
      const answer = await post(postedChunk(setup, chunk, false));
      // A pool that was stopped meanwhile must not start again.
      if (answer === WIDE_WANTED && !started) return { outcomes: [], ms: 0 };
      return (answer === WIDE_WANTED ? await post(postedChunk(setup, chunk, true)) : answer) as ChunkResult;
    },
    async stop() {
      const stopping = started;
      started = undefined;
      await (await stopping?.catch(() => undefined))?.destroy();
    },
  };
}
