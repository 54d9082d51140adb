import type * as S from '@fray/parser';
import type { Expression, ListChange, Type } from '../program/index.ts';
import { BOOL, NUMBER, optional, VOID } from '../types/types.ts';
import { arrange, matchArguments, skipArguments } from './arguments.ts';
import { isAssignable } from './assignment.ts';
import { checkAs, checkExpression } from './expressions.ts';
import type { ListCall } from './lists.ts';
import { coerce } from './mismatch.ts';
import { after, fail, mistake } from './nodes.ts';
import type { Scope } from './scope.ts';

const CHANGES = ['add', 'remove', 'remove_at', 'shuffle', 'clear'] as const;

export function isListChange(name: string): boolean {
  return CHANGES.some((each) => each === name);
}

export function listChange(
  list: Expression,
  how: ListChange,
  args: Expression[],
  type: Type,
  span: S.Span,
): Expression {
  if (list.kind === 'local') list.local.isChanged = true;
  return { kind: 'list-change', list, ...how, args, type, span };
}

export function checkListChange({ scope, list, element, name, syntax }: ListCall): Expression {
  const { span } = syntax;
  const change = CHANGES.find((each) => each === name.text) ?? 'clear';
  if (!isAssignable(scope, list)) {
    skipArguments(scope, syntax.arguments);
    return mistake(span);
  }
  const [value, position] = [
    { name: 'value', type: element },
    { name: change === 'add' ? 'at' : 'position', type: NUMBER },
  ];
  const parameters = {
    add: [value, position],
    remove: [value],
    remove_at: [position],
    shuffle: [],
    clear: [],
  }[change];
  const given = matchArguments(scope, syntax.arguments, {
    name,
    parameters,
    positional: Math.min(parameters.length, 1),
    isOptional: (each) => each.name === 'at',
    check: (written, each) =>
      each === position ? checkPosition(scope, written) : checkElement(scope, written, element, change),
  });
  if (!given) return mistake(span);
  const { prelude, args } = arrange(
    given,
    parameters.filter((each) => given.has(each)),
    () => mistake(span),
  );
  const type = change === 'remove' ? BOOL : change === 'remove_at' ? optional(element) : VOID;
  return after(prelude, listChange(list, { change }, args, type, span));
}

function checkElement(scope: Scope, syntax: S.Expression, element: Type, change: string): Expression {
  const value = checkExpression(scope, syntax, element);
  if (value.type.kind !== 'list' || change !== 'add') return coerce(scope, value, element);
  return fail(scope, value.span, '`add` takes one value, but this is a list', {
    hint: 'To add them all, write `list += others`.',
  });
}

export function checkPosition(scope: Scope, syntax: S.Expression): Expression {
  const position = checkAs(scope, syntax, NUMBER);
  return syntax.kind === 'number' && syntax.value === 0
    ? fail(scope, position.span, 'lists count from 1')
    : position;
}
