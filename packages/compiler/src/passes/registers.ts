import type { Cell, Routine, Step, Variable } from '../ir/ir.ts';
import { get, ZERO } from '../ir/values.ts';
import { forEachStep, rewrite } from '../ir/walk.ts';

/** Keeps a cell in a variable for the length of a routine. Memory has it only for the calls that use it, and at the end. */
export function keepInRegister(routine: Routine, cell: Cell, users: Set<Routine>): void {
  let stores = 0;
  forEachStep(routine.body, (step) => step.do === 'store' && step.cell === cell && stores++);
  if (stores < 2) return;
  const variable: Variable = { kind: cell.kind };
  const reload: Step = { do: 'load', variable, cell, base: ZERO };
  const flush: Step = { do: 'store', cell, base: ZERO, value: get(variable) };
  const body = rewrite(routine.body, (step): Step | Step[] => {
    if (step.do === 'load' && step.cell === cell)
      return { do: 'set', variable: step.variable, value: get(variable) };
    if (step.do === 'store' && step.cell === cell) return { do: 'set', variable, value: step.value };
    return step.do === 'call' && users.has(step.routine) ? [flush, step, reload] : step;
  });
  routine.body = [reload, ...body, flush];
}
