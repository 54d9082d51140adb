import { known, operation } from './fold.ts';
import type { Label, Routine, Step, Value, Variable } from './ir.ts';

export function bodiesOf(step: Step): Step[][] {
  if (step.do === 'if') return [step.then, step.otherwise];
  if (step.do === 'switch') return [...step.cases.map((each) => each.body), step.otherwise];
  return 'body' in step ? [step.body] : [];
}

export function valuesOf(step: Step): Value[] {
  switch (step.do) {
    case 'set':
    case 'switch':
      return [step.value];
    case 'load':
      return [step.base];
    case 'store':
      return [step.base, step.value];
    case 'copy':
      return [step.to, step.from, step.size];
    case 'call':
      return step.args;
    case 'if':
    case 'bail':
      return [step.condition];
    case 'fail':
      return step.details;
    default:
      return [];
  }
}

export function forEachBody(step: Step, visit: (body: Step[]) => void): void {
  switch (step.do) {
    case 'if':
      visit(step.then);
      return visit(step.otherwise);
    case 'switch':
      step.cases.forEach(({ body }) => visit(body));
      return visit(step.otherwise);
    case 'block':
    case 'loop':
    case 'catch':
      return visit(step.body);
  }
}

// These run for every step in every pass, mostly before V8 has optimised them. Until then a spread takes several times
// as long as a literal, and `for … of` as a count.

export function withBodies(step: Step, change: (body: Step[]) => Step[]): Step {
  switch (step.do) {
    case 'if': {
      const { condition, mostly } = step;
      return { do: 'if', condition, then: change(step.then), otherwise: change(step.otherwise), mostly };
    }
    case 'switch': {
      const cases = step.cases.map(({ values, body }) => ({ values, body: change(body) }));
      return { do: 'switch', value: step.value, cases, otherwise: change(step.otherwise) };
    }
    case 'block':
      return { do: 'block', label: step.label, body: change(step.body) };
    case 'loop':
    case 'catch':
      return { ...step, body: change(step.body) };
    default:
      return step;
  }
}

export function withValues(step: Step, change: (value: Value) => Value): Step {
  switch (step.do) {
    case 'set':
      return { do: 'set', variable: step.variable, value: change(step.value) };
    case 'load':
      return { do: 'load', variable: step.variable, cell: step.cell, base: change(step.base) };
    case 'store':
      return { do: 'store', cell: step.cell, base: change(step.base), value: change(step.value) };
    case 'if': {
      const { then, otherwise, mostly } = step;
      return { do: 'if', condition: change(step.condition), then, otherwise, mostly };
    }
    case 'switch':
      return { ...step, value: change(step.value) };
    case 'copy':
      return { ...step, to: change(step.to), from: change(step.from), size: change(step.size) };
    case 'call':
      return { ...step, args: step.args.map(change) };
    case 'bail':
      return { do: 'bail', condition: change(step.condition) };
    case 'fail':
      return { do: 'fail', site: step.site, details: step.details.map(change) };
    default:
      return step;
  }
}

export function forEachStep(steps: Step[], visit: (step: Step) => void): void {
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at] as Step;
    visit(step);
    switch (step.do) {
      case 'if':
        forEachStep(step.then, visit);
        forEachStep(step.otherwise, visit);
        break;
      case 'switch':
        for (const { body } of step.cases) forEachStep(body, visit);
        forEachStep(step.otherwise, visit);
        break;
      case 'block':
      case 'loop':
      case 'catch':
        forEachStep(step.body, visit);
    }
  }
}

export function someStep(steps: Step[], holds: (step: Step) => boolean): boolean {
  let found = false;
  forEachStep(steps, (step) => (found ||= holds(step)));
  return found;
}

/** Replaces every step, the innermost first. */
export function rewrite(steps: Step[], change: (step: Step) => Step | Step[]): Step[] {
  const walk = (body: Step[]): Step[] => {
    const rewritten: Step[] = [];
    for (let at = 0; at < body.length; at++) append(rewritten, change(withBodies(body[at] as Step, walk)));
    return rewritten;
  };
  return walk(steps);
}

export function append(steps: Step[], more: Step | Step[]): void {
  if (Array.isArray(more)) for (const step of more) steps.push(step);
  else steps.push(more);
}

export function forEachRead(value: Value, visit: (variable: Variable) => void): void {
  if (value.op === 'get') visit(value.variable);
  else if (value.op !== 'const' && value.op !== 'const64')
    for (let at = 0; at < value.args.length; at++) forEachRead(value.args[at] as Value, visit);
}

/** Those of the step itself, and not of its bodies. */
export function forEachReadBy(step: Step, visit: (variable: Variable) => void): void {
  const values = valuesOf(step);
  for (let at = 0; at < values.length; at++) forEachRead(values[at] as Value, visit);
}

/** Puts other values in the place of variables, and folds what that makes constant. */
export function substitute(value: Value, replacement: (variable: Variable) => Value | undefined): Value {
  if (value.op === 'get') return replacement(value.variable) ?? value;
  if (!('args' in value)) return value;
  const args = value.args.map((arg) => substitute(arg, replacement));
  return args.every((arg, at) => arg === value.args[at]) ? value : operation(value.op, value.kind, args);
}

export function assignedBy(step: Step): Variable | undefined {
  const kind = step.do;
  return kind === 'set' || kind === 'load' || kind === 'call' ? step.variable : undefined;
}

export type Counts = Map<Variable, number>;

function countOne(counts: Counts, variable: Variable | undefined): void {
  if (variable) counts.set(variable, (counts.get(variable) ?? 0) + 1);
}

export function assignmentsIn(steps: Step[]): Counts {
  const counts: Counts = new Map();
  forEachStep(steps, (step) => countOne(counts, assignedBy(step)));
  return counts;
}

export function readsIn(steps: Step[]): Counts {
  const counts: Counts = new Map();
  const count = (variable: Variable): void => countOne(counts, variable);
  forEachStep(steps, (step) => forEachReadBy(step, count));
  return counts;
}

/** The variables that several steps assign. Any other holds one value wherever it is read. */
export function reassigned(steps: Step[]): Set<Variable> {
  const again = new Set<Variable>();
  assignmentsIn(steps).forEach((count, variable) => count > 1 && again.add(variable));
  return again;
}

/** Gives a test for whether a variable is read in a routine anywhere but in one of its steps. */
export function readOutside({ body, result }: Routine, part: Step): (variable: Variable) => boolean {
  const read = new Set<Variable | undefined>([result]);
  const visit = (steps: Step[]): void => {
    for (const step of steps) {
      if (step === part) continue;
      forEachReadBy(step, (variable) => read.add(variable));
      bodiesOf(step).forEach(visit);
    }
  };
  visit(body);
  return (variable) => read.has(variable);
}

export function labelsIn(steps: Step[]): Set<Label> {
  const labels = new Set<Label>();
  forEachStep(steps, (step) => (step.do === 'block' || step.do === 'loop') && labels.add(step.label));
  return labels;
}

export function sizeOf(steps: Step[]): number {
  let size = 0;
  forEachStep(steps, () => size++);
  return size;
}

/** Whether control never reaches the end of these steps. */
export function neverEnds(steps: Step[]): boolean {
  const last = steps.at(-1);
  if (!last) return false;
  if (last.do === 'if' || last.do === 'switch') return bodiesOf(last).every(neverEnds);
  if (last.do === 'bail') return Boolean(known(last.condition));
  return last.do === 'jump' || last.do === 'halt' || last.do === 'fail';
}
