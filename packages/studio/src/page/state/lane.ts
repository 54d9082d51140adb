import type { Problem } from '@fray/game';
import type { Job } from '../../worker/desk.ts';
import type { Snapshot } from '../../worker/host.ts';
import type { Jobs, JobRequest, JobResponse } from '../../worker/main.ts';

type ArgumentsOf<Name extends keyof Jobs> = Jobs[Name] extends (job: never, ...rest: infer Rest) => unknown
  ? Rest
  : never;
type NewsOf<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0] extends Job<infer News> ? News : never;
export type AnswerOf<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

/** What a job reported when it failed. */
export class Failure extends Error {
  constructor(readonly problems: readonly Problem[]) {
    super(problems[0]?.message);
  }
}

export class Stopped extends Error {}

/** None for a job that was stopped. */
export function problemsIn(error: unknown): readonly Problem[] {
  if (error instanceof Stopped) return [];
  if (error instanceof Failure) return error.problems;
  const message = error instanceof Error ? error.message : String(error);
  return [{ severity: 'error', message, text: message }];
}

interface Options<News> {
  signal?: AbortSignal;
  onNews?(news: News): void;
  /** Whether an answer that comes after a stop is still wanted. */
  mayAnswerLate?: boolean;
}

interface Call extends Options<unknown> {
  request: Extract<JobRequest, { job: unknown }>;
  resolve(answer: never): void;
  reject(error: Error): void;
}

/** A job that does not heed a stop for so long is in rules that never pause, and its worker is ended. */
const PATIENCE_MS = 1500;

/** A worker that does one job at a time. */
export class Lane {
  private worker: Worker | undefined;
  private known: Snapshot | undefined;
  private going: Call | undefined;
  private readonly queue = new Set<Call>();
  private lastId = 0;

  start(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = new Worker('worker.js', { type: 'module' }));
    worker.onmessage = ({ data }: MessageEvent<JobResponse>) => this.hear(data);
    worker.onerror = ({ message }) => {
      const text = message
        ? `A worker failed: ${message}`
        : 'A worker could not be loaded. Load the page again.';
      this.restart(new Error(text));
    };
    return worker;
  }

  call<Name extends keyof Jobs>(
    snapshot: Snapshot,
    job: Name,
    args: ArgumentsOf<Name>,
    options: Options<NewsOf<Name>> = {},
  ): Promise<AnswerOf<Name>> {
    return new Promise((resolve, reject) => {
      if (options.signal?.aborted) return reject(new Stopped());
      const call: Call = { ...options, request: { id: ++this.lastId, job, args, snapshot }, resolve, reject };
      options.signal?.addEventListener('abort', () => this.stop(call), { once: true });
      this.queue.add(call);
      this.sendNext();
    });
  }

  private stop(call: Call): void {
    if (this.queue.delete(call) || !call.mayAnswerLate) call.reject(new Stopped());
    if (this.going !== call) return;
    this.worker?.postMessage({ id: call.request.id, stop: true } satisfies JobRequest);
    setTimeout(() => this.going === call && this.restart(new Stopped()), PATIENCE_MS);
  }

  private restart(error: Error): void {
    this.worker?.terminate();
    this.going?.reject(error);
    this.worker = this.known = this.going = undefined;
    this.sendNext();
  }

  private sendNext(): void {
    const [call] = this.queue;
    if (this.going || !call) return;
    this.queue.delete(call);
    this.going = call;
    const { snapshot, args } = call.request;
    const ports = args.filter((each) => each instanceof MessagePort);
    this.start().postMessage(
      { ...call.request, snapshot: snapshot === this.known ? undefined : snapshot },
      ports,
    );
    this.known = snapshot;
  }

  private hear(response: JobResponse): void {
    const call = this.going;
    if (call?.request.id !== response.id) return;
    const isStopped = call.signal?.aborted;
    if ('news' in response) return isStopped ? undefined : call.onNews?.(response.news);
    if ('answer' in response) call.resolve(response.answer as never);
    else call.reject(isStopped ? new Stopped() : new Failure(response.problems));
    this.going = undefined;
    this.sendNext();
  }
}

/** Each is a worker of its own, so that no long job holds up another kind. */
export const lanes = {
  checks: new Lane(),
  runs: new Lane(),
  knobs: new Lane(),
  battles: new Lane(),
  questions: new Lane(),
  language: new Lane(),
  parcels: new Lane(),
};
