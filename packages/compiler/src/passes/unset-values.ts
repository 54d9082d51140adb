import { required } from '@fray/abi';
import type { Routine, Step, Variable } from '../ir/ir.ts';
import { constant } from '../ir/values.ts';
import { assignedBy, bodiesOf, forEachReadBy, withBodies } from '../ir/walk.ts';
import { liveAt } from './liveness.ts';

/** The steps that lead down to a place, outermost first, each with the body that it is in. */
type Way = { step: Step; body: Step[] }[];

/**
 * Zeroes, just before its first use, each variable that some branch leaves unset. What it holds then means nothing, but
 * would be spilled at each stop, and would tell of an earlier pass through the same code.
 */
export function clearUnsetValues(routine: Routine): void {
  const entry: Step = { do: 'block', label: {}, body: [] };
  const live = liveAt({ ...routine, body: [entry, ...routine.body] }, (step) => step === entry);
  const unset = required(live.get(entry));
  for (const variable of [...routine.parameters, routine.result]) if (variable) unset.delete(variable);
  if (unset.size === 0) return;

  /** To the first step that uses it, in the innermost body that holds all its uses. */
  const ways = new Map<Variable, Way>();
  const here: Way = [];
  const use = (variable: Variable | undefined): void => {
    if (!variable || !unset.has(variable)) return;
    const way = ways.get(variable) ?? here;
    const parting = way.findIndex(({ body }, depth) => here[depth]?.body !== body);
    ways.set(variable, way.slice(0, parting < 0 ? undefined : parting));
  };
  const walk = (body: Step[]): void => {
    for (const step of body) {
      here.push({ step, body });
      forEachReadBy(step, use);
      use(assignedBy(step));
      bodiesOf(step).forEach(walk);
      here.pop();
    }
  };
  walk(routine.body);

  const clearings = new Map<Step, Step[]>();
  for (const [variable, way] of ways) {
    const { step } = required(way.at(-1));
    const clearing: Step = { do: 'set', variable, value: constant(variable.kind, 0) };
    clearings.set(step, [...(clearings.get(step) ?? []), clearing]);
  }
  const insert = (steps: Step[]): Step[] =>
    steps.flatMap((step) => [...(clearings.get(step) ?? []), withBodies(step, insert)]);
  routine.body = insert(routine.body);
}
