import type { Cell, Label, Loop, Routine, Step, Variable } from '../ir/ir.ts';
import { get } from '../ir/values.ts';
import {
  assignedBy,
  bodiesOf,
  forEachStep,
  readOutside,
  rewrite,
  sizeOf,
  someStep,
  substitute,
  withBodies,
  withValues,
} from '../ir/walk.ts';

// In a small battle much of a round goes to asking whether anyone has fallen. So the loop of rounds gets a copy in which
// nobody has. Where something rare happens, that copy finishes the round as the general one would, and then hands over to it.

/** In steps. What is left of the round is copied for each rare thing in it. */
const LONGEST_ROUND = 400;
const MOST_COPIED = 1600;

type Assignments = Map<Variable, number>;

function isRare(step: Step): step is Step & { do: 'if' } {
  return step.do === 'if' && step.mostly === false;
}

/** Whether it can change more than variables and the dice. */
function isEventful(steps: Step[], dice: Cell): boolean {
  return someStep(
    steps,
    (step) => step.do === 'call' || step.do === 'copy' || (step.do === 'store' && step.cell !== dice),
  );
}

/** Whether its common path has no loop or call, beside which the gain would be lost. */
function isStraight(steps: Step[]): boolean {
  return steps.every((step) =>
    isRare(step)
      ? isStraight(step.otherwise)
      : step.do !== 'loop' && step.do !== 'call' && bodiesOf(step).every(isStraight),
  );
}

function assignmentsIn(steps: Step[]): Assignments {
  const counts: Assignments = new Map();
  forEachStep(steps, (step) => {
    const variable = assignedBy(step);
    if (variable) counts.set(variable, (counts.get(variable) ?? 0) + 1);
  });
  return counts;
}

/** A copy with labels of its own, and its own variables for those that nothing else assigns. */
function copyOf(steps: Step[], everywhere: Assignments, labels: Map<Label, Label>): Step[] {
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

function withCalmCopy(loop: Loop, routine: Routine, dice: Cell): Step {
  const isReadOutside = readOutside(routine, loop);
  const assignments = assignmentsIn(routine.body);
  for (const variable of assignments.keys()) if (isReadOutside(variable)) assignments.delete(variable);
  const [calm, general, done] = [{}, {}, {}];
  const leave: Step = { do: 'jump', label: done };
  let copied = 0;
  /** `finish` puts steps before all that follows these in the round. */
  const leaveWhenRare = (steps: Step[], finish: (first: Step[]) => Step[]): Step[] =>
    steps.map((step, at) => {
      const finishAfter = (first: Step[]): Step[] =>
        finish([...(step.do === 'block' ? [{ ...step, body: first }] : first), ...steps.slice(at + 1)]);
      if (!isRare(step)) return withBodies(step, (body) => leaveWhenRare(body, finishAfter));
      const then = isEventful(step.then, dice)
        ? copyOf(finishAfter(step.then), assignments, new Map([[calm, general]]))
        : step.then;
      copied += sizeOf(then);
      return { ...step, then, otherwise: leaveWhenRare(step.otherwise, finishAfter) };
    });
  const round = copyOf(loop.body, assignments, new Map([[loop.label, calm]]));
  const body = leaveWhenRare(round, (first) => [...first, leave]);
  if (copied > MOST_COPIED) return loop;
  const calmRounds: Loop = { ...loop, label: calm, body, isCalm: true };
  return {
    do: 'block',
    label: done,
    body: [{ do: 'block', label: general, body: [calmRounds, leave] }, loop],
  };
}

export function copyCalmRounds(routine: Routine, dice: Cell): void {
  const visit = (steps: Step[]): Step[] =>
    steps.map((step) => {
      if (step.do !== 'loop') return withBodies(step, visit);
      const isWorthIt = step.isRounds && sizeOf(step.body) <= LONGEST_ROUND && isStraight(step.body);
      return isWorthIt ? withCalmCopy(step, routine, dice) : step;
    });
  routine.body = visit(routine.body);
}
