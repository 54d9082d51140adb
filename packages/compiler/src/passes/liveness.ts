import type { Label, Routine, Step, Variable } from '../ir/ir.ts';
import { assignedBy, bodiesOf, forEachReadBy } from '../ir/walk.ts';

/** For each step that is asked about, the variables that hold a value from before it which may be read after it. */
export function liveAt(routine: Routine, isAsked: (step: Step) => boolean): Map<Step, Set<Variable>> {
  const found = new Map<Step, Set<Variable>>();
  const atLabel = new Map<Label, Set<Variable>>();
  let hasGrown = true;

  const liveBefore = (steps: Step[], after: ReadonlySet<Variable>): Set<Variable> => {
    let live = new Set(after);
    for (const step of steps.toReversed()) {
      const later = live;
      if (step.do === 'jump') live = new Set(atLabel.get(step.label));
      else if (step.do === 'fail') live = new Set();
      else if (step.do === 'block') {
        atLabel.set(step.label, later);
        live = liveBefore(step.body, later);
      } else if (step.do === 'loop') {
        live = liveBefore(step.body, later);
        hasGrown ||= live.size > (atLabel.get(step.label)?.size ?? 0);
        atLabel.set(step.label, new Set(live));
      } else if (step.do === 'if' || step.do === 'switch') {
        live = new Set(bodiesOf(step).flatMap((body) => [...liveBefore(body, later)]));
      }
      const assigned = assignedBy(step);
      if (assigned) live.delete(assigned);
      if (isAsked(step)) found.set(step, new Set(live));
      forEachReadBy(step, (variable) => live.add(variable));
    }
    return live;
  };

  // What the start of a loop needs is known only after a walk through it, so each depth of loops takes one more.
  while (hasGrown) {
    hasGrown = false;
    liveBefore(routine.body, new Set(routine.result && [routine.result]));
  }
  return found;
}
