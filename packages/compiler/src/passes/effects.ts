import type { Cell, Routine, Step } from '../ir/ir.ts';
import { forEachStep } from '../ir/walk.ts';
import type { CallGraph } from './call-graph.ts';

export interface Effects {
  /** Whether these steps, with all that they call, may change a cell. The engine changes no `safe` cell. */
  of(steps: Step[]): (cell: Cell) => boolean;
}

/** Undefined for a routine that may change anything: one that copies memory, or is part of a cycle. */
type Written = Set<Cell> | undefined;

export function effectsOf(graph: CallGraph): Effects {
  const byRoutine = new Map<Routine, Written>();
  const writtenBy = (steps: Step[]): Written => {
    let cells: Written = new Set();
    forEachStep(steps, (step) => {
      if (step.do === 'store') cells?.add(step.cell);
      const more = step.do === 'call' ? byRoutine.get(step.routine) : undefined;
      if (more) for (const cell of more) cells?.add(cell);
      else if (step.do === 'call' || (step.do === 'copy' && !step.saves)) cells = undefined;
    });
    return cells;
  };
  for (const routine of graph.order) byRoutine.set(routine, writtenBy(routine.body));
  return {
    of(steps) {
      const cells = writtenBy(steps);
      return (cell) => !cells || cells.has(cell);
    },
  };
}
