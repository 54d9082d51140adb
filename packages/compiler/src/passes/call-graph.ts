import type { Cell, Module, Routine, Step } from '../ir/ir.ts';
import { forEachStep, someStep } from '../ir/walk.ts';

export interface CallGraph {
  /** Every routine that an export can reach, callees before their callers. */
  order: Routine[];
  recursive: Set<Routine>;
  /** How many calls name each routine. */
  calls: Map<Routine, number>;
  callees: Map<Routine, Routine[]>;
}

interface Visit {
  index: number;
  lowest: number;
  open: boolean;
}

function calleesOf(routine: Routine): Routine[] {
  const callees: Routine[] = [];
  forEachStep(routine.body, (step) => step.do === 'call' && callees.push(step.routine));
  return callees;
}

/** Tarjan's algorithm, with a stack of its own because a chain of calls can be as long as the file. */
export function callGraph(module: Module): CallGraph {
  const graph: CallGraph = { order: [], recursive: new Set(), calls: new Map(), callees: new Map() };
  const visits = new Map<Routine, Visit>();
  const open: Routine[] = [];
  const enter = (routine: Routine): { visit: Visit; callees: Routine[]; depth: number } => {
    const visit = { index: visits.size, lowest: visits.size, open: true };
    visits.set(routine, visit);
    const callees = calleesOf(routine);
    graph.callees.set(routine, [...callees]);
    for (const callee of callees) graph.calls.set(callee, (graph.calls.get(callee) ?? 0) + 1);
    if (callees.includes(routine)) graph.recursive.add(routine);
    return { visit, callees, depth: open.push(routine) - 1 };
  };
  for (const root of module.routines) {
    if (!root.exported || visits.has(root)) continue;
    const path = [enter(root)];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const callee = top.callees.pop();
      if (callee) {
        const seen = visits.get(callee);
        if (!seen) path.push(enter(callee));
        else if (seen.open) top.visit.lowest = Math.min(top.visit.lowest, seen.index);
        continue;
      }
      path.pop();
      const caller = path.at(-1)?.visit;
      if (caller) caller.lowest = Math.min(caller.lowest, top.visit.lowest);
      if (top.visit.lowest !== top.visit.index) continue;
      const cycle = open.splice(top.depth);
      for (const member of cycle) {
        visits.set(member, { ...top.visit, open: false });
        graph.order.push(member);
        if (cycle.length > 1) graph.recursive.add(member);
      }
    }
  }
  return graph;
}

/** The routines of which something is true, where it may depend on the same being true of their callees. */
export function routinesWhere(
  graph: CallGraph,
  holds: (routine: Routine, found: Set<Routine>) => boolean,
): Set<Routine> {
  const found = new Set<Routine>();
  for (let before = -1; before !== found.size;) {
    before = found.size;
    for (const routine of graph.order) if (!found.has(routine) && holds(routine, found)) found.add(routine);
    if (graph.recursive.size === 0) break;
  }
  return found;
}

/** The routines that can come to such a step, themselves or through calls. */
export function routinesReaching(graph: CallGraph, isWanted: (step: Step) => boolean): Set<Routine> {
  const searched = new Set<Routine>();
  return routinesWhere(
    graph,
    (routine, found) =>
      graph.callees.get(routine)?.some((callee) => found.has(callee)) ||
      (searched.size < searched.add(routine).size && someStep(routine.body, isWanted)),
  );
}

/** Those that can load or store a cell. */
export function usersOf(graph: CallGraph, cell: Cell): Set<Routine> {
  return routinesReaching(graph, (step) => 'cell' in step && step.cell === cell);
}
