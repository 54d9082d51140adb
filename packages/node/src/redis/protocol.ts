import { deserialize, serialize } from 'node:v8';
import type { Arm, Chunk, ChunkResult, Setup } from '@fray/runner';
import { packBuild, unpackBuild, type PackedBuild } from '@fray/runner';

/*
 * Each run has a BullMQ queue of its own, which it announces over publish/subscribe. So idle workers hold no
 * keys, and those of another version never see a chunk. The two messages below are how versions recognise
 * each other: fields may be added to them, but never changed.
 */

/** From a run to all workers, once a beat. */
export interface Announcement {
  run: string;
  version: string;
  beatMs: number;
  ended: boolean;
}

/** From a worker to a run, once a beat. */
export interface Greeting {
  worker: string;
  version: string;
  threads: number;
  leaving: boolean;
}

/** The data of a BullMQ job. */
export interface Order {
  id: number;
  setup: number;
  chunk: Chunk;
}

export type Delivery = { id: number } & ({ result: ChunkResult } | { error: string });

export const BEAT_MS = 500;
/** A worker that is silent for so many beats is gone, and its chunks go to the others. */
export const BEATS_OF_SILENCE = 10;
export const PREFIX = 'fray';

/** Channels, unlike keys, are shared by all of a server's databases. */
export function announcementsChannel(database: number): string {
  return `${PREFIX}:announcements:${database}`;
}

export function greetingsChannel(run: string): string {
  return `${PREFIX}:greetings:${run}`;
}

/** BullMQ's keys for the run's queue start in the same way. */
export function keyOf(run: string, name: 'deliveries' | 'probe' | `setup-${number}` | '*'): string {
  return `${PREFIX}:${run}:${name}`;
}

/** Undefined for a key that only happens to start like ours. */
export function runOfKey(key: string): string | undefined {
  const [prefix, run = '', name] = key.split(':');
  return prefix === PREFIX && name && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(run) ? run : undefined;
}

function parseLike<Message extends object>(text: string, model: Message): Message | undefined {
  try {
    const message = JSON.parse(text) as Message;
    const fields = Object.keys(model) as (keyof Message)[];
    return fields.every((field) => typeof message[field] === typeof model[field]) ? message : undefined;
  } catch {
    return undefined;
  }
}

export function parseAnnouncement(text: string): Announcement | undefined {
  const announcement = parseLike<Announcement>(text, { run: '', version: '', beatMs: 0, ended: false });
  // The run's name goes into a pattern of keys to delete.
  return announcement && /^[\w-]+$/.test(announcement.run) ? announcement : undefined;
}

export function parseGreeting(text: string): Greeting | undefined {
  return parseLike<Greeting>(text, { worker: '', version: '', threads: 0, leaving: false });
}

type PackedArm = Omit<Arm, 'build'> & { build: PackedBuild };
type PackedSetup = Omit<Setup, 'arm' | 'rival'> & { arm: PackedArm; rival: PackedArm | undefined };

/** Workers cannot come back for the wide code, so it always goes along. */
export function writeSetup({ arm, rival, ...rest }: Setup): Buffer {
  const pack = ({ build, knobs }: Arm): PackedArm => ({ build: packBuild(build, true), knobs });
  return serialize({ ...rest, arm: pack(arm), rival: rival && pack(rival) } satisfies PackedSetup);
}

export function readSetup(bytes: Buffer): Setup {
  const { arm, rival, ...rest } = deserialize(bytes) as PackedSetup;
  const unpack = ({ build, knobs }: PackedArm): Arm => ({ build: unpackBuild(build), knobs });
  return { ...rest, arm: unpack(arm), rival: rival && unpack(rival) };
}
