import type { Cell, Module, Routine, Step, Variable } from '../ir/ir.ts';
import { assignedBy, bodiesOf, forEachReadBy, forEachStep, rewrite } from '../ir/walk.ts';
import { callGraph } from './call-graph.ts';

function liveVariables(routine: Routine): Set<Variable> {
  const definitions = new Map<Variable, Step[]>();
  const live = new Set<Variable>(routine.result ? [routine.result] : []);
  const need = (step: Step): void => {
    forEachReadBy(step, (variable) => live.add(variable));
  };
  forEachStep(routine.body, (step) => {
    if (step.do !== 'set' && step.do !== 'load') return need(step);
    const others = definitions.get(step.variable);
    if (others) others.push(step);
    else definitions.set(step.variable, [step]);
  });
  for (const variable of live) definitions.get(variable)?.forEach(need);
  return live;
}

/** Removes values that nothing reads, and branches with nothing in them. */
export function removeDeadCode(routine: Routine): void {
  const live = liveVariables(routine);
  routine.body = rewrite(routine.body, (step) => {
    const variable = assignedBy(step);
    if (variable && !live.has(variable) && step.do !== 'call') return [];
    const bodies = bodiesOf(step);
    return bodies.length > 0 && bodies.every((body) => body.length === 0) ? [] : step;
  });
}

/** Removes stores to the cells that nothing ever loads: bookkeeping that this game has no use for. */
export function removeDeadStores(module: Module): void {
  const { order } = callGraph(module);
  const loaded = new Set<Cell>();
  for (const routine of order)
    forEachStep(routine.body, (step) => step.do === 'load' && loaded.add(step.cell));
  for (const routine of order) {
    routine.body = rewrite(routine.body, (step) =>
      step.do === 'store' && !step.cell.visible && !loaded.has(step.cell) ? [] : step,
    );
  }
}
