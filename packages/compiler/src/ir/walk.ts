import { known, operation } from './fold.ts';
import type { Routine, Step, Value, Variable } from './ir.ts';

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

export function withBodies(step: Step, change: (body: Step[]) => Step[]): Step {
  if (step.do === 'if') return { ...step, then: change(step.then), otherwise: change(step.otherwise) };
  if (step.do === 'switch') {
    const cases = step.cases.map(({ values, body }) => ({ values, body: change(body) }));
    return { ...step, cases, otherwise: change(step.otherwise) };
  }
  return 'body' in step ? { ...step, body: change(step.body) } : step;
}

export function withValues(step: Step, change: (value: Value) => Value): Step {
  switch (step.do) {
    case 'set':
    case 'switch':
      return { ...step, value: change(step.value) };
    case 'load':
      return { ...step, base: change(step.base) };
    case 'store':
      return { ...step, base: change(step.base), value: change(step.value) };
    case 'copy':
      return { ...step, to: change(step.to), from: change(step.from), size: change(step.size) };
    case 'call':
      return { ...step, args: step.args.map(change) };
    case 'if':
    case 'bail':
      return { ...step, condition: change(step.condition) };
    case 'fail':
      return { ...step, details: step.details.map(change) };
    default:
      return step;
  }
}

export function forEachStep(steps: Step[], visit: (step: Step) => void): void {
  for (const step of steps) {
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
  const rewritten: Step[] = [];
  const inner = (body: Step[]): Step[] => rewrite(body, change);
  for (const step of steps) append(rewritten, change(withBodies(step, inner)));
  return rewritten;
}

export function append(steps: Step[], more: Step | Step[]): void {
  if (Array.isArray(more)) for (const step of more) steps.push(step);
  else steps.push(more);
}

export function forEachRead(value: Value, visit: (variable: Variable) => void): void {
  if (value.op === 'get') visit(value.variable);
  else if ('args' in value) for (const arg of value.args) forEachRead(arg, visit);
}

/** Puts other values in the place of variables, and folds what that makes constant. */
export function substitute(value: Value, replacement: (variable: Variable) => Value | undefined): Value {
  if (value.op === 'get') return replacement(value.variable) ?? value;
  if (!('args' in value)) return value;
  const args = value.args.map((arg) => substitute(arg, replacement));
  return args.every((arg, at) => arg === value.args[at]) ? value : operation(value.op, value.kind, args);
}

export function assignedBy(step: Step): Variable | undefined {
  return step.do === 'set' || step.do === 'load' || step.do === 'call' ? step.variable : undefined;
}

/** The variables that several steps assign. Any other holds one value wherever it is read. */
export function reassigned(steps: Step[]): Set<Variable> {
  const seen = new Set<Variable>();
  const again = new Set<Variable>();
  forEachStep(steps, (step) => {
    const variable = assignedBy(step);
    if (variable) (seen.has(variable) ? again : seen).add(variable);
  });
  return again;
}

/** Gives a test for whether a variable is read in a routine anywhere but in one of its steps. */
export function readOutside({ body, result }: Routine, part: Step): (variable: Variable) => boolean {
  const read = new Set<Variable | undefined>([result]);
  const visit = (steps: Step[]): void => {
    for (const step of steps) {
      if (step === part) continue;
      for (const value of valuesOf(step)) forEachRead(value, (variable) => read.add(variable));
      bodiesOf(step).forEach(visit);
    }
  };
  visit(body);
  return (variable) => read.has(variable);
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
