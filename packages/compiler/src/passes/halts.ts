import { Builder } from '../ir/builder.ts';
import type { Label, Module, Routine, Step } from '../ir/ir.ts';
import { forEachBody, someStep, withBodies } from '../ir/walk.ts';
import { routinesWhere, type CallGraph } from './call-graph.ts';

function mayHalt(steps: Step[], halting: Set<Routine>): boolean {
  let found = false;
  const walk = (body: Step[]): unknown => body.some(visit);
  const visit = (step: Step): boolean => {
    if (step.do !== 'catch') forEachBody(step, walk);
    return (found ||= step.do === 'call' ? halting.has(step.routine) : step.do === 'halt');
  };
  walk(steps);
  return found;
}

/**
 * Turns halts into jumps. One that has to leave its routine raises a flag, which callers test.
 * WebAssembly's own exceptions would cost microseconds a battle.
 */
export function lowerHalts(module: Module, graph: CallGraph): void {
  const halting = routinesWhere(graph, (routine, found) => mayHalt(routine.body, found));
  const { halted } = module.control;
  const b = new Builder();

  const lower = (steps: Step[], exit: Label, caught: boolean): Step[] =>
    b.gather(() => {
      for (const step of steps) {
        if (step.do === 'catch') {
          const label = {};
          b.emit({ do: 'block', label, body: lower(step.body, label, true) });
        } else if (step.do === 'halt') {
          if (!caught) b.store(halted, 1);
          b.jump(exit);
        } else {
          b.emit(withBodies(step, (body) => lower(body, exit, caught)));
          if (step.do !== 'call' || !halting.has(step.routine)) continue;
          b.seldom(b.load(halted), () => {
            if (caught) b.store(halted, 0);
            b.jump(exit);
          });
        }
      }
    });

  for (const routine of graph.order) {
    if (!halting.has(routine) && !someStep(routine.body, (step) => step.do === 'catch')) continue;
    const label = {};
    routine.body = [{ do: 'block', label, body: lower(routine.body, label, routine.exported !== undefined) }];
  }
}
