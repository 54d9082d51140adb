import { serialize } from 'node:v8';
import type { Build } from '@fray/compiler';
import type { Arm } from '../job.ts';
import { moduleOf } from '../tasks/players.ts';
import type { Setup, Task } from '../tasks/task.ts';

/** Any thread may get any task, so each carries its build: in shared memory, which costs nothing to post. */
interface PostedBuild {
  id: number;
  bytes: Uint8Array;
  module: WebAssembly.Module;
}

export interface PostedArm extends PostedBuild {
  knobs: Arm['knobs'];
}

export interface PostedTask {
  setup: Omit<Setup, 'arm' | 'rival'> & { arm: PostedArm; rival: PostedArm | undefined };
  task: Task;
}

const posted = new WeakMap<Build, PostedBuild>();
let lastId = 0;

function postedArm({ build, knobs }: Arm): PostedArm {
  let entry = posted.get(build);
  if (!entry) {
    const serialised = serialize(build);
    const bytes = new Uint8Array(new SharedArrayBuffer(serialised.length));
    bytes.set(serialised);
    entry = { id: ++lastId, bytes, module: moduleOf(build) };
    posted.set(build, entry);
  }
  return { ...entry, knobs };
}

export function postedTask(setup: Setup, task: Task): PostedTask {
  return {
    setup: { ...setup, arm: postedArm(setup.arm), rival: setup.rival && postedArm(setup.rival) },
    task,
  };
}
