import { serialize } from 'node:v8';
import type { Build } from '@fray/abi';
import { moduleOf, type Arm, type Chunk, type Setup } from '@fray/runner';
import { packBuild } from '@fray/runner';

/** Any thread may get any chunk, so each carries its build: in shared memory, which costs nothing to post. */
interface PostedBuild {
  id: number;
  bytes: Uint8Array;
  module: WebAssembly.Module;
  /** The wide code takes as long to compile as the main code, and few runs need it. */
  hasWide: boolean;
}

/** A thread's answer to a chunk that it cannot play without the wide code. */
export const WIDE_WANTED = 'wide wanted';

export interface PostedArm extends PostedBuild {
  knobs: Arm['knobs'];
}

export interface PostedChunk {
  setup: Omit<Setup, 'arm' | 'rival'> & { arm: PostedArm; rival: PostedArm | undefined };
  chunk: Chunk;
}

const posted = new WeakMap<Build, PostedBuild>();
let lastId = 0;

function postedArm({ build, knobs }: Arm, hasWide: boolean): PostedArm {
  let entry = posted.get(build);
  if (!entry || (hasWide && !entry.hasWide)) {
    const serialised = serialize(packBuild(build, hasWide));
    const bytes = new Uint8Array(new SharedArrayBuffer(serialised.length));
    bytes.set(serialised);
    entry = { id: ++lastId, bytes, module: moduleOf(build), hasWide };
    posted.set(build, entry);
  }
  return { ...entry, knobs };
}

/** Once a build has been posted with its wide code, it always is. */
export function postedChunk(setup: Setup, chunk: Chunk, withWide: boolean): PostedChunk {
  const { arm, rival } = setup;
  return {
    setup: { ...setup, arm: postedArm(arm, withWide), rival: rival && postedArm(rival, withWide) },
    chunk,
  };
}
