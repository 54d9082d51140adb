import type { Routine, Step, Value, Variable } from '../ir/ir.ts';
import { known } from '../ir/values.ts';
import { append, neverEnds, reassigned, substitute, withBodies, withValues } from '../ir/walk.ts';

/** Carries constants and copies to where they are read, and drops the branches that this decides. */
export function propagateConstants(routine: Routine): void {
  const changing = reassigned(routine.body);
  const aliases = new Map<Variable, Value>();
  const resolve = (value: Value): Value => substitute(value, (variable) => aliases.get(variable));
  const isSettled = (value: Value): boolean =>
    value.op === 'get' ? !changing.has(value.variable) : !('args' in value);

  const simplify = (original: Step): Step | Step[] => {
    const step = withValues(original, resolve);
    if (step.do === 'set' && !changing.has(step.variable) && isSettled(step.value))
      aliases.set(step.variable, step.value);
    if (step.do === 'if' && known(step.condition) !== undefined) {
      return walk(known(step.condition) ? step.then : step.otherwise);
    }
    if (step.do === 'bail' && known(step.condition) === 0) return [];
    const chosen = step.do === 'switch' ? known(step.value) : undefined;
    if (step.do === 'switch' && chosen !== undefined) {
      return walk(step.cases.find((each) => each.values.includes(chosen))?.body ?? step.otherwise);
    }
    return withBodies(step, walk);
  };

  const walk = (steps: Step[]): Step[] => {
    const kept: Step[] = [];
    for (const step of steps) {
      append(kept, simplify(step));
      if (neverEnds(kept)) break;
    }
    return kept;
  };

  routine.body = walk(routine.body);
}
