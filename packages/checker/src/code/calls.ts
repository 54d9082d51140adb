import type * as S from '@fray/parser';
import { settle } from '../context/agenda.ts';
import { didYouMean, quote } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteReference, offer } from '../context/symbols.ts';
import { isUnsure } from '../context/syntax-errors.ts';
import { isOrphan, typeOfField } from '../declarations/fields.ts';
import {
  conductOf,
  lineage,
  methodOf,
  type Expression,
  type Fn,
  type Piece,
  type Statement,
} from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { unitOf } from '../types/types.ts';
import { checkArguments, matchArguments, skipArguments } from './arguments.ts';
import { globalNatives, memberNatives, type Native } from './built-ins.ts';
import { checkObject, type Guards } from './chains.ts';
import { checkPoolCall, isPool } from './dice-pools.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { checkListCall } from './lists.ts';
import { findNativeValue, findVariable } from './names.ts';
import { checkNativeCall } from './native-calls.ts';
import { after, fail, hold, isMistake, mistake, read, selfAt } from './nodes.ts';
import type { Scope } from './scope.ts';
import { mayConsult } from './trying.ts';
import { reportNotCallable, reportUnknownMember, reportUnknownName } from './unknown.ts';
import { visibleMembers, visibleNames } from './visible.ts';

export function checkCall(scope: Scope, syntax: S.CallExpression, guards: Guards): Expression {
  const { callee } = syntax;
  if (callee.kind === 'name') return checkBareCall(scope, callee.name, syntax);
  if (callee.kind === 'member' && callee.object.kind === 'super')
    return checkSuperCall(scope, callee.name, syntax);
  if (callee.kind === 'member' && isPool(scope, callee.object)) return checkPoolCall(scope, callee, syntax);
  if (callee.kind === 'member')
    return checkMemberCall(scope, checkObject(scope, callee, guards), callee.name, syntax);

  const value = checkExpression(scope, callee);
  if (!isMistake(value)) fail(scope, callee.span, `${phraseType(value.type)} cannot be called`);
  return abandon(scope, syntax);
}

function abandon(scope: Scope, syntax: S.CallExpression): Expression {
  skipArguments(scope, syntax.arguments);
  return mistake(syntax.span);
}

/** What a bare name means before brackets. Values do not count: a stat `damage` leaves `damage(…)` working. */
export function findCallable({ context, self, subject }: Scope, name: string): Fn | Native | undefined {
  const global = context.globals.get(name);
  const native = [self && memberNatives.unit?.get(name), globalNatives.get(name)].find(
    (each) => each?.parameters,
  );
  const own = subject && conductOf(subject.type)?.methods.get(name);
  return (
    own ?? (self?.class && methodOf(self.class, name)) ?? (global?.kind === 'fn' ? global.value : native)
  );
}

function checkBareCall(scope: Scope, name: S.Name, syntax: S.CallExpression): Expression {
  offer(scope.context, name.span, () => visibleNames(scope, undefined));
  const callable = findCallable(scope, name.text);
  const global = scope.context.globals.get(name.text);
  if (global?.kind === 'piece' && !(callable && 'body' in callable))
    return checkMake(scope, global.value, name, syntax);
  if (!callable) {
    if (findVariable(scope, name.text) || findNativeValue(scope, name.text)) reportNotCallable(scope, name);
    else reportUnknownName(scope, name, undefined, true);
    return abandon(scope, syntax);
  }
  const self = selfAt(scope, name.span);
  const subject = scope.subject && read(scope.subject, name.span);
  if ('body' in callable)
    return callFunction(
      scope,
      callable,
      callable.subject ? subject : callable.owner && self,
      false,
      name,
      syntax,
    );
  return checkNativeCall(
    scope,
    callable,
    callable === globalNatives.get(name.text) ? undefined : self,
    name,
    syntax,
  );
}

export function checkMemberCall(
  scope: Scope,
  object: Expression,
  name: S.Name,
  syntax: S.CallExpression,
): Expression {
  const { type } = object;
  if (isMistake(object)) return abandon(scope, syntax);
  offer(scope.context, name.span, () => visibleMembers(scope.context, type));

  const method =
    type.kind === 'unit' && type.of ? methodOf(type.of, name.text) : conductOf(type)?.methods.get(name.text);
  if (method) return callFunction(scope, method, object, false, name, syntax);
  const native = memberNatives[type.kind]?.get(name.text);
  if (!native?.parameters) {
    reportUnknownMember(scope, object, name, true);
    return abandon(scope, syntax);
  }
  if (type.kind !== 'list') return checkNativeCall(scope, native, object, name, syntax);
  noteReference(scope.context, name.span, native.symbol);
  return checkListCall({ scope, list: object, element: type.of, name, syntax, usage: native.symbol.detail });
}

function checkSuperCall(scope: Scope, name: S.Name, syntax: S.CallExpression): Expression {
  const { context } = scope;
  const parent = scope.owner?.parent;
  const method = parent && methodOf(parent, name.text);
  if (parent) offer(context, name.span, () => visibleMembers(context, unitOf(parent)));
  if (method) return callFunction(scope, method, selfAt(scope, name.span), true, name, syntax);

  if (isExcused(context, name) || isOrphan(context, scope.self?.class)) return abandon(scope, syntax);
  if (!parent) fail(scope, syntax.callee.span, '`super` belongs in a class that has a parent');
  else {
    fail(scope, name.span, `${parent.name} has no function ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () =>
        lineage(parent).flatMap((each) => [...each.methods.keys()]),
      ),
    });
  }
  return abandon(scope, syntax);
}

function checkMake(
  scope: Scope,
  piece: Piece,
  name: S.Name,
  { arguments: written, span }: S.CallExpression,
): Expression {
  const { context } = scope;
  noteReference(context, name.span, piece);
  const stats = piece.fields.filter(({ role }) => role === 'stat');
  const args = matchArguments(scope, written, {
    name,
    parameters: [...stats, ...piece.fields.filter(({ role }) => role !== 'stat')],
    positional: stats.length,
    isOptional: (field) => field.role === 'var' || piece.given.has(field),
    check: (value, field) => checkAs(scope, value, typeOfField(context, field, value.span)),
  });
  return args ? { kind: 'make', piece, args, type: { kind: 'piece', of: piece }, span } : mistake(span);
}

function callFunction(
  scope: Scope,
  fn: Fn,
  object: Expression | undefined,
  exact: boolean,
  name: S.Name,
  { arguments: written, span }: S.CallExpression,
): Expression {
  noteReference(scope.context, name.span, fn);
  if (isUnsure(scope.context, fn.span, name.span)) {
    skipArguments(scope, written);
    return mistake(span);
  }
  const arranged = checkArguments(scope, name, written, fn.parameters);
  if (!settle(scope.context, fn, name.span) || !arranged) return mistake(span);

  if (fn.tries && !mayConsult(scope, name, object)) return mistake(span);
  const first: Statement[] = [];
  const held = object && arranged.prelude.length > 0 ? hold(object, first) : object;
  const [receiver, args] = fn.subject && held ? [undefined, [held, ...arranged.args]] : [held, arranged.args];
  const call: Expression = { kind: 'call', fn, receiver, exact, args, type: fn.result, span };
  return after([...first, ...arranged.prelude], call);
}
