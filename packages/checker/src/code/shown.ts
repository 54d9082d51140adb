import type * as S from '@fray/parser';
import { requirePure } from '../analysis/purity.ts';
import { contains } from '../analysis/walk.ts';
import type { Expression, Local } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { required } from '../types/types.ts';
import { checkExpression } from './expressions.ts';
import { fail } from './nodes.ts';
import type { Scope } from './scope.ts';
export function checkSaid(scope: Scope, syntax: S.Expression): Expression {
  const value = checkShown(scope, syntax, '`say`');
  requirePure(scope.context, value, '`say`');
  return value;
}

export function checkShown(scope: Scope, syntax: S.Expression, what: string): Expression {
  const value = checkExpression(scope, syntax);
  const { kind } = required(value.type.kind === 'list' ? value.type.of : value.type);
  if (changesOuterList(value)) return fail(scope, value.span, `${what} may not change a list`);
  if (kind === 'hit' || kind === 'choice' || kind === 'none') {
    return fail(scope, value.span, `${what} cannot show ${phraseType(value.type)}`);
  }
  return value;
}

/** For code that may run any number of times, or not at all, in which not even a local may change. */
export function changesOuterList(value: Expression): boolean {
  const own = new Set<Local>();
  return contains(value, (node) => {
    if (node.kind === 'set-local') own.add(node.local);
    return node.kind === 'list-change' && node.list.kind === 'local' && !own.has(node.list.local);
  });
}
