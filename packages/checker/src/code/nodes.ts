import type { Span } from '@fray/parser';
import { report, type Details } from '../context/context.ts';
import type {
  BuiltIn,
  Constant,
  Expression,
  ListOperation,
  Local,
  Statement,
  Type,
} from '../program/index.ts';
import {
  BOOL,
  ERROR,
  fits,
  isSubtype,
  listOf,
  NUMBER,
  optional,
  required,
  typeOfConstant,
  unitOf,
} from '../types/types.ts';
import type { Scope } from './scope.ts';

/** Stands in for an expression whose mistake has been reported. */
export function mistake(span: Span): Expression {
  return { kind: 'constant', value: { kind: 'none' }, type: ERROR, span };
}

export function fail(scope: Scope, span: Span, message: string, details?: Details): Expression {
  report(scope.context, span, message, details);
  return mistake(span);
}

export function isMistake(value: Expression): boolean {
  return value.type.kind === 'error';
}

export function constant(value: Constant, span: Span, type = typeOfConstant(value)): Expression {
  return { kind: 'constant', value, type, span };
}

export function numberAt(value: number, span: Span): Expression {
  return constant({ kind: 'number', value }, span);
}

export function noneOf(type: Type, span: Span): Expression {
  return constant({ kind: 'none' }, span, optional(type));
}

export function builtIn(name: BuiltIn, args: Expression[], type: Type, span: Span): Expression {
  return { kind: 'built-in', name, args, type, span };
}

export function selfAt(scope: Scope, span: Span): Expression {
  return { kind: 'self', type: unitOf(scope.self?.class), span };
}

export function read(local: Local, span: Span): Expression {
  return { kind: 'local', local, type: local.type, span };
}

/** A local that the checker brings in, and no code can name. */
export function unnamedLocal(type: Type, span: Span, mutable = false): Local {
  return { name: 'held', span, type, mutable };
}

export function listOperation(
  list: Expression,
  operation: ListOperation,
  type: Type,
  span = list.span,
): Expression {
  return { kind: 'list-operation', list, ...operation, type, span };
}

/** A list of `count` values, each worked out afresh. */
export function repeated(count: Expression, value: Expression, span: Span): Expression {
  const range: Expression = {
    kind: 'range',
    low: numberAt(1, span),
    high: count,
    type: listOf(NUMBER),
    span,
  };
  const lambda = { parameter: unnamedLocal(NUMBER, span), body: value };
  return listOperation(range, { operation: 'map', lambda }, listOf(value.type));
}

export function joined(lists: Expression[], type: Type, span: Span): Expression {
  return combine(lists, span, (left, argument) =>
    listOperation(left, { operation: 'join', argument }, type, span),
  );
}

/** Gives a value the form that a type it fits asks for. */
export function convert(value: Expression, type: Type): Expression {
  if (isSubtype(value.type, type) || !fits(value.type, type)) return value;
  if (value.type.kind === 'none') return noneOf(type, value.span);
  if (value.kind === 'constant') return { ...value, type };
  return { kind: 'some', value, type: optional(value.type), span: value.span };
}

/** A test that an optional value is there, and the value where that test holds. */
export function unwrap(value: Expression): { test: Expression; value: Expression } {
  const { span } = value;
  const local = { name: 'present', span, type: required(value.type), mutable: false };
  return { test: { kind: 'bind', local, value, type: BOOL, span }, value: read(local, span) };
}

/** Works a value out once, in `body`, so that it can be used later or several times. */
export function hold(value: Expression, body: Statement[]): Expression {
  if (value.kind === 'constant' || value.kind === 'self' || value.kind === 'param') return value;
  if (value.kind === 'local' && !value.local.mutable) return value;
  const local = unnamedLocal(value.type, value.span);
  body.push({ kind: 'set-local', local, value, span: value.span });
  return read(local, value.span);
}

export function after(body: Statement[], value: Expression): Expression {
  return body.length === 0 ? value : { kind: 'block', body, value, type: value.type, span: value.span };
}

/** Combines values in order, in a balanced tree, so that many of them need no deep stack. */
export function combine(
  values: Expression[],
  span: Span,
  pair: (left: Expression, right: Expression) => Expression,
): Expression {
  if (values.length < 2) return values[0] ?? mistake(span);
  const half = Math.ceil(values.length / 2);
  return pair(combine(values.slice(0, half), span, pair), combine(values.slice(half), span, pair));
}

export function connect(kind: 'and' | 'or', conditions: Expression[], span: Span): Expression {
  return combine(conditions, span, (left, right) => ({ kind, left, right, type: BOOL, span }));
}

/** What a variable starts as when it is given no value, if its type has such a thing. */
export function zeroOf(type: Type, span: Span): Expression | undefined {
  if (type.kind === 'number') return numberAt(0, span);
  if (type.kind === 'bool') return constant({ kind: 'bool', value: false }, span);
  if (type.kind === 'optional') return noneOf(type, span);
  if (type.kind === 'list') return constant({ kind: 'list', value: [] }, span, type);
  return type.kind === 'error' ? mistake(span) : undefined;
}
