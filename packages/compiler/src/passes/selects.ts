import { Builder } from '../ir/builder.ts';
import type { Routine, Step, Value, Variable } from '../ir/ir.ts';
import { get, known, select } from '../ir/values.ts';
import { reassigned, rewrite, substitute } from '../ir/walk.ts';

/** About what a mispredicted branch costs, in simple operations. */
const BUDGET = 14;
/** Too slow to run for nothing, and a whole division by zero would trap. */
const NEVER_ANYWAY = new Set<Value['op']>(['div', 'mod', 'sqrt', 'rem', 'remUnsigned']);

export function costOf(value: Value): number {
  if (!('args' in value)) return 0;
  return value.args.reduce((sum, arg) => sum + costOf(arg), NEVER_ANYWAY.has(value.op) ? Infinity : 1);
}

function costOfRunningAnyway(step: Step): number {
  if (step.do === 'set') return costOf(step.value);
  // An address that is not known may be made from `none`. A guard on it would make the load wait for the condition.
  return step.do === 'load' && known(step.base) !== undefined ? 1 : Infinity;
}

/** Turns a short branch without effects into straight code. Dice make such branches unpredictable. */
export function convertBranches(routine: Routine): void {
  const changing = reassigned(routine.body);
  const b = new Builder();

  /** Runs one side into new variables, and gives what it would have left in the old ones. */
  const speculate = (steps: Step[]): Map<Variable, Value> => {
    const outcome = new Map<Variable, Value>();
    const current = (value: Value): Value => substitute(value, (variable) => outcome.get(variable));
    for (const step of steps) {
      if (step.do !== 'set' && step.do !== 'load') continue;
      const variable = changing.has(step.variable) ? { kind: step.variable.kind } : step.variable;
      if (step.do === 'set') b.emit({ ...step, variable, value: current(step.value) });
      else b.emit({ ...step, variable });
      if (variable !== step.variable) outcome.set(step.variable, get(variable));
    }
    return outcome;
  };

  routine.body = rewrite(routine.body, (step) => {
    if (step.do !== 'if' || step.mostly !== undefined) return step;
    const cost = [...step.then, ...step.otherwise].reduce((sum, each) => sum + costOfRunningAnyway(each), 0);
    if (cost > BUDGET) return step;
    return b.gather(() => {
      const condition = get(b.variable(step.condition));
      const [then, otherwise] = [speculate(step.then), speculate(step.otherwise)];
      for (const variable of new Set([...then.keys(), ...otherwise.keys()])) {
        b.set(
          variable,
          select(condition, then.get(variable) ?? get(variable), otherwise.get(variable) ?? get(variable)),
        );
      }
    });
  });
}
