import type * as S from '@fray/parser';
import { didYouMean, quote } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteReference, offer } from '../context/symbols.ts';
import { findField, findMember } from '../declarations/fields.ts';
import type { Chart, Enumeration, Expression, Field, Statement, Type } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { NUMBER, optional, required } from '../types/types.ts';
import { checkAlong, readTerrain, reportUnindexed } from './axes.ts';
import { checkBorneField } from './borne.ts';
import { memberNatives } from './built-ins.ts';
import { checkCall } from './calls.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { checkPosition } from './list-changes.ts';
import { brief, reportMaybeNone } from './mismatch.ts';
import { checkName, findVariable, readField, readNativeMember } from './names.ts';
import { narrow } from './narrowing.ts';
import { connect, constant, convert, fail, isMistake, mistake, noneOf, selfAt, unwrap } from './nodes.ts';
import type { Scope } from './scope.ts';
import { reportUnknownMember } from './unknown.ts';
import { namesOf, visibleMembers } from './visible.ts';

/** One test for each `?.` so far in a chain like `a?.b.c()`. If any fails, the rest of the chain is skipped. */
export type Guards = Expression[];

export function checkChain(scope: Scope, syntax: S.Expression, wanted: Type | undefined): Expression {
  const guards: Guards = [];
  const value = checkLink(scope, syntax, guards, wanted);
  return guardedValue(scope, guards, value);
}

export function guardedValue(scope: Scope, guards: Guards, link: Expression): Expression {
  const value = finish(scope, link);
  const { span } = value;
  if (guards.length === 0 || isMistake(value)) return value;
  if (value.type.kind === 'list') {
    return fail(scope, span, 'a list cannot be `none`', {
      hint: 'In place of `?.`, test with `if let` first.',
    });
  }
  const type = optional(value.type);
  const condition = connect('and', guards, span);
  return { kind: 'if', condition, then: convert(value, type), otherwise: noneOf(type, span), type, span };
}

export function guardedStatements(guards: Guards, then: Statement[], span: S.Span): Statement[] {
  if (guards.length === 0) return then;
  return [{ kind: 'if', condition: connect('and', guards, span), then, otherwise: [], span }];
}

/** A chain so far. It may still lack a key, or have no value: see `finish`. */
export function checkLink(scope: Scope, syntax: S.Expression, guards: Guards, wanted?: Type): Expression {
  if (syntax.kind === 'name') return checkName(scope, syntax.name, wanted);
  if (syntax.kind !== 'member' && syntax.kind !== 'index' && syntax.kind !== 'call') {
    return checkExpression(scope, syntax, wanted);
  }
  const { agenda } = scope.context.ledger;
  agenda.depth += 1;
  const value =
    syntax.kind === 'member'
      ? checkMember(scope, syntax, guards)
      : syntax.kind === 'index'
        ? checkIndex(scope, syntax, guards)
        : checkCall(scope, syntax, guards);
  agenda.depth -= 1;
  return value;
}

/** Makes sure that a link is a whole value. */
export function finish(scope: Scope, link: Expression, usedAsList = false): Expression {
  if (link.type.kind === 'void') return fail(scope, link.span, `\`${brief(scope, link)}\` gives no value`);
  if (link.kind !== 'field') return link;
  const { field, key } = link;
  if (field.index && !key) {
    return fail(scope, link.span, `${quote(field.name)} has a value for each ${field.index.name}`, {
      hint: usedAsList
        ? `It is not a list. Go through ${field.index.name}, as in \`${overKeys(field.index, link.type, brief(scope, link))}\`.`
        : `Say which, as in \`${field.name}[${field.index.members[0]?.name ?? '…'}]\`.`,
    });
  }
  if (field.axes && (link.indices?.length ?? 0) < field.axes.length)
    return reportUnindexed(scope, link, field.axes);
  return link.read === 'base' && field.role !== 'stat' ? { ...link, read: 'final' } : link;
}

function overKeys(keys: Enumeration, type: Type, field: string): string {
  const key = /^[a-z]/i.exec(keys.name)?.[0].toLowerCase() ?? 'x';
  const operation = type.kind === 'number' ? 'sum' : type.kind === 'bool' ? 'count' : 'map';
  return `${keys.name}.${operation}(${key} => ${field}[${key}])`;
}

/** What stands before the dot, known not to be `none`. */
export function checkObject(scope: Scope, syntax: S.MemberExpression, guards: Guards): Expression {
  return present(scope, checkLink(scope, syntax.object, guards), syntax, guards);
}

function present(scope: Scope, link: Expression, syntax: S.MemberExpression, guards: Guards): Expression {
  const { text } = syntax.name;
  const whole = finish(scope, link, memberNatives.list?.has(text));
  const type = required(whole.type);
  const lacksMember =
    type.kind === 'unit' &&
    !(type.of && findMember(scope.context, type.of, text)) &&
    !memberNatives.unit?.has(text);
  const object =
    lacksMember || (whole.type.kind === 'optional' && !syntax.optional) ? narrow(scope, whole) : whole;
  if (object.type.kind !== 'optional') return object;
  if (!syntax.optional && syntax.name.text !== '') reportMaybeNone(scope, object, syntax.name.text);
  const { test, value } = unwrap(object);
  if (syntax.optional) guards.push(test);
  return value;
}

function checkMember(scope: Scope, syntax: S.MemberExpression, guards: Guards): Expression {
  const { context } = scope;
  const { object, name, span } = syntax;
  const global =
    object.kind === 'name' && !findVariable(scope, object.name.text)
      ? context.globals.get(object.name.text)
      : undefined;
  if (global?.kind === 'enumeration') {
    noteReference(context, object.span, global.value);
    return checkRow(scope, global.value, name, span);
  }
  if (
    object.kind === 'name' &&
    object.name.text === 'base' &&
    scope.self &&
    !global &&
    !findVariable(scope, 'base')
  ) {
    return readBase(scope, selfAt(scope, object.span), name, span);
  }
  const borne = checkBorneField(scope, syntax, guards);
  if (borne) return borne;
  if (object.kind === 'member' && object.name.text === 'base') {
    const unit = checkObject(scope, object, guards);
    if (unit.type.kind === 'unit' && !fieldOf(scope, unit.type, 'base'))
      return readBase(scope, unit, name, span);
    return memberOfLink(scope, readMember(scope, unit, object.name, object.span), syntax, guards);
  }
  return memberOfLink(scope, checkLink(scope, object, guards), syntax, guards);
}

function memberOfLink(
  scope: Scope,
  link: Expression,
  syntax: S.MemberExpression,
  guards: Guards,
): Expression {
  const { name, span } = syntax;
  if (link.kind === 'field' && link.field.pool) {
    const { max } = link.field.pool;
    offer(scope.context, name.span, () => [{ name: 'max', kind: 'value', detail: `${max.name}: number` }]);
    if (name.text === 'max') {
      const value = readField(scope, max, link.of, span);
      return link.read === 'base' && value.kind === 'field' ? { ...value, read: 'base' } : value;
    }
  }
  return readMember(scope, present(scope, link, syntax, guards), name, span);
}

function fieldOf({ context }: Scope, type: Type, name: string): Field | undefined {
  if (type.kind === 'unit' || type.kind === 'piece') return type.of && findField(context, type.of, name);
  const member =
    type.kind === 'team' || type.kind === 'hit'
      ? findMember(context, context.program[type.kind], name)
      : undefined;
  return member?.kind === 'field' ? member.value : undefined;
}

export function readMember(scope: Scope, object: Expression, name: S.Name, span: S.Span): Expression {
  const { context } = scope;
  const { type } = object;
  if (isMistake(object)) return mistake(span);
  offer(context, name.span, () => visibleMembers(context, type));

  const field = fieldOf(scope, type, name.text);
  if (field) {
    noteReference(context, name.span, field);
    return readField(scope, field, object, span);
  }
  const column = type.kind === 'member' ? type.of.columns.find((each) => each.name === name.text) : undefined;
  if (column) {
    noteReference(context, name.span, column);
    return { kind: 'cell', row: object, column, type: column.type, span };
  }
  const native = memberNatives[type.kind]?.get(name.text);
  if (native && type.kind === 'tile' && name.text === 'terrain')
    return readTerrain(scope, native, object, name, span);
  if (native && !native.parameters) return readNativeMember(scope, native, object, name.span, span);
  return reportUnknownMember(scope, object, name, false);
}

function readBase(scope: Scope, unit: Expression, name: S.Name, span: S.Span): Expression {
  const value = readMember(scope, unit, name, span);
  if (value.kind === 'field') return { ...value, read: 'base' };
  return isMistake(value)
    ? value
    : fail(scope, name.span, `only a stat has a base value, and ${quote(name.text)} is not one`);
}

function checkRow(scope: Scope, of: Enumeration, name: S.Name, span: S.Span): Expression {
  const { context } = scope;
  offer(context, name.span, () => [...of.members, ...visibleMembers(context, { kind: 'list', of: NUMBER })]);
  const member = context.ledger.rows.get(of)?.get(name.text);
  if (member) {
    noteReference(context, name.span, member);
    return constant({ kind: 'member', value: member }, span);
  }
  if (isExcused(context, name)) return mistake(span);
  return fail(scope, name.span, `${of.name} has no ${quote(name.text)}`, {
    label: didYouMean(context, name.text, () => namesOf(of.members)),
    hint: memberNatives.list?.has(name.text) ? `Call it with brackets: \`${name.text}(…)\`.` : undefined,
  });
}

function checkIndex(scope: Scope, syntax: S.IndexExpression, guards: Guards): Expression {
  const { object, span } = syntax;
  const chart = object.kind === 'index' ? findChart(scope, object.object) : undefined;
  if (chart && object.kind === 'index') {
    const row = checkAs(scope, object.index, { kind: 'member', of: chart.rows });
    const column = checkAs(scope, syntax.index, { kind: 'member', of: chart.columns });
    return { kind: 'chart', chart, row, column, type: NUMBER, span };
  }

  const link = checkLink(scope, object, guards);
  if (link.kind === 'field' && link.field.index && !link.key) {
    return { ...link, key: checkAs(scope, syntax.index, { kind: 'member', of: link.field.index }), span };
  }
  const axis = link.kind === 'field' ? link.field.axes?.[link.indices?.length ?? 0] : undefined;
  if (link.kind === 'field' && axis)
    return { ...link, indices: [...(link.indices ?? []), checkAlong(scope, axis, syntax.index)], span };
  const list = finish(scope, link);
  if (list.type.kind !== 'list') {
    checkExpression(scope, syntax.index, mistake(span).type);
    return isMistake(list)
      ? mistake(span)
      : fail(scope, list.span, `\`[…]\` cannot follow ${phraseType(list.type)}`);
  }
  const argument = checkPosition(scope, syntax.index);
  if (isMistake(argument) && syntax.index.kind === 'number') return argument;
  return { kind: 'list-operation', operation: 'at', list, argument, type: optional(list.type.of), span };
}

function findChart(scope: Scope, syntax: S.Expression): Chart | undefined {
  if (syntax.kind !== 'name' || findVariable(scope, syntax.name.text)) return undefined;
  const global = scope.context.globals.get(syntax.name.text);
  if (global?.kind !== 'chart') return undefined;
  noteReference(scope.context, syntax.span, global.value);
  return global.value;
}
