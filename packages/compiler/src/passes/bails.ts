import type { Routine, Step } from '../ir/ir.ts';
import { TRUE } from '../ir/values.ts';
import { rewrite } from '../ir/walk.ts';

/**
 * Narrow code leaves it to the wide code to say what went wrong. V8 moves a trap out of the way of the code around it,
 * which it does not do for a call, and nothing need be kept for a message.
 */
export function bailOnFailure(routine: Routine): void {
  routine.body = rewrite(routine.body, (step): Step => {
    if (step.do === 'fail') return { do: 'bail', condition: TRUE };
    if (step.do !== 'if' || step.otherwise.length > 0) return step;
    const last = step.then.at(-1);
    return last?.do === 'bail' && last.condition === TRUE && step.then.every(isBare)
      ? { do: 'bail', condition: step.condition }
      : step;
  });
}

function isBare(step: Step): boolean {
  return step.do === 'set' || step.do === 'load' || step.do === 'bail';
}
