import { Builder } from '../ir/builder.ts';
import { known } from '../ir/fold.ts';
import type { Loop, Module, Step, Variable } from '../ir/ir.ts';
import { get, max } from '../ir/values.ts';
import { forEachStep, rewrite, someStep } from '../ir/walk.ts';
import { routinesReaching, type CallGraph } from './call-graph.ts';

/** Those of the lists that may grow in the loop, and are declared outside it. */
function floorsRaisedIn({ body }: Loop): Variable[] {
  const [raised, declared] = [new Set<Variable>(), new Set<Variable>()];
  forEachStep(body, (step) => {
    if (step.do === 'set' && step.variable.isScratchFloor)
      (known(step.value) === 0 ? declared : raised).add(step.variable);
  });
  return [...raised].filter((floor) => !declared.has(floor));
}

/** Makes each pass of a loop give back what the last one put on the scratch stack, if it put anything. */
export function releaseScratch(module: Module, graph: CallGraph): void {
  const { scratch } = module.control;
  const isAllocation = (step: Step): boolean => step.do === 'store' && step.cell === scratch;
  const allocating = routinesReaching(graph, isAllocation);
  const allocates = (step: Step): boolean =>
    step.do === 'call' ? allocating.has(step.routine) : isAllocation(step);
  const b = new Builder();
  for (const routine of allocating) {
    routine.body = rewrite(routine.body, (step) => {
      if (step.do !== 'loop' || !step.releases || !someStep(step.body, allocates)) return step;
      return b.gather(() => {
        const mark = b.load(scratch);
        b.emit({
          ...step,
          body: [
            ...b.gather(() => b.store(scratch, floorsRaisedIn(step).map(get).reduce(max, mark))),
            ...step.body,
          ],
        });
      });
    });
  }
}
