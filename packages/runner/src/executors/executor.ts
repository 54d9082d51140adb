import type { Chunk, ChunkResult, Setup } from '../chunks/chunk.ts';

/** Where the chunks of one request are played. */
export interface Channel {
  /** How long a chunk should take for sending it to cost next to nothing. */
  readonly chunkMs: number;
  /** How many chunks to keep going, given how long the work in sight would take one core. */
  capacity(workMs: number): number;
  execute(chunk: Chunk): Promise<ChunkResult>;
  /** Abandons the chunks that are still going. */
  close(): Promise<void>;
}

export interface Executor {
  open(setup: Setup): Promise<Channel>;
  close(): Promise<void>;
}

/** A thread holds its next chunk already, so that it never waits for the main one. */
export const CHUNKS_PER_THREAD = 2;

/** The other threads that a host has to offer. */
export interface ThreadPool {
  readonly threads: number;
  isStarted(): boolean;
  /** Does not wait for them to be ready. */
  start(): Promise<void>;
  /** Starts the threads if need be. */
  execute(setup: Setup, chunk: Chunk): Promise<ChunkResult>;
  /** Ends the threads at once, even in mid-battle. */
  stop(): Promise<void>;
}
