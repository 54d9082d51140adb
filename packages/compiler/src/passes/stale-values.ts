import type { Routine, Step, Variable } from '../ir/ir.ts';
import { constant } from '../ir/values.ts';
import { assignedBy, bodiesOf, forEachReadBy, reassigned, withBodies } from '../ir/walk.ts';

/**
 * Zeroes, just before a branch, each variable that is set inside it and read after it. What such a variable holds
 * when the branch is skipped means nothing, but V8 would keep the last round's value for it in a register.
 */
export function clearStaleValues(routine: Routine): void {
  const changing = reassigned(routine.body);
  /** The steps that the walk is inside, outermost first, each with the body that it is in. */
  const open: { step: Step; body: Step[] }[] = [];
  const setWithin = new Map<Variable, typeof open>();
  const cleared = new Map<Step, Set<Variable>>();

  const read = (variable: Variable): void => {
    const around = setWithin.get(variable) ?? [];
    const left = around.findIndex(({ step, body }, at) => open[at]?.step !== step || open[at].body !== body);
    const skippable = left < 0 ? undefined : around[left]?.step;
    if (skippable) cleared.set(skippable, (cleared.get(skippable) ?? new Set<Variable>()).add(variable));
  };
  const walk = (steps: Step[]): void => {
    for (const step of steps) {
      forEachReadBy(step, read);
      const variable = assignedBy(step);
      if (variable && !changing.has(variable)) setWithin.set(variable, open.slice());
      for (const body of bodiesOf(step)) {
        open.push({ step, body });
        walk(body);
        open.pop();
      }
    }
  };
  walk(routine.body);

  const clear = (variable: Variable): Step => ({ do: 'set', variable, value: constant(variable.kind, 0) });
  const insert = (steps: Step[]): Step[] =>
    steps.flatMap((step) => [...[...(cleared.get(step) ?? [])].map(clear), withBodies(step, insert)]);
  if (cleared.size > 0) routine.body = insert(routine.body);
}
