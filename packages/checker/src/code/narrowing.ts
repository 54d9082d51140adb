import type { Expression, Local, Type } from '../program/index.ts';
import { BOOL, isSubtype, required } from '../types/types.ts';
import { after, read, unnamedLocal } from './nodes.ts';
import type { Scope } from './scope.ts';

// What `is` or `!= none` has shown is used only where the declared type falls short, so it never changes a meaning.

function shownBy(condition: Expression, truth: boolean): [Local, Type][] {
  if (condition.kind === 'not') return shownBy(condition.operand, !truth);
  if (condition.kind === (truth ? 'and' : 'or'))
    return [...shownBy(condition.left, truth), ...shownBy(condition.right, truth)];
  if (condition.kind !== 'compare' || condition.operator !== (truth ? '!=' : '==')) return [];
  const { left, right } = condition;
  const tested = left.kind === 'cast' ? left.value : left;
  const isNone = right.kind === 'constant' && right.value.kind === 'none';
  return isNone && tested.kind === 'local' && !tested.local.mutable
    ? [[tested.local, required(left.type)]]
    : [];
}

/** The scope of code that runs only if the condition came out so. */
export function assuming(scope: Scope, condition: Expression, truth: boolean): Scope {
  const shown = shownBy(condition, truth);
  if (shown.length === 0) return scope;
  const narrowed = new Map(scope.narrowed);
  for (const [local, type] of shown)
    if (isSubtype(type, narrowed.get(local) ?? required(local.type))) narrowed.set(local, type);
  return { ...scope, narrowed };
}

/** The value, as what it is known to be here. */
export function narrow(scope: Scope, value: Expression): Expression {
  const type = value.kind === 'local' ? scope.narrowed?.get(value.local) : undefined;
  if (!type) return value;
  const { span } = value;
  const local = unnamedLocal(type, span);
  const bound: Expression = { kind: 'bind', local, value, type: BOOL, span };
  return after([{ kind: 'expression', value: bound, span }], read(local, span));
}
