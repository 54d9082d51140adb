import type * as S from '@fray/parser';
import { settle } from '../context/agenda.ts';
import { listed, quote } from '../context/context.ts';
import { isExcused, type Global } from '../context/globals.ts';
import { noteReference, offer } from '../context/symbols.ts';
import { isUnsure } from '../context/syntax-errors.ts';
import { findField, findMember, typeOfField } from '../declarations/fields.ts';
import { templateOf } from '../declarations/rosters.ts';
import {
  DIRECTIONS,
  directionsOn,
  type Column,
  type Constant,
  type Expression,
  type Field,
  type Local,
  type Member,
  type Param,
  type Type,
} from '../program/index.ts';
import { fits, listOf, NUMBER, required, sameType, TEAM } from '../types/types.ts';
import {
  globalNatives,
  memberNatives,
  nativeType,
  statusNatives,
  teamNatives,
  type Native,
} from './built-ins.ts';
import { campaignValue } from './campaign-values.ts';
import { builtIn, constant, fail, mistake, read, selfAt } from './nodes.ts';
import { findLocal, type Scope } from './scope.ts';
import { reportUnknownName } from './unknown.ts';
import { visibleNames } from './visible.ts';

/** Nearest first: locals, the unit's own fields, a scenario's names, declarations, enum members, built-ins. */
export function checkName(scope: Scope, name: S.Name, wanted: Type | undefined): Expression {
  const { context } = scope;
  offer(context, name.span, () => visibleNames(scope, wanted));
  if (name.text === '' && !name.quoted) return mistake(name.span);

  const expected = wanted && required(wanted);
  const cell = readOwnCell(scope, name);
  if (cell) return cell;
  const variable = findVariable(scope, name.text);
  const byType = expected && constantOfType(scope, name.text, expected);
  if (
    expected &&
    byType &&
    !(variable && sameType(required(typeOfVariable(scope, variable, name.span)), expected))
  ) {
    noteReference(context, name.span, byType.value);
    return constant(byType, name.span);
  }
  if (variable && !isGlobal(scope, variable)) return readVariable(scope, variable, name.span);

  const inPlay = scope.trial?.resolve(name, wanted);
  if (inPlay) return inPlay;
  if (variable) return readVariable(scope, variable, name.span);
  const global = context.globals.get(name.text);

  const native = findNativeValue(scope, name.text);
  const members = context.members.get(name.text);
  const declared = global && readGlobal(scope, global, name.span, expected, Boolean(members ?? native));
  if (declared) return declared;
  if (members && !(native && expected)) return readBareMember(scope, name, members, expected);
  return native ? readNative(scope, native, name.span) : reportUnknownName(scope, name, wanted);
}

/** In the code of a table, a bare name may be a column of the row. */
function findOwnColumn(scope: Scope, name: string): Column | undefined {
  const type = scope.subject?.type;
  return type?.kind === 'member' && !findLocal(scope, name)
    ? type.of.columns.find((each) => each.name === name)
    : undefined;
}

function readOwnCell(scope: Scope, { text, span }: S.Name): Expression | undefined {
  const column = findOwnColumn(scope, text);
  if (!column || !scope.subject) return undefined;
  noteReference(scope.context, span, column);
  return { kind: 'cell', row: read(scope.subject, span), column, type: column.type, span };
}

type Variable = Local | Field | Param;

export function findVariable(scope: Scope, name: string): Variable | undefined {
  const { context, self, subject } = scope;
  const near = subject?.type.kind === 'piece' ? subject.type.of : scope.attachment;
  const attached = near && findMember(context, near, name);
  const global = context.globals.get(name);
  return (
    findLocal(scope, name) ??
    (attached?.kind === 'field' ? attached.value : undefined) ??
    (self?.class && findField(context, self.class, name)) ??
    (global?.kind === 'param' || global?.kind === 'field' ? global.value : undefined)
  );
}

function isGlobal(scope: Scope, variable: Variable): boolean {
  return scope.context.globals.get(variable.name)?.value === variable;
}

function typeOfVariable({ context }: Scope, variable: Variable, span: S.Span): Type {
  settle(context, variable, span);
  return variable.type;
}

function readVariable(scope: Scope, variable: Variable, span: S.Span): Expression {
  noteReference(scope.context, span, variable);
  if (isUnsure(scope.context, variable.span, span)) return mistake(span);
  if ('mutable' in variable) return read(variable, span);
  if ('role' in variable) {
    const subject = variable.owner === 'piece' ? scope.subject && read(scope.subject, span) : undefined;
    return readField(scope, variable, variable.owner === 'unit' ? selfAt(scope, span) : subject, span);
  }
  return settle(scope.context, variable, span)
    ? { kind: 'param', param: variable, type: variable.type, span }
    : mistake(span);
}

export function readField(scope: Scope, field: Field, of: Expression | undefined, span: S.Span): Expression {
  const type = typeOfField(scope.context, field, span);
  const running =
    scope.body === 'modify' && of?.kind === 'self' && field.role === 'stat' && type.kind !== 'list';
  return { kind: 'field', read: running ? 'running' : 'final', field, of, key: undefined, type, span };
}

function constantOfType(
  { context }: Scope,
  name: string,
  type: Type,
): Extract<Constant, { kind: 'member' | 'action' }> | undefined {
  const member = type.kind === 'member' ? context.ledger.rows.get(type.of)?.get(name) : undefined;
  const action = type.kind === 'action' ? context.actionNames.get(name) : undefined;
  return member ? { kind: 'member', value: member } : action && { kind: 'action', value: action };
}

/** Whether an expression is a bare name whose meaning rests on the type that is expected of it. */
export function needsContext(scope: Scope, syntax: S.Expression): boolean {
  if (syntax.kind !== 'name' || findVariable(scope, syntax.name.text)) return false;
  const { members, actionNames, globals } = scope.context;
  const { text } = syntax.name;
  const kind = globals.get(text)?.kind;
  return members.has(text) || actionNames.has(text) || kind === 'template' || kind === 'class';
}

/** A roster, level or mission gives way to a member or a built-in of its name, unless it is what is expected. */
function readGlobal(
  scope: Scope,
  global: Global,
  span: S.Span,
  expected: Type | undefined,
  hasNamesake: boolean,
): Expression | undefined {
  const part = campaignValue(scope, global, span, expected);
  const isMeant = part && (!hasNamesake || (expected && fits(part.type, expected)));
  const value = isMeant ? part : constantOfGlobal(scope, global, span);
  if (value) noteReference(scope.context, span, global.value);
  return value;
}

function constantOfGlobal({ context }: Scope, global: Global, span: S.Span): Expression | undefined {
  switch (global.kind) {
    case 'status':
      return constant({ kind: 'status', value: global.value }, span);
    case 'item':
      return constant({ kind: 'item', value: global.value }, span);
    case 'job':
      return constant({ kind: 'job', value: global.value }, span);
    case 'side':
      return { kind: 'team-in-play', side: global.value.position, type: TEAM, span };
    case 'template':
    case 'class': {
      const template = templateOf(context, global, span);
      return template ? constant({ kind: 'template', value: template }, span) : mistake(span);
    }
    case 'enumeration': {
      const value = global.value.members.map((member): Constant => ({ kind: 'member', value: member }));
      return constant({ kind: 'list', value }, span, listOf({ kind: 'member', of: global.value }));
    }
    case 'group': {
      if (!settle(context, global.value, span)) return mistake(span);
      const value = global.value.members.map((member): Constant => ({ kind: 'template', value: member }));
      const type = value.length === 0 ? listOf({ kind: 'template', of: undefined }) : undefined;
      return constant({ kind: 'list', value }, span, type);
    }
    default:
      return undefined;
  }
}

function readBareMember(
  scope: Scope,
  name: S.Name,
  members: Member[],
  expected: Type | undefined,
): Expression {
  const [member] = members;
  if (member && members.length === 1) {
    noteReference(scope.context, name.span, member);
    return constant({ kind: 'member', value: member }, name.span);
  }
  if (expected?.kind === 'error' || isExcused(scope.context, name)) return mistake(name.span);
  const spellings = members.map((each) => quote(`${each.of.name}.${each.name}`));
  return fail(scope, name.span, `${quote(name.text)} could be ${listed(spellings, 'or')}`, {
    hint: 'Write the one you mean in full.',
  });
}

export function findNativeValue(scope: Scope, name: string): Native | undefined {
  return [
    scope.attachment?.kind === 'status' ? statusNatives : undefined,
    scope.self && memberNatives.unit,
    scope.ownTeam ? teamNatives : undefined,
    globalNatives,
  ]
    .map((natives) => natives?.get(name))
    .find((native) => native && !native.parameters);
}

function readNative(scope: Scope, native: Native, span: S.Span): Expression {
  const { name } = native.symbol;
  if (native === memberNatives.unit?.get(name))
    return readNativeMember(scope, native, selfAt(scope, span), span, span);
  noteReference(scope.context, span, native.symbol);
  if (native.does) return builtIn(native.does, [], nativeType(scope.context, native.result), span);
  const direction = DIRECTIONS.find((each) => each === name);
  if (direction && scope.context.program.rules.grid === 6 && !directionsOn(6).includes(direction))
    return fail(scope, span, `a hex has no neighbour to the ${direction}`, {
      hint: `Its directions are ${listed(directionsOn(6))}.`,
    });
  return direction
    ? constant({ kind: 'direction', value: direction }, span)
    : { kind: 'own-team', type: TEAM, span };
}

export function readNativeMember(
  scope: Scope,
  native: Native,
  of: Expression,
  nameSpan: S.Span,
  span: S.Span,
): Expression {
  noteReference(scope.context, nameSpan, native.symbol);
  if (native.does === 'primary' && scope.body === 'modify' && of.kind === 'self') {
    return builtIn('running_primary', [], NUMBER, span);
  }
  return native.does
    ? builtIn(native.does, [of], nativeType(scope.context, native.result), span)
    : mistake(span);
}
