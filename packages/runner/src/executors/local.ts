import type { Chunk, ChunkResult, Setup } from '../chunks/chunk.ts';
import { playChunk } from '../chunks/play-chunk.ts';
import { pause } from '../pauses.ts';
import { CHUNKS_PER_THREAD, type Channel, type Executor, type ThreadPool } from './executor.ts';
import { SPEED_UP, Tiers } from './tiers.ts';

const CHUNK_MS = 25;
/** Threads take about 100 ms to start and warm up, which less work than this does not repay. */
const WORTH_STARTING_MS = 250;
const WORTH_POSTING_MS = 5;
/** The first battles run unoptimised code, and say little about the rest. */
const WARM_UP_MS = 10;
const NOTHING_PLAYED: ChunkResult = { outcomes: [], ms: 0 };

async function playHere(setup: Setup, chunk: Chunk, isOpen: () => boolean): Promise<ChunkResult> {
  const playing = playChunk(setup, chunk);
  for (;;) {
    await pause();
    if (!isOpen()) return NOTHING_PLAYED;
    const step = playing.next();
    if (step.done) return step.value;
  }
}

/** Plays every request in this thread. */
export function ownThreadExecutor(): Executor {
  const open = (setup: Setup): Channel => {
    let isOpen = true;
    const tiers = new Tiers(setup);
    return {
      chunkMs: CHUNK_MS,
      capacity: (workMs) => (tiers.expect(workMs), 1),
      execute: async (chunk) => tiers.note(await playHere(tiers.setup(), chunk, () => isOpen)),
      close: async () => void (isOpen = false),
    };
  };
  return { open: (setup) => Promise.resolve(open(setup)), close: () => Promise.resolve() };
}

/** Plays a request in this thread, and moves it to the pool once it proves long enough, or always. */
export function pooledExecutor(pool: ThreadPool, { alwaysThreads = false } = {}): Executor {
  let channelsOpen = 0;
  // Many small requests repay the threads as one large request does.
  let spentHereMs = 0;

  const open = (setup: Setup): Channel => {
    let isOpen = true;
    // One battle that looks ahead can take minutes, and only a thread can be stopped in the middle of it.
    const { catalogue, players } = setup.arm.build;
    let threaded = alwaysThreads || catalogue.looksAhead;
    // Each thread would work best play out again, in memory of its own.
    const staysHere = players?.optimal !== undefined;
    let posted = 0;
    const warmAt = spentHereMs + (pool.isStarted() ? 0 : WARM_UP_MS);
    const tiers = new Tiers(setup);
    channelsOpen++;
    return {
      chunkMs: CHUNK_MS,
      capacity(workMs) {
        tiers.expect(workMs);
        const repays =
          pool.isStarted() || spentHereMs + workMs / (tiers.isDue ? SPEED_UP : 1) > WORTH_STARTING_MS;
        const known = (spentHereMs >= warmAt && (pool.isStarted() || tiers.isWarm)) || workMs === Infinity;
        threaded ||= !staysHere && known && repays && workMs > WORTH_POSTING_MS;
        return threaded ? pool.threads * CHUNKS_PER_THREAD : 1;
      },
      async execute(chunk) {
        if (threaded) {
          posted++;
          try {
            // The threads get ready while this one compiles.
            if (tiers.isDue) await pool.start();
            return isOpen ? tiers.note(await pool.execute(tiers.setup(), chunk)) : NOTHING_PLAYED;
          } finally {
            posted--;
          }
        }
        const result = await playHere(tiers.setup(), chunk, () => isOpen);
        spentHereMs += result.ms;
        return tiers.note(result);
      },
      async close() {
        isOpen = false;
        if (--channelsOpen === 0 && posted > 0) await pool.stop();
      },
    };
  };
  return { open: (setup) => Promise.resolve(open(setup)), close: () => pool.stop() };
}
