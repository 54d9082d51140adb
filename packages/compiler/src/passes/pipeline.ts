import type { Cell, Kind, Module, Routine } from '../ir/ir.ts';
import { spillArguments } from './arguments.ts';
import { bailOnFailure } from './bails.ts';
import { callGraph, usersOf, type CallGraph } from './call-graph.ts';
import { copyCalmRounds } from './calm-rounds.ts';
import { holdCalmTallies } from './calm-tallies.ts';
import { propagateConstants } from './constants.ts';
import { removeDeadCode, removeDeadStores } from './dead-code.ts';
import { flattenDiceBranches } from './dice-branches.ts';
import { effectsOf, type Effects } from './effects.ts';
import { lowerHalts } from './halts.ts';
import { inlineCalls } from './inline.ts';
import { askOncePerLoop } from './invariants.ts';
import { straightenJumps } from './jumps.ts';
import { enforceLimits } from './limits.ts';
import { lowerNumbers } from './numbers.ts';
import { inferRanges } from './ranges.ts';
import { keepInRegister } from './registers.ts';
import { reuseValues } from './reuse.ts';
import { releaseScratch } from './scratch.ts';
import { convertBranches } from './selects.ts';
import { takeShortcuts } from './shortcuts.ts';
import { splitLongRoutines } from './split.ts';
import { clearStaleValues } from './stale-values.ts';
import { lowerSuspensions } from './suspensions.ts';
import { leaveTrails } from './trails.ts';
import { unrollShortLoops } from './unroll.ts';
import { clearUnsetValues } from './unset-values.ts';

export interface PassOptions {
  optimise: boolean;
  /** Holds whole numbers in 32 bits. Such code gives up if one outgrows them, or a rule fails. */
  narrow: boolean;
  /** Sees the module as `lowering` left it, and then after each pass. */
  afterPass?: (name: string, module: Module) => void;
}

type Pass = (routine: Routine, effects: Effects) => void;

function overRoutines(module: Module, ...passes: Pass[]): void {
  const graph = callGraph(module);
  const effects = effectsOf(graph);
  for (const routine of graph.order) for (const pass of passes) pass(routine, effects);
}

function tidy(routine: Routine): void {
  propagateConstants(routine);
  straightenJumps(routine);
  removeDeadCode(routine);
}

export interface Passed {
  /** The kind that a cell ends up with. */
  kindOf(cell: Cell): Kind;
  graph: CallGraph;
}

/** Takes a module down to what WebAssembly can say. */
export function runPasses(module: Module, { optimise, narrow, afterPass }: PassOptions): Passed {
  const pass = <Result>(name: string, run: (module: Module) => Result): Result => {
    const result = run(module);
    afterPass?.(name, module);
    return result;
  };
  afterPass?.('lowering', module);
  // Only `split` and the optimising passes change who calls whom.
  let graph = callGraph(module);
  pass('scratch', () => releaseScratch(module, graph));
  pass('limits', () => enforceLimits(module, graph, narrow));
  if (!module.comparesStops) pass('trails', () => leaveTrails(module, graph, narrow));
  if (narrow) pass('bails', () => module.routines.forEach(bailOnFailure));
  if (optimise) pass('inline', () => inlineCalls(module, tidy));
  if (optimise) graph = callGraph(module);
  pass('halts', () => lowerHalts(module, graph));
  if (module.comparesStops) pass('unset-values', () => overRoutines(module, clearUnsetValues));
  if (module.spills) pass('suspensions', lowerSuspensions);
  pass('arguments', () => spillArguments(module, graph));
  if (pass('split', () => splitLongRoutines(module, graph))) graph = callGraph(module);
  // Code that suspends has its spills by now, and can be given no more variables to keep.
  if (optimise && !module.spills) {
    const askOnce: Pass = (routine, effects) => askOncePerLoop(routine, effects, module.control.steps);
    if (narrow) pass('invariants', () => overRoutines(module, askOnce));
    pass('unroll', unrollShortLoops);
  }
  if (optimise) pass('reuse', () => overRoutines(module, reuseValues));
  if (optimise) graph = callGraph(module);
  const kindOf = pass('numbers', () => lowerNumbers(graph, narrow ? inferRanges(module) : undefined));
  if (!optimise) return { kindOf, graph };
  // Whole numbers have lost their slack and gained checks, so there is more to reuse.
  pass('reuse-again', () =>
    overRoutines(
      module,
      removeDeadCode,
      convertBranches,
      (routine) => copyCalmRounds(routine, module.control.dice),
      clearStaleValues,
      reuseValues,
      straightenJumps,
      removeDeadCode,
    ),
  );
  pass('dice-branches', () =>
    overRoutines(module, (routine, effects) => {
      if (flattenDiceBranches(routine, module.control.dice)) reuseValues(routine, effects);
    }),
  );
  pass('dead-stores', removeDeadStores);
  const users = usersOf(callGraph(module), module.control.dice);
  const keepDice: Pass = (routine) => keepInRegister(routine, module.control.dice, users);
  pass('registers', () =>
    overRoutines(
      module,
      removeDeadCode,
      convertBranches,
      keepDice,
      takeShortcuts,
      clearStaleValues,
      holdCalmTallies,
    ),
  );
  return { kindOf, graph: callGraph(module) };
}
