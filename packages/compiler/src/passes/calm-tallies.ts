import { entryOf } from '@fray/abi';
import type { Cell, Loop, Routine, Step, Variable } from '../ir/ir.ts';
import { get, known } from '../ir/values.ts';
import { bodiesOf, labelsIn, neverEnds, rewrite, someStep, withBodies } from '../ir/walk.ts';

// A calm round of a duel spends a quarter of its instructions on loading and storing tallies, while the registers for
// floats stand empty. So the tallies are loaded before the loop and stored on each way out, with their sums in the same order.

/** As many as x86-64 has registers to spare. */
const MOST_HELD = 12;

type Access = Step & { do: 'load' | 'store' };

function isTallyAccess(step: Step): step is Access {
  return (step.do === 'load' || step.do === 'store') && step.cell.isTally === true;
}

function withTalliesHeld(loop: Loop): Step | Step[] {
  const inside = labelsIn([loop]);
  const leaves = (steps: Step[]): boolean => {
    if (!neverEnds(steps)) return false;
    const own = labelsIn(steps);
    return !someStep(steps, (step) => step.do === 'jump' && inside.has(step.label) && !own.has(step.label));
  };
  const staying = (steps: Step[]): Step[] =>
    leaves(steps) ? [] : steps.flatMap((step) => [step, ...bodiesOf(step).flatMap(staying)]);

  const held = new Map<Cell, Map<number, Variable>>();
  const [loads, stores]: [Step[], Step[]] = [[], []];
  const variableOf = ({ cell, base }: Access): Variable =>
    entryOf(
      entryOf(held, cell, () => new Map<number, Variable>()),
      known(base) ?? 0,
      () => {
        const variable = { kind: cell.kind };
        loads.push({ do: 'load', variable, cell, base });
        stores.push({ do: 'store', cell, base, value: get(variable) });
        return variable;
      },
    );
  const steps = staying(loop.body);
  const accesses = steps.filter(isTallyAccess);
  if (steps.some((step) => step.do === 'call') || accesses.some(({ base }) => known(base) === undefined))
    return loop;
  accesses.forEach(variableOf);
  if (loads.length === 0 || loads.length > MOST_HELD) return loop;

  const hold = (body: Step[]): Step[] =>
    leaves(body)
      ? [...stores, ...body]
      : body.flatMap((step): Step | Step[] => {
          if (!isTallyAccess(step)) return leaves([step]) ? [...stores, step] : withBodies(step, hold);
          return step.do === 'load'
            ? { do: 'set', variable: step.variable, value: get(variableOf(step)) }
            : { do: 'set', variable: variableOf(step), value: step.value };
        });
  return [...loads, { ...loop, body: hold(loop.body) }, ...stores];
}

export function holdCalmTallies(routine: Routine): void {
  routine.body = rewrite(routine.body, (step) =>
    step.do === 'loop' && step.isCalm ? withTalliesHeld(step) : step,
  );
}
