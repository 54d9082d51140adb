import { Builder } from '../ir/builder.ts';
import type { Cell, Module, Routine, Step } from '../ir/ir.ts';
import { rewrite } from '../ir/walk.ts';
import { looseCell } from '../layout/cells.ts';
import { routinesReaching, type CallGraph } from './call-graph.ts';

/**
 * Has each call that can lead to an endless loop note where it was made, so that the failure can list them.
 * Narrow code lists no failures, but shares its sites and addresses with the wide code.
 */
export function leaveTrails(module: Module, graph: CallGraph, isNarrow: boolean): void {
  const leading = routinesReaching(graph, (step) => step.do === 'loop' && step.isSuspect === true);
  const start = module.end;
  const callers = new Map<Routine, Cell>(
    [...leading].map((each) => [each, looseCell('i32', module.allocate(4), true)]),
  );
  module.trails = { start, end: module.end };
  const b = new Builder();
  for (const [routine, own] of callers) {
    const calledFrom = routine.exported ? undefined : own.offset;
    const declaration = module.sites[routine.sites?.steps ?? -1]?.span;
    routine.body = rewrite(routine.body, (step): Step | Step[] => {
      const site = step.do === 'loop' ? module.sites[step.site ?? -1] : undefined;
      if (site) site.calledFrom = calledFrom;
      const caller = step.do === 'call' && callers.get(step.routine);
      if (!caller) return step;
      const trail = module.sites.push({ message: [], span: step.span ?? declaration, calledFrom }) - 1;
      if (isNarrow) return step;
      return b.gather(() => {
        const outer = graph.recursive.has(step.routine) ? b.load(caller) : undefined;
        b.store(caller, trail);
        b.emit(step);
        if (outer) b.store(caller, outer);
      });
    });
  }
}
