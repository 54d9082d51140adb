import type * as S from '@fray/parser';
import { isMaths } from '../constants/operations.ts';
import { report } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import type { Expression, Statement, Type } from '../program/index.ts';
import { matchArguments } from './arguments.ts';
import { globalNatives } from './built-ins.ts';
import { findCallable } from './calls.ts';
import { checkLink, guardedStatements, guardedValue, type Guards } from './chains.ts';
import { brief } from './mismatch.ts';
import { parametersOf } from './native-calls.ts';
import { isMistake } from './nodes.ts';
import type { Scope } from './scope.ts';

export function checkExpressionStatement(scope: Scope, syntax: S.Expression): Statement[] {
  const turn = checkTurn(scope, syntax);
  if (turn) return turn;
  const guards: Guards = [];
  const value = checkLink(scope, syntax, guards);
  if (!isMistake(value) && isIdle(value)) {
    const compares = syntax.kind === 'binary' && syntax.operator === '==';
    report(scope.context, syntax.span, 'this works out a value and does nothing with it', {
      hint: compares
        ? 'To assign, write `=`.'
        : value.kind === 'list-operation' && value.type.kind === 'list'
          ? `It gives a new list, and leaves the old one as it is. To keep it, write \`${brief(scope, value.list)} = …\`.`
          : scope.fn
            ? 'To give it back, write `return` before it.'
            : undefined,
    });
  }
  return effectOf(value, guards);
}

/** What follows the `=` of a function: its value or, if it has none, what it does. */
export function checkValueOrEffect(
  scope: Scope,
  syntax: S.Expression,
  wanted: Type | undefined,
): Expression | Statement[] {
  const turn = checkTurn(scope, syntax);
  if (turn) return turn;
  const guards: Guards = [];
  const value = checkLink(scope, syntax, guards, wanted);
  return value.type.kind === 'void' ? effectOf(value, guards) : guardedValue(scope, guards, value);
}

function effectOf(value: Expression, guards: Guards): Statement[] {
  const { span } = value;
  const [prelude, last] = value.kind === 'block' ? [value.body, value.value] : [[], value];
  return guardedStatements(guards, [...prelude, { kind: 'expression', value: last, span }], span);
}

function isIdle(value: Expression): boolean {
  if (value.kind === 'block') return isIdle(value.value);
  if (value.kind === 'if') return isIdle(value.then) && isIdle(value.otherwise);
  if (value.kind === 'and' || value.kind === 'or') return isIdle(value.right);
  if (value.kind === 'built-in')
    return isMaths(value.name) || (value.type.kind !== 'void' && value.args.length === 0);
  return !['call', 'damage', 'heal', 'apply', 'pick', 'what-if', 'list-change'].includes(value.kind);
}

/** `turn(u)` is written as a call, and is a statement. */
function checkTurn(scope: Scope, syntax: S.Expression): Statement[] | undefined {
  const native = globalNatives.get('turn');
  if (!native || syntax.kind !== 'call' || syntax.callee.kind !== 'name') return undefined;
  const { name } = syntax.callee;
  if (findCallable(scope, name.text) !== native) return undefined;

  noteReference(scope.context, name.span, native.symbol);
  const parameters = parametersOf(scope, native);
  const given = matchArguments(scope, syntax.arguments, { name, parameters, isOptional: () => false });
  return [...(given?.values() ?? [])].map((unit) => ({
    kind: 'turn',
    unit,
    body: undefined,
    span: syntax.span,
  }));
}
