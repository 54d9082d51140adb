import type { Label, Routine, Step, Value, Variable } from '../ir/ir.ts';
import { known, not } from '../ir/values.ts';
import { substitute, withBodies } from '../ir/walk.ts';

type Branch = Step & { do: 'if' };

/** How many assignments may be copied to get from an answer to the branch on it. */
const MOST_COPIED = 4;

function jump(label: Label): Step {
  return { do: 'jump', label };
}

function trailingSets(steps: Step[]): Step[] {
  return steps.slice(steps.findLastIndex((step) => step.do !== 'set') + 1);
}

/** What the condition comes to after these assignments, if they alone decide it. */
function truthAfter(sets: Step[], condition: Value): number | undefined {
  const constants = new Map<Variable, Value | undefined>();
  const resolve = (value: Value): Value => substitute(value, (variable) => constants.get(variable));
  for (const step of sets) {
    if (step.do !== 'set') continue;
    const value = resolve(step.value);
    constants.set(step.variable, value.op === 'const' ? value : undefined);
  }
  return known(resolve(condition));
}

/** The steps and the branch that follows them as one, if any way through the steps decides the branch. */
function joined(ahead: Step[], before: Step[], { condition, then, otherwise }: Branch): Step | undefined {
  const [toThen, toOtherwise, end] = [{}, {}, {}];
  let isShorter = false;
  /** `prior` are the assignments just before the steps, and `after` those between their end and the branch. */
  const shortcut = (prior: Step[], steps: Step[], after: Step[]): Step[] | undefined => {
    const truth = truthAfter([...trailingSets([...prior, ...steps]), ...after], condition);
    if (truth === undefined) return undefined;
    isShorter = true;
    return [...steps, ...after, jump(truth ? toThen : toOtherwise)];
  };
  const fromJumps = (steps: Step[], label: Label, after: Step[]): Step[] => {
    const last = steps.at(-1);
    const leaves = last?.do === 'jump' && last.label === label;
    const inner = (body: Step[]): Step[] => fromJumps(body, label, after);
    return (
      (leaves && shortcut([], steps.slice(0, -1), after)) || steps.map((step) => withBodies(step, inner))
    );
  };
  const fromEnd = (prior: Step[], steps: Step[], after: Step[]): Step[] => {
    const sets = [...trailingSets(steps), ...after];
    const at = steps.length + after.length - sets.length - 1;
    const last = sets.length <= MOST_COPIED ? steps[at] : undefined;
    if (last?.do === 'block')
      return steps.with(at, { ...last, body: fromJumps(last.body, last.label, sets) });
    const leading = trailingSets([...prior, ...steps.slice(0, at)]);
    const inner = (body: Step[]): Step[] => shortcut(leading, body, sets) ?? fromEnd(leading, body, sets);
    return last?.do === 'if' ? steps.with(at, withBodies(last, inner)) : steps;
  };

  const test: Step = { do: 'if', condition: not(condition), then: [jump(toOtherwise)], otherwise: [] };
  const asking: Step = { do: 'block', label: toThen, body: [...fromEnd(ahead, before, []), test] };
  if (!isShorter) return undefined;
  const ifSo: Step = { do: 'block', label: toOtherwise, body: [asking, ...then, jump(end)] };
  return { do: 'block', label: end, body: [ifSo, ...otherwise] };
}

/** Where an `and`, an `or` or a search has found its answer, goes straight to the side of the branch that this picks. */
export function takeShortcuts(routine: Routine): void {
  const walk = (steps: Step[]): Step[] => {
    const walked: Step[] = [];
    // A joined step is not joined again, or a run of conditions would nest without end.
    let from: number | undefined;
    for (const written of steps) {
      const step = withBodies(written, walk);
      const isBranch = step.do === 'if' && step.mostly === undefined;
      const both =
        isBranch && from !== undefined
          ? joined(trailingSets(walked.slice(0, from)), walked.slice(from), step)
          : undefined;
      if (both) walked.length = from ?? 0;
      if (step.do !== 'set') from = both ? undefined : walked.length;
      walked.push(both ?? step);
    }
    return walked;
  };
  routine.body = walk(routine.body);
}
