import { entryOf } from '@fray/abi';
import type { Cell, Label, Routine, Step, Value, Variable } from './ir.ts';
import { known } from './values.ts';

const INFIX = new Map([
  ['add', '+'],
  ['sub', '-'],
  ['mul', '*'],
  ['div', '/'],
  ['eq', '=='],
  ['lt', '<'],
]);

/** Numbers the things that have no name, or share one, in the order that they are met. */
function namer<Thing>(
  stemOf: (thing: Thing) => string,
  suffixed = (stem: string, nth: number): string => stem + nth,
): (thing: Thing) => string {
  const [names, uses] = [new Map<Thing, string>(), new Map<string, number>()];
  return (thing) =>
    entryOf(names, thing, () => {
      const stem = stemOf(thing);
      const earlier = uses.get(stem) ?? 0;
      uses.set(stem, earlier + 1);
      return suffixed(stem, earlier + 1);
    });
}

/** A variable's letter is its kind. */
const LETTERS = { i32: 'i', i64: 'l', f64: 'f', number: 'n' };

function routineLines(routine: Routine, nameOf: (routine: Routine) => string): string[] {
  const variableName = namer<Variable>(({ kind }) => LETTERS[kind]);
  const labelName = namer<Label>(() => 'L');

  const text = (value: Value, isOperand = false): string => {
    if (value.op === 'get') return variableName(value.variable);
    if (!('args' in value))
      return value.op === 'const64' ? `0x${value.value.toString(16)}` : String(value.value);
    const sign = INFIX.get(value.op);
    if (!sign) return `${value.op === 'convert' ? value.kind : value.op}(${list(value.args)})`;
    const joined = value.args.map((arg) => text(arg, true)).join(` ${sign} `);
    return isOperand ? `(${joined})` : joined;
  };
  const list = (values: Value[]): string => values.map((value) => text(value)).join(', ');
  const place = ({ name, kind, offset }: Cell, base: Value): string => {
    if (name === undefined)
      return `${kind}[${text(base, offset !== 0)}${offset === 0 ? '' : ` + ${offset}`}]`;
    return known(base) === 0 ? name : `${name}[${text(base)}]`;
  };
  const inside = (steps: Step[]): string[] => steps.flatMap(lines).map((line) => `  ${line}`);
  const under = (head: string, steps: Step[]): string[] => (steps.length > 0 ? [head, ...inside(steps)] : []);

  const lines = (step: Step): string[] => {
    switch (step.do) {
      case 'set':
        return [`${variableName(step.variable)} = ${text(step.value)}`];
      case 'load':
        return [`${variableName(step.variable)} = ${place(step.cell, step.base)}`];
      case 'store':
        return [`${place(step.cell, step.base)} = ${text(step.value)}`];
      case 'copy':
        return [`copy ${text(step.size)} bytes from ${text(step.from)} to ${text(step.to)}`];
      case 'call':
        return [
          `${step.variable ? `${variableName(step.variable)} = ` : ''}${nameOf(step.routine)}(${list(step.args)})`,
        ];
      case 'if':
        return [`if ${text(step.condition)}`, ...inside(step.then), ...under('else', step.otherwise)];
      case 'switch':
        return [
          `switch ${text(step.value)}`,
          ...step.cases.flatMap(({ values, body }) => [`case ${values.join(', ')}`, ...inside(body)]),
          ...under('otherwise', step.otherwise),
        ];
      case 'block':
      case 'loop':
        return [`${step.do} ${labelName(step.label)}`, ...inside(step.body)];
      case 'jump':
        return [`jump ${labelName(step.label)}`];
      case 'catch':
        return ['catch', ...inside(step.body)];
      case 'bail':
        return [`bail if ${text(step.condition)}`];
      case 'fail':
        return [`fail ${step.site}(${list(step.details)})`];
      case 'halt':
      case 'suspend':
        return [step.do];
    }
  };

  const { parameters, result, exported, body } = routine;
  const signature = `(${parameters.map(variableName).join(', ')})${result ? ` -> ${variableName(result)}` : ''}`;
  return [`${exported ? 'export' : 'routine'} ${nameOf(routine)}${signature}`, ...inside(body)];
}

/** The IR as text: the routines that are wanted, among all that they may call. */
export function printRoutines(
  routines: Routine[],
  isWanted: (routine: Routine) => boolean = () => true,
): string {
  const nameOf = namer<Routine>(
    ({ name, imported }) => (imported ? `engine.${name}` : name),
    (stem, nth) => (nth === 1 ? stem : `${stem}#${nth}`),
  );
  routines.forEach(nameOf);
  return routines
    .filter((routine) => !routine.imported && isWanted(routine))
    .map((routine) => routineLines(routine, nameOf).join('\n'))
    .join('\n\n');
}
