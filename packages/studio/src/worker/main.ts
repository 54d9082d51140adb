// What each worker of the page runs: it does the jobs that the page asks for.
import { EnvironmentError } from '@fray/engine';
import { InputError, type Problem } from '@fray/game';
import { messageOf } from '@fray/runner';
import { Desk, type Job } from './desk.ts';
import type { Snapshot } from './host.ts';
import * as battles from './jobs/battles.ts';
import * as files from './jobs/files.ts';
import * as knobs from './jobs/knobs.ts';
import * as language from './jobs/language.ts';
import * as outline from './jobs/outline.ts';
import * as questions from './jobs/questions.ts';
import * as results from './jobs/results.ts';

const jobs = { ...battles, ...files, ...knobs, ...language, ...outline, ...questions, ...results };
export type Jobs = typeof jobs;

/** A snapshot comes with a job only when the project has changed. */
export type JobRequest =
  { id: number; job: keyof Jobs; args: unknown[]; snapshot?: Snapshot } | { id: number; stop: true };
export type JobResponse = { id: number } & (
  { news: unknown } | { answer: unknown } | { problems: readonly Problem[] }
);

const going = new Map<number, AbortController>();
let desk: Desk;

function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.problems;
  const message =
    error instanceof EnvironmentError ? error.message : `Fray could not finish this: ${messageOf(error)}`;
  return [{ severity: 'error', message, text: message }];
}

addEventListener('message', async ({ data: request }: MessageEvent<JobRequest>) => {
  const { id } = request;
  if ('stop' in request) return going.get(id)?.abort();
  if (request.snapshot) desk = new Desk(request.snapshot);
  const respond = (response: JobResponse): void => postMessage(response);
  const stopper = new AbortController();
  going.set(id, stopper);
  const job: Job<unknown> = { desk, signal: stopper.signal, tell: (news) => respond({ id, news }) };
  try {
    respond({ id, answer: await Reflect.apply(jobs[request.job], undefined, [job, ...request.args]) });
  } catch (error) {
    respond({ id, problems: problemsOf(error) });
  } finally {
    going.delete(id);
  }
});
