import { deserialize } from 'node:v8';
import type { Build } from '@fray/compiler';
import type { PostedArm, PostedTask } from './executors/posted-task.ts';
import type { Arm } from './job.ts';
import { playTask } from './tasks/play-task.ts';
import { adoptModule } from './tasks/players.ts';
import type { TaskResult } from './tasks/task.ts';

const MOST_BUILDS = 4;
/** From the least recently used. */
const builds = new Map<number, Build>();

function armOf({ id, bytes, module, knobs }: PostedArm): Arm {
  const build = builds.get(id) ?? (deserialize(Uint8Array.from(bytes)) as Build);
  adoptModule(build, module);
  builds.delete(id);
  builds.set(id, build);
  for (const oldest of [...builds.keys()].slice(0, -MOST_BUILDS)) builds.delete(oldest);
  return { build, knobs };
}

/** What each thread of the pool runs. */
export default function work({ setup, task }: PostedTask): TaskResult {
  const playing = playTask(
    { ...setup, arm: armOf(setup.arm), rival: setup.rival && armOf(setup.rival) },
    task,
  );
  for (;;) {
    const step = playing.next();
    if (step.done) return step.value;
  }
}
