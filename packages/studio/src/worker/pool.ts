import { required, type Build } from '@fray/abi';
import { EnvironmentError } from '@fray/engine';
import {
  moduleOf,
  packBuild,
  type Arm,
  type Chunk,
  type ChunkResult,
  type PackedBuild,
  type Setup,
  type ThreadPool,
} from '@fray/runner';

// A static host sends no headers for shared memory, so each worker is sent a build once, and keeps it under a number.

export interface PostedArm {
  id: number;
  knobs: Arm['knobs'];
  sent?: { packed: PackedBuild; module: WebAssembly.Module };
}

export interface Order {
  setup: Omit<Setup, 'arm' | 'rival'> & { arm: PostedArm; rival: PostedArm | undefined };
  chunk: Chunk;
  forget: number[];
}

export type Reply = { result: ChunkResult } | { wantsWide: true } | { error: string };

const MOST_BUILDS = 4;

class Player {
  private readonly worker = new Worker(new URL('player.js', location.href), { type: 'module' });
  /** From the least recently used. */
  private readonly held = new Map<Build, { id: number; hasWide: boolean }>();
  private lastId = 0;
  /** It answers in order. */
  readonly waiting: ((reply: Reply) => void)[] = [];

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.shift()?.(data);
    this.worker.onerror = ({ message }) => this.answerAll({ error: message ?? 'it could not be loaded' });
  }

  play(setup: Setup, chunk: Chunk, withWide: boolean): Promise<Reply> {
    const forget: number[] = [];
    const post = ({ build, knobs }: Arm): PostedArm => {
      const known = this.held.get(build);
      const isKept = known !== undefined && (known.hasWide || !withWide);
      const entry = isKept ? known : { id: known?.id ?? ++this.lastId, hasWide: withWide };
      this.held.delete(build);
      this.held.set(build, entry);
      return {
        id: entry.id,
        knobs,
        sent: isKept ? undefined : { packed: packBuild(build, withWide), module: moduleOf(build) },
      };
    };
    const arms = { arm: post(setup.arm), rival: setup.rival && post(setup.rival) };
    for (const [build, { id }] of [...this.held].slice(0, -MOST_BUILDS)) {
      this.held.delete(build);
      forget.push(id);
    }
    this.worker.postMessage({ setup: { ...setup, ...arms }, chunk, forget } satisfies Order);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  end(): void {
    this.worker.terminate();
    this.answerAll({ result: { outcomes: [], ms: 0 } });
  }

  private answerAll(reply: Reply): void {
    for (const answer of this.waiting.splice(0)) answer(reply);
  }
}

/** Its workers outlive a run that leaves them idle, since the next comes with the next edit. */
export function workerPool(threads: number): ThreadPool {
  let players: Player[] = [];
  const start = (): Player[] =>
    (players = players.length > 0 ? players : Array.from({ length: threads }, () => new Player()));
  return {
    threads,
    isStarted: () => players.length > 0,
    start: async () => void start(),
    async execute(setup, chunk) {
      const player = required(start().toSorted((a, b) => a.waiting.length - b.waiting.length)[0]);
      let reply = await player.play(setup, chunk, false);
      if ('wantsWide' in reply) reply = await player.play(setup, chunk, true);
      if ('result' in reply) return reply.result;
      throw new EnvironmentError(
        `a worker died (${'error' in reply ? reply.error : 'it lacks the wide code'})`,
      );
    },
    async stop() {
      if (players.some(({ waiting }) => waiting.length > 0))
        for (const player of players.splice(0)) player.end();
    },
  };
}
