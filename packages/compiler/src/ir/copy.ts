import type { Label, Routine, Step, Variable } from './ir.ts';
import { get } from './values.ts';
import {
  assignmentsIn,
  forEachStep,
  readOutside,
  rewrite,
  substitute,
  withValues,
  type Counts,
} from './walk.ts';

/** A routine's assignments to the variables that it reads only inside one of its steps. */
export function privateAssignments(routine: Routine, part: Step): Counts {
  const isReadOutside = readOutside(routine, part);
  const assignments = assignmentsIn(routine.body);
  for (const variable of assignments.keys()) if (isReadOutside(variable)) assignments.delete(variable);
  return assignments;
}

/**
 * A copy with labels of its own, and its own variables for those of `everywhere` that nothing else assigns.
 * `labels` sends jumps out of it elsewhere.
 */
export function copyOf(steps: Step[], everywhere: Counts, labels: Map<Label, Label>): Step[] {
  const variables = new Map<Variable, Variable>();
  for (const [variable, count] of assignmentsIn(steps)) {
    if (count !== everywhere.get(variable)) continue;
    const fresh = { ...variable };
    variables.set(variable, fresh);
    everywhere.set(fresh, count);
  }
  forEachStep(steps, (step) => (step.do === 'block' || step.do === 'loop') && labels.set(step.label, {}));
  return rewrite(steps, (original) => {
    const step = withValues(original, (value) => substitute(value, (old) => get(variables.get(old) ?? old)));
    if ('label' in step) return { ...step, label: labels.get(step.label) ?? step.label };
    const fresh = 'variable' in step && step.variable && variables.get(step.variable);
    return fresh ? { ...step, variable: fresh } : step;
  });
}
