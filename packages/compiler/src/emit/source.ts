import { entryOf } from '@fray/abi';
import {
  contains,
  directEffect,
  walk,
  type Code,
  type Expression,
  type Fn,
  type Program,
} from '@fray/checker';
import type { Context } from './context.ts';

/** Every function that a call of this one may run, itself included. */
export function overridesOf(program: Program, fn: Fn): Fn[] {
  return [
    fn,
    ...(fn.byRow?.values() ?? []),
    ...(fn.owner ? program.classes.flatMap((each) => each.methods.get(fn.name) ?? []) : []),
  ];
}

/** The checker counts these as no effect, but they draw side dice, write to the log or steer the battle. */
const ALSO_ACTIVE = new Set<Code['kind']>([
  'what-if',
  'set-field',
  'say',
  'restart',
  'try',
  'try-pick',
  'try-best',
  'follow',
  'do',
  'submission',
  'fight',
  'crawl',
  'play',
  'assert',
]);

/** Every lowering asks again, and an answer may take a walk through all that the expression calls. */
const inertness = new WeakMap<Program, WeakMap<Expression, boolean>>();

/** Whether an expression neither rolls nor changes anything, so that when it is worked out cannot matter. */
export function isInert(program: Program, expression: Expression): boolean {
  const known = entryOf(inertness, program, () => new WeakMap<Expression, boolean>());
  return entryOf(known, expression, () => doesNothingBut(program, expression, () => false));
}

/** Whether it is inert apart from rolling dice. */
export function onlyRolls(program: Program, expression: Expression): boolean {
  return doesNothingBut(program, expression, isRoll);
}

/** A decision counts as a roll for the checker, but runs a policy. */
function isRoll(node: Code): boolean {
  if (node.kind === 'list-change') return node.list.kind === 'local' && node.list.local.isGathered === true;
  if (node.kind === 'field') return node.field.role === 'formula';
  const isDecision = node.kind === 'pick' || (node.kind === 'built-in' && node.name === 'decide');
  return directEffect(node) === 'roll' && !isDecision;
}

export function doesNothingBut(program: Program, code: Code, isAllowed: (node: Code) => boolean): boolean {
  const visited = new Set<Fn>();
  const callActs = (fn: Fn): boolean => {
    if (visited.has(fn)) return false;
    visited.add(fn);
    return fn.body.some((statement) => contains(statement, acts));
  };
  const acts = (node: Code): boolean => {
    if (isAllowed(node)) return false;
    if (node.kind === 'field') return node.field.role === 'formula';
    if (node.kind !== 'call') return directEffect(node) !== undefined || ALSO_ACTIVE.has(node.kind);
    return overridesOf(program, node.fn).some(callActs);
  };
  // The lists that a function changes are its own.
  return !contains(code, (node) => (node.kind === 'list-change' && !isAllowed(node)) || acts(node));
}

/** Whether working it out reads more of a `private var` than a list's length, which is public. */
export function readsPrivate(program: Program, expression: Expression): boolean {
  const visited = new Set<Fn>();
  let reads = false;
  const visit = (node: Code): boolean => {
    if (node.kind === 'list-operation' && node.list.kind === 'field')
      if (node.operation === 'count' || node.operation === 'any') return false;
    reads ||= node.kind === 'field' && node.field.hidden === 'private';
    for (const fn of node.kind === 'call' ? overridesOf(program, node.fn) : [])
      if (!visited.has(fn) && visited.add(fn)) walk(fn.body, visit);
    return true;
  };
  walk([expression], visit);
  return reads;
}

/** The expression as the designer wrote it. */
export function textOf({ program }: Context, { span }: Expression): string {
  return program.sources.get(span.file)?.slice(span.start, span.end) ?? '';
}
