import type { Cell, Kind, Module, Routine } from '../ir/ir.ts';
import { callGraph } from './call-graph.ts';
import { propagateConstants } from './constants.ts';
import { removeDeadCode, removeDeadStores } from './dead-code.ts';
import { effectsOf } from './effects.ts';
import { forwardLoads } from './loads.ts';
import { keepInRegister } from './registers.ts';
import { lowerHalts } from './halts.ts';
import { inlineCalls } from './inline.ts';
import { straightenJumps } from './jumps.ts';
import { enforceLimits } from './limits.ts';
import { lowerNumbers } from './numbers.ts';
import { inferRanges } from './ranges.ts';
import { releaseScratch } from './scratch.ts';
import { convertBranches } from './selects.ts';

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
  if (optimise) {
    const effects = effectsOf(callGraph(module));
    everyRoutine((routine) => {
      forwardLoads(routine, effects);
      keepInRegister(routine, module.control.dice, effects);
      propagateConstants(routine);
    });
  }
  const kindOf = lowerNumbers(module, narrow ? inferRanges(module) : undefined);
  if (optimise) {
    everyRoutine(tidy);
    removeDeadStores(module);
    everyRoutine((routine) => {
      removeDeadCode(routine);
      convertBranches(routine);
    });
  }
  return kindOf;
}
