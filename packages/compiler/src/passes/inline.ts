import type { Label, Module, Routine, Step, Variable } from '../ir/ir.ts';
import { get } from '../ir/values.ts';
import { assignedBy, rewrite, sizeOf, substitute, withValues } from '../ir/walk.ts';
import { callGraph } from './call-graph.ts';

/** Sizes in steps. V8 inlines no WebAssembly calls itself, but it compiles huge functions slowly. */
const ALWAYS = 16;
/** However many calls there are, while the module has room. */
const SHORT = 40;
const ALL_COPIES = 900;
const CALLER = 2_500;
/** Without this, a long chain of calls would be copied once for every link. */
const WHOLE_MODULE = 40_000;

/** The callee's body with variables and labels of its own, reading these arguments. */
function expand(call: Step & { do: 'call' }): Step[] {
  const { routine, args, variable } = call;
  const variables = new Map<Variable, Variable>();
  const labels = new Map<Label, Label>();
  const fresh = (old: Variable): Variable => renamed(variables, old, () => ({ ...old }));
  const steps = args.flatMap((value, at): Step[] => {
    const parameter = routine.parameters[at];
    return parameter ? [{ do: 'set', variable: fresh(parameter), value }] : [];
  });
  const body = rewrite(routine.body, (original) => {
    const step = withValues(original, (value) => substitute(value, (old) => get(fresh(old))));
    if ('label' in step) return { ...step, label: renamed(labels, step.label, () => ({})) };
    const assigned = assignedBy(step);
    return assigned && 'variable' in step ? { ...step, variable: fresh(assigned) } : step;
  });
  const result: Step[] =
    variable && routine.result ? [{ do: 'set', variable, value: get(fresh(routine.result)) }] : [];
  return [...steps, ...body, ...result];
}

function renamed<T>(names: Map<T, T>, old: T, make: () => T): T {
  const name = names.get(old) ?? make();
  names.set(old, name);
  return name;
}

/** Inlines from the leaves up, tidying each routine before its size is judged. */
export function inlineCalls(module: Module, tidy: (routine: Routine) => void): void {
  const graph = callGraph(module);
  const sizes = new Map<Routine, number>();
  let copied = 0;
  for (const routine of graph.order) {
    if (routine.imported) continue;
    let size = sizeOf(routine.body);
    routine.body = rewrite(routine.body, (step) => {
      if (step.do !== 'call') return step;
      const added = sizes.get(step.routine);
      if (added === undefined) return step;
      const copies = (graph.calls.get(step.routine) ?? 1) - 1;
      const isTooMuch = added * copies > ALL_COPIES || size + added > CALLER;
      if ((added > SHORT && isTooMuch) || (added > ALWAYS && copied > WHOLE_MODULE)) return step;
      size += added;
      copied += added;
      return expand(step);
    });
    tidy(routine);
    if (!routine.outlined && !graph.recursive.has(routine)) sizes.set(routine, sizeOf(routine.body));
  }
}
