// What each worker of the pool runs. It has the engine, and no compiler.
import type { Build } from '@fray/abi';
import { adoptModule, messageOf, playChunk, unpackBuild, WideMissing, type Arm } from '@fray/runner';
import type { Order, PostedArm, Reply } from './pool.ts';

const builds = new Map<number, Build>();

function armOf({ id, knobs, sent }: PostedArm): Arm {
  const build = sent ? unpackBuild(sent.packed) : (builds.get(id) as Build);
  if (sent) adoptModule(build, sent.module);
  builds.set(id, build);
  return { build, knobs };
}

function play({ setup, chunk }: Order): Reply {
  try {
    const playing = playChunk(
      { ...setup, arm: armOf(setup.arm), rival: setup.rival && armOf(setup.rival) },
      chunk,
    );
    for (;;) {
      const step = playing.next();
      if (step.done) return { result: step.value };
    }
  } catch (error) {
    return error instanceof WideMissing ? { wantsWide: true } : { error: messageOf(error) };
  }
}

addEventListener('message', ({ data: order }: MessageEvent<Order>) => {
  for (const id of order.forget) builds.delete(id);
  postMessage(play(order));
});
