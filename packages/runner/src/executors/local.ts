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
/** While this thread is in a battle it cannot give the others more work. */
const SLOW_BATTLE_MS = 50;
const NOTHING_PLAYED: ChunkResult = { outcomes: [], ms: 0 };

function battlesIn({ outcomes }: ChunkResult): number {
  return outcomes.reduce((sum, outcome) => sum + ('tally' in outcome ? outcome.tally.battles : 0), 0);
}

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

export interface PoolOptions {
  alwaysThreads?: boolean;
  /** A pool of one thread less. While battles are quick this thread plays beside it, which spares a thread's start. */
  helpers?: ThreadPool | undefined;
}

/** Plays a request in this thread, and moves it to the pool once it proves long enough, or always. */
export function pooledExecutor(full: ThreadPool, { alwaysThreads, helpers }: PoolOptions = {}): Executor {
  let channelsOpen = 0;
  // Many small requests repay the threads as one large request does.
  let spentHereMs = 0;
  const isStarted = (): boolean => full.isStarted() || (helpers?.isStarted() ?? false);
  const stop = async (): Promise<void> => void (await Promise.all([full.stop(), helpers?.stop()]));

  const open = (setup: Setup): Channel => {
    let isOpen = true;
    // One battle that looks ahead can take minutes, and only a thread can be stopped in the middle of it.
    const { catalogue, players } = setup.arm.build;
    let pool = alwaysThreads || catalogue.looksAhead ? full : undefined;
    // Each thread would work best play out again, in memory of its own.
    const staysHere = players?.optimal !== undefined;
    let [posted, isPlayingHere, hasSlowBattles] = [0, false, false];
    const warmAt = spentHereMs + (isStarted() ? 0 : WARM_UP_MS);
    const tiers = new Tiers(setup);
    channelsOpen++;

    const post = async (to: ThreadPool, chunk: Chunk): Promise<ChunkResult> => {
      posted++;
      try {
        // The threads get ready while this one compiles.
        if (tiers.isDue) await to.start();
        return isOpen ? await to.execute(tiers.setup(), chunk) : NOTHING_PLAYED;
      } finally {
        posted--;
      }
    };
    const play = async (chunk: Chunk): Promise<ChunkResult> => {
      isPlayingHere = true;
      if (tiers.isDue) await pool?.start();
      const result = await playHere(tiers.setup(), chunk, () => isOpen);
      isPlayingHere = false;
      spentHereMs += result.ms;
      hasSlowBattles = result.ms > SLOW_BATTLE_MS * battlesIn(result);
      return result;
    };
    return {
      chunkMs: CHUNK_MS,
      capacity(workMs) {
        tiers.expect(workMs);
        const repays = isStarted() || spentHereMs + workMs / (tiers.isDue ? SPEED_UP : 1) > WORTH_STARTING_MS;
        const known = (spentHereMs >= warmAt && (isStarted() || tiers.isWarm)) || workMs === Infinity;
        if (!pool && !staysHere && known && repays && workMs > WORTH_POSTING_MS)
          pool = helpers && !hasSlowBattles && !full.isStarted() ? helpers : full;
        return pool ? pool.threads * CHUNKS_PER_THREAD + Number(pool === helpers) : 1;
      },
      async execute(chunk) {
        const isPosted = pool !== helpers || isPlayingHere;
        return tiers.note(await (pool && isPosted ? post(pool, chunk) : play(chunk)));
      },
      async close() {
        isOpen = false;
        if (--channelsOpen === 0 && posted > 0) await stop();
      },
    };
  };
  return { open: (setup) => Promise.resolve(open(setup)), close: stop };
}
