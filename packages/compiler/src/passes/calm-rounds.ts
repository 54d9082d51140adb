import { copyOf, privateAssignments } from '../ir/copy.ts';
import type { Cell, Loop, Routine, Step } from '../ir/ir.ts';
import { bodiesOf, sizeOf, someStep, withBodies } from '../ir/walk.ts';

// In a small battle much of a round goes to asking whether anyone has fallen. So the loop of rounds gets a copy in which
// nobody has. Where something rare happens, that copy finishes the round as the general one would, and then hands over to it.

/** In steps. What is left of the round is copied for each rare thing in it. */
const LONGEST_ROUND = 400;
const MOST_COPIED = 1600;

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

function withCalmCopy(loop: Loop, routine: Routine, dice: Cell): Step {
  const assignments = privateAssignments(routine, loop);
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
