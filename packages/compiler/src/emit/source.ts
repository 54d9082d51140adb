import { contains, directEffect, type Code, type Expression, type Fn, type Program } from '@fray/checker';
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

/** Whether an expression neither rolls nor changes anything, so that when it is worked out cannot matter. */
export function isInert(program: Program, expression: Expression): boolean {
  const visited = new Set<Fn>();
  const callActs = (fn: Fn): boolean => {
    if (visited.has(fn)) return false;
    visited.add(fn);
    return fn.body.some((statement) => contains(statement, acts));
  };
  const acts = (node: Code): boolean => {
    if (node.kind === 'field') return node.field.role === 'formula';
    if (node.kind !== 'call') return directEffect(node) !== undefined || ALSO_ACTIVE.has(node.kind);
    return overridesOf(program, node.fn).some(callActs);
  };
  // The lists that a function changes are its own.
  return !contains(expression, (node) => node.kind === 'list-change' || acts(node));
}

/** The expression as the designer wrote it. */
export function textOf({ program }: Context, { span }: Expression): string {
  return program.sources.get(span.file)?.slice(span.start, span.end) ?? '';
}
