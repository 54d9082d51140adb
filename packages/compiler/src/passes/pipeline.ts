import type { Cell, Kind, Module, Routine } from '../ir/ir.ts';
import { callGraph } from './call-graph.ts';
import { propagateConstants } from './constants.ts';
import { removeDeadCode, removeDeadStores } from './dead-code.ts';
import { effectsOf, type Effects } from './effects.ts';
import { keepInRegister } from './registers.ts';
import { lowerHalts } from './halts.ts';
import { inlineCalls } from './inline.ts';
import { straightenJumps } from './jumps.ts';
import { enforceLimits } from './limits.ts';
import { lowerNumbers } from './numbers.ts';
import { inferRanges } from './ranges.ts';
import { reuseValues } from './reuse.ts';
import { releaseScratch } from './scratch.ts';
import { convertBranches } from './selects.ts';
import { clearStaleValues } from './stale-values.ts';

export interface PassOptions {
  optimise: boolean;
  /** Holds whole numbers in 32 bits. Such code gives up, rather than go wrong, if one outgrows them. */
  narrow: boolean;
}

function tidy(routine: Routine): void {
  propagateConstants(routine);
  straightenJumps(routine);
  removeDeadCode(routine);
}

/** Takes a module down to what WebAssembly can say. Gives the kind that each cell ends up with. */
export function runPasses(module: Module, { optimise, narrow }: PassOptions): (cell: Cell) => Kind {
  const everyRoutine = (pass: (routine: Routine) => void): void => callGraph(module).order.forEach(pass);
  releaseScratch(module);
  enforceLimits(module);
  if (optimise) inlineCalls(module, tidy);
  lowerHalts(module);
  const reuse = (): Effects => {
    const effects = effectsOf(callGraph(module));
    everyRoutine((routine) => reuseValues(routine, effects));
    return effects;
  };
  if (optimise) reuse();
  const kindOf = lowerNumbers(module, narrow ? inferRanges(module) : undefined);
  if (!optimise) return kindOf;
  everyRoutine((routine) => {
    removeDeadCode(routine);
    clearStaleValues(routine);
  });
  const effects = reuse();
  everyRoutine((routine) => {
    straightenJumps(routine);
    removeDeadCode(routine);
  });
  removeDeadStores(module);
  everyRoutine((routine) => {
    removeDeadCode(routine);
    convertBranches(routine);
    keepInRegister(routine, module.control.dice, effects);
    clearStaleValues(routine);
  });
  return kindOf;
}
