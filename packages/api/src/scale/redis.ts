import { availableParallelism } from 'node:os';
import {
  createRedisRunner,
  EnvironmentError as RunnerFailure,
  parseRedisUrl,
  serveRedis,
} from '@fray/runner';
import type { PortionRunner, RedisAddress } from '@fray/runner';
import { EnvironmentError, inputError } from '../errors/index.ts';

interface Listening {
  readonly signal?: AbortSignal;
  onNote(text: string): void;
}

export const defaultWaitSeconds = 15;

/** The text is never repeated, since it may hold a password. */
function addressOf(url: string): RedisAddress {
  const address = parseRedisUrl(url);
  if (address) return address;
  throw inputError(
    '--redis needs a URL such as redis://host:6379 or rediss://:password@host:6380/2',
    'in a password, write / ? # and % as %2F %3F %23 and %25',
  );
}

function rethrow(error: unknown): never {
  throw error instanceof RunnerFailure ? new EnvironmentError(error.message, { cause: error }) : error;
}

/** A runner whose battles are played by `fray worker` processes. */
export function joinFleet(
  url: string,
  waitSeconds: number,
  { signal, onNote }: Listening,
): Promise<PortionRunner> {
  return createRedisRunner({ address: addressOf(url), waitSeconds, signal, onNotice: onNote }).catch(rethrow);
}

/** Plays other processes' battles until it is interrupted or loses Redis. */
export function serveFleet(
  url: string,
  workers: number | undefined,
  { signal, onNote }: Listening,
): Promise<never> {
  const threads = workers ?? availableParallelism();
  return serveRedis({ address: addressOf(url), threads, signal, onNotice: onNote }).catch(rethrow);
}
