import type * as S from '@fray/parser';
import { quote } from '../context/context.ts';
import { findGlobal } from '../context/globals.ts';
import type { Expression, Lambda, ListOperation, Type } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { listType } from '../types/resolve.ts';
import { BOOL, listOf, NUMBER, optional, sameType, unitOf } from '../types/types.ts';
import { skipArguments } from './arguments.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { checkListChange, isListChange } from './list-changes.ts';
import { coerce } from './mismatch.ts';
import { fail, isMistake, listOperation, mistake, numberAt, read, unnamedLocal } from './nodes.ts';
import { contains } from './operators.ts';
import { newLocal, withLocal, type Scope } from './scope.ts';

export interface ListCall {
  scope: Scope;
  list: Expression;
  element: Type;
  name: S.Name;
  syntax: S.CallExpression;
  /** How it is called: `where(x => condition)`. */
  usage: string;
}

export function checkListCall(call: ListCall): Expression {
  const { arguments: args } = call.syntax;
  const result = isListChange(call.name.text) ? checkListChange(call) : withArguments(call, args);
  if (result) return result;

  skipArguments(
    call.scope,
    args.filter((each) => each.value.kind === 'lambda'),
  );
  return fail(call.scope, call.name.span, `${quote(call.name.text)} is called as \`.${call.usage}\``);
}

function withArguments(call: ListCall, args: S.Argument[]): Expression | undefined {
  const [first, second] = args.map(({ value }) => value);
  if (!first) return withoutArgument(call, call.list);
  if (args.length > (call.name.text === 'random_by' ? 2 : 1) || args.some(({ name }) => name))
    return undefined;
  const result = first.kind === 'lambda' ? withLambda(call, first) : withValue(call, first);
  if (!second || result?.kind !== 'list-operation' || result.operation !== 'random_by') return result;
  const argument = checkAs(call.scope, second, NUMBER);
  return operate(
    call,
    call.list,
    { operation: 'several_by', lambda: result.lambda, argument },
    call.list.type,
  );
}

function operate({ syntax }: ListCall, list: Expression, operation: ListOperation, type: Type): Expression {
  return listOperation(list, operation, type, syntax.span);
}

function withoutArgument(call: ListCall, list: Expression): Expression | undefined {
  const operation = call.name.text;
  const element = list.type.kind === 'list' ? list.type.of : list.type;
  switch (operation) {
    case 'count':
      return operate(call, list, { operation }, NUMBER);
    case 'any':
      // `[false].any()` would be true by its length alone, which nobody means.
      return operate(
        call,
        list === call.list && element.kind === 'bool' ? holding(call, 'where') : list,
        { operation },
        BOOL,
      );
    case 'all':
      return element.kind === 'bool' ? holding(call, 'all') : undefined;
    case 'sum':
    case 'min':
    case 'max':
      if (!sameType(element, NUMBER)) return undefined;
      return operate(call, list, { operation }, operation === 'sum' ? NUMBER : optional(NUMBER));
    case 'first':
    case 'last':
    case 'random':
      return operate(call, list, { operation }, optional(element));
    case 'sort': {
      if (!sameType(element, NUMBER))
        return fail(call.scope, call.name.span, '`sort` needs a list of numbers', {
          hint: 'Say what to sort by, with `.sort_by(x => key)`.',
        });
      const parameter = unnamedLocal(NUMBER, list.span);
      return operate(
        call,
        list,
        { operation: 'sort_by', parameter, keys: [read(parameter, list.span)] },
        list.type,
      );
    }
    case 'reversed':
    case 'shuffled':
      return operate(call, list, { operation }, list.type);
    default:
      return undefined;
  }
}

/** `where` or `all` over a list of bools, each being its own condition. */
function holding(call: ListCall, operation: 'where' | 'all'): Expression {
  const parameter = { name: 'holds', span: call.name.span, type: BOOL, mutable: false };
  const lambda = { parameter, body: read(parameter, parameter.span) };
  return operate(call, call.list, { operation, lambda }, operation === 'all' ? BOOL : call.list.type);
}

function withLambda(call: ListCall, syntax: S.LambdaExpression): Expression | undefined {
  const { list, element } = call;
  const operation = call.name.text;
  const open = (): { parameter: Lambda['parameter']; scope: Scope } => {
    const parameter = newLocal(call.scope.context, syntax.parameter, element);
    return { parameter, scope: withLocal(call.scope, parameter) };
  };
  const lambdaOf = (type: Type | undefined): Lambda => {
    const { parameter, scope } = open();
    return {
      parameter,
      body: type ? checkAs(scope, syntax.body, type) : checkExpression(scope, syntax.body),
    };
  };

  switch (operation) {
    case 'where':
    case 'all':
      return operate(
        call,
        list,
        { operation, lambda: lambdaOf(BOOL) },
        operation === 'all' ? BOOL : list.type,
      );
    case 'count':
    case 'any':
    case 'first':
    case 'last':
    case 'random':
      return withoutArgument(
        call,
        operate(call, list, { operation: 'where', lambda: lambdaOf(BOOL) }, list.type),
      );
    case 'sum':
    case 'min':
    case 'max':
      return withoutArgument(
        call,
        operate(call, list, { operation: 'map', lambda: lambdaOf(NUMBER) }, listOf(NUMBER)),
      );
    case 'random_by':
      return operate(call, list, { operation, lambda: lambdaOf(NUMBER) }, optional(element));
    case 'map': {
      const lambda = lambdaOf(undefined);
      const { type, span } = lambda.body;
      if (type.kind === 'none') return fail(call.scope, span, 'the items of a list cannot all be `none`');
      return operate(call, list, { operation, lambda }, listType(call.scope.context, type, span));
    }
    case 'min_by':
    case 'max_by':
    case 'sort_by': {
      const { parameter, scope } = open();
      const keys = checkKeys(scope, syntax.body);
      return operate(
        call,
        list,
        { operation, parameter, keys },
        operation === 'sort_by' ? list.type : optional(element),
      );
    }
    default:
      return undefined;
  }
}

function withValue(call: ListCall, syntax: S.Expression): Expression | undefined {
  const { scope, list, element } = call;
  switch (call.name.text) {
    case 'take':
      return operate(call, list, { operation: 'take', argument: checkAs(scope, syntax, NUMBER) }, list.type);
    case 'random': {
      const argument = checkAs(scope, syntax, NUMBER);
      const lambda = { parameter: unnamedLocal(element, list.span), body: numberAt(1, list.span) };
      return operate(call, list, { operation: 'several_by', lambda, argument }, list.type);
    }
    case 'contains':
      return contains(scope, list, checkExpression(scope, syntax, element), call.syntax.span);
    case 'of': {
      if (syntax.kind !== 'name') return undefined;
      const of = findGlobal(scope.context, syntax.name, ['class'])?.value;
      if (element.kind !== 'unit')
        return fail(
          scope,
          call.name.span,
          `\`of\` needs a list of units, but this is ${phraseType(list.type)}`,
        );
      return of
        ? operate(call, list, { operation: 'of', class: of }, listOf(unitOf(of)))
        : mistake(call.syntax.span);
    }
    default:
      return syntax.kind === 'missing' && isMistake(checkExpression(scope, syntax))
        ? mistake(call.syntax.span)
        : undefined;
  }
}

/** What to compare by: a number or a bool, or a list of them that compare in order. */
export function checkKeys(scope: Scope, syntax: S.Expression): Expression[] {
  const isListed =
    syntax.kind === 'list' &&
    syntax.elements.length > 0 &&
    syntax.elements.every(({ kind }) => kind !== 'copies');
  return (isListed ? syntax.elements : [syntax])
    .map((each) => checkExpression(scope, each))
    .map((key) => (key.type.kind === 'bool' ? key : coerce(scope, key, NUMBER)));
}
