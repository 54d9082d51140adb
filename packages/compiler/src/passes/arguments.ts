import type { Cell, Module, Routine, Step } from '../ir/ir.ts';
import { ZERO } from '../ir/values.ts';
import { rewrite } from '../ir/walk.ts';
import { looseCell } from '../layout/cells.ts';
import type { CallGraph } from './call-graph.ts';

/** WebAssembly allows 1,000 parameters. */
const MOST_PARAMETERS = 200;

/** Passes the arguments that a call has no room for through memory, where the callee reads them first thing. */
export function spillArguments(module: Module, { order }: CallGraph): void {
  const spilled = new Map<Routine, Cell[]>();
  for (const routine of order.filter(({ parameters }) => parameters.length > MOST_PARAMETERS)) {
    const loads = routine.parameters.splice(MOST_PARAMETERS).map((variable) => ({
      do: 'load' as const,
      variable,
      cell: looseCell(variable.kind, module.allocate(8)),
      base: ZERO,
    }));
    routine.body = [...loads, ...routine.body];
    spilled.set(
      routine,
      loads.map(({ cell }) => cell),
    );
  }
  if (spilled.size === 0) return;
  for (const routine of order) {
    routine.body = rewrite(routine.body, (step) => {
      const cells = step.do === 'call' && spilled.get(step.routine);
      if (!cells) return step;
      const stores = step.args
        .slice(MOST_PARAMETERS)
        .flatMap((value, at): Step[] =>
          cells[at] ? [{ do: 'store', cell: cells[at], base: ZERO, value }] : [],
        );
      return [...stores, { ...step, args: step.args.slice(0, MOST_PARAMETERS) }];
    });
  }
}
