import type { Label, Routine, Step } from '../ir/ir.ts';
import { forEachStep, rewrite, withBodies } from '../ir/walk.ts';

/** A longer tail stays where it is, or a run of early exits would nest without end. */
const NESTED_TAIL = 12;

function endsInJump(steps: Step[], label: Label): boolean {
  const last = steps.at(-1);
  return last?.do === 'jump' && last.label === label;
}

/** Drops the jumps to a block's end that would get there anyway, making `if … leave; rest` an if-else. */
function dropFinalJumps(steps: Step[], label: Label): Step[] {
  const from = Math.max(0, steps.length - NESTED_TAIL);
  for (const [offset, step] of steps.slice(from, -1).entries()) {
    if (step.do !== 'if' || !endsInJump(step.then, label)) continue;
    const at = from + offset;
    const merged = { ...step, otherwise: [...step.otherwise, ...steps.slice(at + 1)] };
    return [...steps.slice(0, at), withBodies(merged, (body) => dropFinalJumps(body, label))];
  }
  const last = steps.at(-1);
  if (endsInJump(steps, label)) return steps.slice(0, -1);
  if (last?.do !== 'if' && last?.do !== 'switch' && last?.do !== 'block') return steps;
  return [...steps.slice(0, -1), withBodies(last, (body) => dropFinalJumps(body, label))];
}

/** Removes needless jumps, then the blocks and loops that nothing jumps to. */
export function straightenJumps(routine: Routine): void {
  const body = rewrite(routine.body, (step) =>
    step.do === 'block' ? { ...step, body: dropFinalJumps(step.body, step.label) } : step,
  );
  const targets = new Set<Label>();
  forEachStep(body, (step) => step.do === 'jump' && targets.add(step.label));
  routine.body = rewrite(body, (step) =>
    (step.do === 'block' || step.do === 'loop') && !targets.has(step.label) ? step.body : step,
  );
}
