import type { Cell, Label, Routine, Step, Value, Variable } from '../ir/ir.ts';
import { get } from '../ir/values.ts';
import { append, reassigned, withBodies } from '../ir/walk.ts';
import type { Effects } from './effects.ts';

/** A base that is the same wherever it is written: a constant, or a variable assigned once. */
type Base = number | Variable;

interface Fact {
  cell: Cell;
  base: Base;
  value: Value;
}

/** Undefined where control cannot be. */
type Known = Fact[] | undefined;

/** More than this would only crowd the registers. */
const REMEMBERED = 48;

function meet(a: Known, b: Known): Known {
  return a && b ? a.filter((fact) => b.includes(fact)) : (a ?? b);
}

/** Replaces a load with the value that was last stored there or loaded from there, which V8 does not do itself. */
export function forwardLoads(routine: Routine, effects: Effects): void {
  const changing = reassigned(routine.body);
  const atLabels = new Map<Label, Known>();
  let known: Known = [];

  const baseOf = (cell: Cell, base: Value): Base | undefined => {
    if (!cell.safe) return undefined;
    if (base.op === 'const') return base.value;
    return base.op === 'get' && !changing.has(base.variable) ? base.variable : undefined;
  };
  const remember = (fact: Fact): void => void (known = known && [...known.slice(-REMEMBERED), fact]);
  const forget = (steps: Step[]): void => {
    const mayChange = effects.of(steps);
    known = known?.filter(({ cell }) => !mayChange(cell));
  };

  const store = (step: Step & { do: 'store' }): Step[] => {
    const { cell, value } = step;
    const base = baseOf(cell, step.base);
    const isElsewhere = (other: Base): boolean =>
      typeof base === 'number' && typeof other === 'number' && base !== other;
    known = known?.filter((fact) => fact.cell !== cell || isElsewhere(fact.base));
    if (base === undefined) return [step];
    const variable = { kind: value.kind };
    remember({ cell, base, value: get(variable) });
    return [
      { do: 'set', variable, value },
      { ...step, value: get(variable) },
    ];
  };

  const load = (step: Step & { do: 'load' }): Step => {
    const { cell, variable } = step;
    const base = baseOf(cell, step.base);
    const fact = known?.find((each) => each.cell === cell && each.base === base);
    if (fact) return { do: 'set', variable, value: fact.value };
    if (base !== undefined && !changing.has(variable)) remember({ cell, base, value: get(variable) });
    return step;
  };

  const branches = (step: Step): Step => {
    const before = known;
    let after: Known;
    const walked = withBodies(step, (body) => {
      known = before;
      const steps = walk(body);
      after = meet(after, known);
      return steps;
    });
    known = after;
    return walked;
  };

  const visit = (step: Step): Step | Step[] => {
    switch (step.do) {
      case 'store':
        return store(step);
      case 'load':
        return load(step);
      case 'if':
      case 'switch':
        return branches(step);
      case 'block': {
        const block = withBodies(step, walk);
        known = meet(known, atLabels.get(step.label));
        return block;
      }
      case 'loop':
        forget(step.body);
        return withBodies(step, walk);
      case 'jump':
        atLabels.set(step.label, meet(atLabels.get(step.label), known));
        known = undefined;
        return step;
      case 'fail':
        known = undefined;
        return step;
      case 'set':
        return step;
      default:
        forget([step]);
        return step;
    }
  };

  const walk = (steps: Step[]): Step[] => {
    const walked: Step[] = [];
    for (const step of steps) append(walked, visit(step));
    return walked;
  };

  routine.body = walk(routine.body);
}
