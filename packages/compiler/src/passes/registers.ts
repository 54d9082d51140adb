import type { Cell, Routine, Step, Variable } from '../ir/ir.ts';
import { get, known, ZERO } from '../ir/values.ts';
import { forEachStep, rewrite } from '../ir/walk.ts';
import type { Effects } from './effects.ts';

/**
 * Keeps a cell in a variable for the length of a routine. Stores still go to memory too, where they hold nothing
 * up, so only a call that changes the cell costs a load.
 */
export function keepInRegister(routine: Routine, cell: Cell, effects: Effects): void {
  let loads = 0;
  forEachStep(routine.body, (step) => step.do === 'load' && step.cell === cell && loads++);
  if (loads < 2) return;
  const variable: Variable = { kind: cell.kind };
  const reload: Step = { do: 'load', variable, cell, base: ZERO };
  const body = rewrite(routine.body, (step): Step | Step[] => {
    if (step.do === 'load' && step.cell === cell && known(step.base) === 0)
      return { do: 'set', variable: step.variable, value: get(variable) };
    if (step.do === 'store' && step.cell === cell)
      return [
        { do: 'set', variable, value: step.value },
        { ...step, value: get(variable) },
      ];
    return step.do === 'call' && effects.of([step])(cell) ? [step, reload] : step;
  });
  routine.body = [reload, ...body];
}
