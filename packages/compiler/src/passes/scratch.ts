import { Builder } from '../ir/builder.ts';
import type { Module } from '../ir/ir.ts';
import { rewrite } from '../ir/walk.ts';
import { callGraph, writersOf, writes } from './call-graph.ts';

/** Makes each pass of a loop give back what the last one put on the scratch stack, if it put anything. */
export function releaseScratch(module: Module): void {
  const graph = callGraph(module);
  const { scratch } = module.control;
  const allocating = writersOf(graph, scratch);
  const b = new Builder();
  for (const routine of allocating) {
    routine.body = rewrite(routine.body, (step) => {
      if (step.do !== 'loop' || !step.releases || !writes(step.body, scratch, allocating)) return step;
      return b.gather(() => {
        const mark = b.load(scratch);
        b.emit({ ...step, body: [...b.gather(() => b.store(scratch, mark)), ...step.body] });
      });
    });
  }
}
