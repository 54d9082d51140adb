import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Chunk, ChunkResult, Setup } from '../chunks/chunk.ts';
import { playChunk } from '../chunks/play-chunk.ts';
import type { Executor, ThreadPool } from '../executors/executor.ts';

function playAtOnce(setup: Setup, chunk: Chunk): ChunkResult {
  const playing = playChunk(setup, chunk);
  for (;;) {
    const step = playing.next();
    if (step.done) return step.value;
  }
}

/** Plays in this thread, after `before` lets it. */
export function poolWithoutThreads(
  threads: number,
  before?: (chunk: Chunk) => Promise<void> | void,
): ThreadPool {
  return {
    threads,
    isStarted: () => false,
    start: () => Promise.resolve(),
    async execute(setup, chunk) {
      await before?.(chunk);
      await nextTurn();
      return playAtOnce(setup, chunk);
    },
    stop: () => Promise.resolve(),
  };
}

/** Workers whose speed, patience and order of finishing follow `draws`, which are whole numbers. */
export function erraticExecutor(capacity: number, draws: readonly number[]): Executor {
  let used = 0;
  const draw = (below: number): number => (draws[used++ % draws.length] ?? 0) % below;
  return {
    open: async (setup) => ({
      chunkMs: 25,
      capacity: () => capacity,
      async execute({ pieces }) {
        for (let turns = draw(5); turns > 0; turns--) await nextTurn();
        const { outcomes } = playAtOnce(setup, { pieces, limitMs: draw(3) === 0 ? 0 : Infinity });
        return { outcomes, ms: 1 + draw(20) };
      },
      close: () => Promise.resolve(),
    }),
    close: () => Promise.resolve(),
  };
}
