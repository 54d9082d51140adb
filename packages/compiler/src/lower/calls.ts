import {
  isKindOf,
  methodOf,
  type Class,
  type Expression,
  type Fn,
  type Local,
  type Statement,
} from '@fray/checker';
import type { Span } from '@fray/parser';
import { peek, settle, type List } from '../emit/lists/list.ts';
import { blank, kindOf } from '../emit/representation.ts';
import { bind, scopeOf, type Scope, type Unit } from '../emit/scope.ts';
import { byClass, classesOf } from '../emit/seats.ts';
import { isInert } from '../emit/source.ts';
import type { Value, Variable } from '../ir/ir.ts';
import { ZERO } from '../ir/values.ts';
import { lower, lowerUnit } from './expressions.ts';
import { lowerList } from './lists/expressions.ts';
import { lowerStatements } from './statements.ts';

type Call = Expression & { kind: 'call' };

/** Functions that give lists are written out at their calls, this many deep, so that their loops fuse. */
const INLINED_LISTS = 4;

export function bindAll(s: Scope, locals: Local[], values: Value[]): void {
  locals.forEach((local, at) => bind(s, local, values[at] ?? ZERO));
}

function parametersOf({ subject, parameters }: Fn): Local[] {
  return subject ? [subject, ...parameters] : parameters;
}

/** Lowers a body that `return` leaves. */
export function lowerBody(s: Scope, body: Statement[], result?: Variable): void {
  s.c.block((label) =>
    lowerStatements({ ...s, result, return: { label, cleanups: s.cleanups.length } }, body),
  );
}

export function callFunction(s: Scope, fn: Fn, self: Value, args: Value[], calledAt?: Span): Value {
  const { c } = s;
  const { byRow } = fn;
  if (!byRow) return callBody(s, fn, self, args, calledAt);
  const options = { key: [fn], result: kindOf(fn.result), calledAt };
  return c.invoke(
    'by_row',
    options,
    [s.credit.source, s.credit.cause, ...args],
    (source, cause, ...values) => {
      const result = c.variable(blank(fn.result));
      const call = (which: Fn): void =>
        c.set(result, callBody(scopeOf(c, { credit: { source, cause } }), which, ZERO, values));
      const cases = [...byRow].map(([row, own]) => ({ values: [row.index + 1], body: () => call(own) }));
      c.switch(values[0] ?? ZERO, cases, () => call(fn));
      return c.read(result);
    },
  );
}

function callBody(s: Scope, fn: Fn, self: Value, args: Value[], calledAt?: Span): Value {
  const { c } = s;
  const result = fn.result.kind === 'void' ? undefined : kindOf(fn.result);
  const all = [self, s.credit.source, s.credit.cause, ...args] as const;
  return c.invoke(
    'fn',
    { key: [fn], result, span: fn.span, calledAt },
    all,
    (at, source, cause, ...values) => {
      const inner = scopeOf(c, { self: { at, of: fn.owner }, credit: { source, cause } });
      bindAll(inner, parametersOf(fn), values);
      const [only] = fn.body;
      if (only?.kind === 'return' && only.value) return lower(inner, only.value);
      const variable = result && c.variable(blank(fn.result));
      lowerBody(inner, fn.body, variable);
      return variable && c.read(variable);
    },
  );
}

/** What a class runs for a method. One that lacks the method cannot be the receiver. */
function methodFor(of: Class, { owner, name }: Fn): Fn | undefined {
  return isKindOf(of, owner) ? methodOf(of, name) : undefined;
}

function implementations({ c }: Scope, e: Call, receiver: Unit | undefined): Fn[] {
  if (!receiver || e.exact) return [e.fn];
  const classes = classesOf(c, receiver);
  const found = c.once(['methods', e.fn, classes], () => [
    ...new Set(classes.flatMap((each) => methodFor(each, e.fn) ?? [])),
  ]);
  return found.length > 0 ? found : [e.fn];
}

/** A function that holds a `try` is written into the policy that calls it, which a `try` may leave. */
function consult(s: Scope, e: Call, receiver: Unit | undefined, args: Value[]): Value {
  const { c, special } = s;
  const result = c.variable(blank(e.fn.result));
  const write = (fn: Fn): void => {
    const inner = scopeOf(c, {
      special,
      ...(receiver && { self: { ...receiver, of: receiver.of ?? fn.owner } }),
    });
    bindAll(inner, parametersOf(fn), args);
    lowerBody(inner, fn.body, result);
  };
  if (!receiver || e.exact) write(e.fn);
  else
    byClass(
      c,
      receiver,
      (each): [Fn] => [methodFor(each, e.fn) ?? e.fn],
      ([fn]) => write(fn),
    );
  return c.read(result);
}

/** A list is lent without a copy to a call that can neither change it nor give it back. */
function lowerArguments(s: Scope, e: Call): Value[] {
  const { c } = s;
  const isList = ({ type }: Expression): boolean => type.kind === 'list';
  const lends = e.args.some(isList) && !isList(e) && isInert(c.program, e);
  return e.args.map((arg) =>
    c.keep(
      lends && isList(arg) && arg.kind !== 'constant' ? peek(c, lowerList(s, arg), arg.span) : lower(s, arg),
    ),
  );
}

export function lowerCall(s: Scope, e: Call): Value {
  const { c } = s;
  const receiver = e.receiver && lowerUnit(s, e.receiver);
  const args = lowerArguments(s, e);
  if (e.fn.tries) return consult(s, e, receiver, args);
  const [only, ...others] = implementations(s, e, receiver);
  if (!receiver || others.length === 0)
    return callFunction(s, only ?? e.fn, receiver?.at ?? ZERO, args, e.span);
  const all = [receiver.at, s.credit.source, s.credit.cause, ...args];
  return c.share(
    'method',
    { key: [e.fn], result: kindOf(e.fn.result) },
    all,
    (at, source, cause, ...values) => {
      const result = c.variable(blank(e.fn.result));
      byClass(
        c,
        c.copies ? receiver : { at, of: e.fn.owner },
        (each) => [methodFor(each, e.fn) ?? e.fn],
        ([fn = e.fn]) => c.set(result, callFunction({ ...s, credit: { source, cause } }, fn, at, values)),
      );
      return c.read(result);
    },
  );
}

/** The list of a call to `fn f() = list`, if it is plain which function that is. */
export function inlinedList(s: Scope, e: Call): List | undefined {
  const { c } = s;
  const inlining = c.once(['inlining'], (): Fn[] => []);
  const staticReceiver = e.receiver?.kind === 'self' ? s.self : e.receiver && { at: ZERO, of: e.fn.owner };
  const [fn, ...others] = implementations(s, e, staticReceiver);
  const only = fn?.body[0];
  if (!fn || fn.byRow || fn.tries || others.length > 0 || only?.kind !== 'return' || !only.value)
    return undefined;
  if (inlining.length >= INLINED_LISTS || inlining.includes(fn) || s.copies > INLINED_LISTS ** 2)
    return undefined;

  const receiver = e.receiver && lowerUnit(s, e.receiver);
  const inner = scopeOf(c, { credit: s.credit, copies: s.copies + 1, ...(receiver && { self: receiver }) });
  e.args.forEach((arg, at) => {
    const parameter = parametersOf(fn)[at];
    if (parameter?.type.kind === 'list')
      inner.locals.set(parameter, { list: settle(c, lowerList(s, arg), arg.span) });
    else if (parameter) bind(inner, parameter, lower(s, arg));
  });
  inlining.push(fn);
  const list = lowerList(inner, only.value);
  inlining.pop();
  return list;
}
