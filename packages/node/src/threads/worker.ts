import { deserialize } from 'node:v8';
import type { Build } from '@fray/abi';
import { adoptModule, playChunk, type Arm, type ChunkResult } from '@fray/runner';
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { unpackBuild, WideMissing, type PackedBuild } from '@fray/runner';
import { WIDE_WANTED, type PostedArm, type PostedChunk } from './posted-chunk.ts';

const MOST_BUILDS = 4;
/** From the least recently used. */
const builds = new Map<number, Build>();

function armOf(posted: PostedArm): Arm {
  const { id, bytes, module, knobs } = posted;
  const build = builds.get(id) ?? unpackBuild(deserialize(Uint8Array.from(bytes)) as PackedBuild);
  adoptModule(build, module);
  builds.delete(id);
  builds.set(id, build);
  for (const oldest of [...builds.keys()].slice(0, -MOST_BUILDS)) builds.delete(oldest);
  return { build, knobs };
}

/** Shorter columns are quicker to copy than to hand over. */
const ROWS_WORTH_MOVING = 1024;

/** Copied rows would lie in this thread until its next full collection, tens of megabytes later. */
function handedOver(result: ChunkResult): unknown {
  const buffers = result.outcomes
    .flatMap((outcome) => ('rows' in outcome && outcome.rows) || [])
    .filter(({ outcomes }) => outcomes.length >= ROWS_WORTH_MOVING)
    .flatMap(({ outcomes, rounds, measures, drawn }) => [outcomes, rounds, ...measures, ...drawn])
    .map(({ buffer }) => buffer);
  return move({ [transferableSymbol]: buffers, [valueSymbol]: result });
}

/** What each thread of the pool runs. */
export default function work({ setup, chunk }: PostedChunk): unknown {
  const playing = playChunk(
    { ...setup, arm: armOf(setup.arm), rival: setup.rival && armOf(setup.rival) },
    chunk,
  );
  try {
    for (;;) {
      const step = playing.next();
      if (step.done) return handedOver(step.value);
    }
  } catch (error) {
    if (error instanceof WideMissing) return WIDE_WANTED;
    throw error;
  }
}
