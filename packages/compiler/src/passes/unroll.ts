import { copyOf, privateAssignments } from '../ir/copy.ts';
import type { Loop, Module, Routine, Step } from '../ir/ir.ts';
import { sizeOf, withBodies } from '../ir/walk.ts';
import { callGraph } from './call-graph.ts';

const MOST_PASSES = 16;
/** In steps. */
const ONE_LOOP = 700;
const ONE_ROUTINE = 1500;
const WHOLE_MODULE = 8000;

/** The last copy only leaves. */
function copiesOf(loop: Loop, passes: number, routine: Routine): Step[] {
  const own = privateAssignments(routine, loop);
  return Array.from({ length: passes + 1 }, () => {
    const label = {};
    return { do: 'block', label, body: copyOf(loop.body, own, new Map([[loop.label, label]])) };
  });
}

/**
 * Writes out the loops that go round a few times, as over directions or a short table. Each pass then knows its
 * element, and has branches of its own for the processor to predict.
 */
export function unrollShortLoops(module: Module): void {
  let added = 0;
  for (const routine of callGraph(module).order) {
    const most = Math.min(added + ONE_ROUTINE, WHOLE_MODULE);
    const visit = (steps: Step[]): Step[] =>
      steps.flatMap((step) => {
        if (step.do !== 'loop' || !step.passes || step.passes > MOST_PASSES) return withBodies(step, visit);
        const size = step.passes * sizeOf(step.body);
        if (size > ONE_LOOP || added + size > most) return withBodies(step, visit);
        added += size;
        return copiesOf(step, step.passes, routine);
      });
    routine.body = visit(routine.body);
  }
}
