import { entryOf } from '@fray/abi';
import type * as S from '@fray/parser';
import { requirePure, requireReadOnly } from '../analysis/purity.ts';
import { checkAs, checkExpression } from '../code/expressions.ts';
import { coerce } from '../code/mismatch.ts';
import { constant, mistake, zeroOf } from '../code/nodes.ts';
import type { Scope } from '../code/scope.ts';
import { requireConstant } from '../constants/check.ts';
import { defer, schedule, settle } from '../context/agenda.ts';
import { quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { type OwnedMember, type Owner } from '../context/ledger.ts';
import { noteDeclaration } from '../context/symbols.ts';
import { isDamaged, isUnsure } from '../context/syntax-errors.ts';
import {
  fieldsOf,
  givenValue,
  type Class,
  type Expression,
  type Field,
  type Template,
  type Type,
} from '../program/index.ts';
import { describeType, phraseType } from '../types/describe.ts';
import { constantType, inferredType, resolveType } from '../types/resolve.ts';
import { ERROR, NUMBER, required } from '../types/types.ts';
import { declareIndex, describeIndex } from './axes.ts';
import { classTemplate } from './class-template.ts';
import { named } from './clauses.ts';

const NO_MEMBERS: ReadonlyMap<string, OwnedMember> = new Map();

export function membersOf(context: Context, owner: Owner): ReadonlyMap<string, OwnedMember> {
  return context.ledger.owned.get(owner) ?? NO_MEMBERS;
}

/** A field, method or label, inherited ones included. */
export function findMember(context: Context, owner: Owner, name: string): OwnedMember | undefined {
  for (let at: Owner | undefined = owner; at; at = 'parent' in at ? at.parent : undefined) {
    const member = membersOf(context, at).get(name);
    if (member) return member;
  }
  return undefined;
}

export function findField(context: Context, owner: Owner, name: string): Field | undefined {
  const member = findMember(context, owner, name);
  return member?.kind === 'field' ? member.value : undefined;
}

export function isOrphan(context: Context, owner: Class | undefined): boolean {
  for (let at = owner; at; at = at.parent) if (context.ledger.orphans.has(at)) return true;
  return false;
}

/** False, with an error, if the owner or a class it descends from has the name already. Methods may override. */
export function addMember(context: Context, owner: Owner, member: OwnedMember): boolean {
  const { name, span } = member.value;
  if (name === '') return false;
  const own = entryOf(context.ledger.owned, owner, () => new Map<string, OwnedMember>());
  const earlier = findMember(context, owner, name);
  if (earlier && own.has(name))
    reportDuplicate(context, `${quote(name)} is declared twice`, span, earlier.value.span);
  else if (earlier && (earlier.kind !== 'method' || member.kind !== 'method')) {
    report(context, span, `${quote(name)} is inherited, and cannot be declared again`, {
      related: [{ span: earlier.value.span, label: 'declared here' }],
      hint: earlier.kind === member.kind ? `To give it a new default, write \`${name} = …\`.` : undefined,
    });
  } else own.set(name, member);
  return own.get(name) === member;
}

/** The type of a field, inferred from its default on first need. */
export function typeOfField(context: Context, field: Field, usedAt = field.span): Type {
  return settle(context, field, usedAt) && !isUnsure(context, field.span, usedAt) ? field.type : ERROR;
}

export type FieldSyntax = Pick<S.StatMember, 'name' | 'key' | 'axes' | 'type' | 'value' | 'atLeast'> &
  Pick<S.VarMember, 'hidden'>;

/** Declares a stat, var or formula. Its default is checked in `scope`. */
export function declareField(
  scope: Scope,
  owner: Owner,
  kind: Pick<Field, 'owner' | 'role'>,
  syntax: FieldSyntax,
): Field {
  const { context } = scope;
  const { name, value, atLeast, hidden } = syntax;
  const field: Field = { ...named(name), ...kind, type: value ? ERROR : NUMBER };
  const isSound = declareIndex(context, field, syntax);
  if (hidden) field.hidden = hidden;
  const detail = (): string =>
    `${hidden ? `${hidden} ` : ''}${field.role} ${field.name}${describeIndex(context, field)}: ${describeType(field.type)}`;
  noteDeclaration(context, field, field.role, detail);
  if (addMember(context, owner, { kind: 'field', value: field })) owner.fields.push(field);

  const given = { value: mistake(name.span) };
  if (value) owner.given.set(field, given);
  if (!isSound) field.type = ERROR;
  else if (syntax.type) {
    field.type = storedType(context, field, resolveType(context, syntax.type), syntax.type.span);
    if (value) schedule(context, 'bodies', () => (given.value = checkGiven(scope, field, value)));
  } else if (value) {
    const work = (): void => {
      const checked = checkExpression(scope, value);
      field.type = storedType(context, field, inferredType(context, checked, name.text), value.span);
      given.value = acceptGiven(context, field, checked);
    };
    defer(context, field, { name: name.text, work });
  }
  if (atLeast) schedule(context, 'bodies', () => checkAtLeast(scope, field, atLeast));
  return field;
}

export function declarePool(scope: Scope, owner: Class, { name, life, value, starts }: S.PoolMember): Field {
  const { context } = scope;
  const max: Field = { name: `${name.text}.max`, span: name.span, owner: 'unit', role: 'stat', type: NUMBER };
  const pool: NonNullable<Field['pool']> = { max, starts: undefined, life };
  const field: Field = { ...named(name), owner: 'unit', role: 'pool', type: NUMBER, pool };
  noteDeclaration(context, field, 'pool', () => `${life ? 'life' : 'pool'} ${name.text}: number`);
  context.recorder.aliases.set(max, field);
  if (addMember(context, owner, { kind: 'field', value: field })) owner.fields.push(field);

  const given = { value: mistake(name.span) };
  if (value) owner.given.set(max, given);
  schedule(context, 'bodies', () => {
    if (value) given.value = checkGiven(scope, max, value);
    pool.starts = starts && checkGiven(scope, field, starts);
  });
  return field;
}

function checkAtLeast(scope: Scope, field: Field, syntax: S.Expression): void {
  const type = typeOfField(scope.context, field);
  field.atLeast = checkAs(scope, syntax, NUMBER);
  requirePure(scope.context, field.atLeast, '`at least`');
  if (type.kind !== 'number' && type.kind !== 'error') {
    report(
      scope.context,
      syntax.span,
      `\`at least\` needs a number, but ${quote(field.name)} is ${phraseType(type)}`,
    );
  }
}

/** The type, unless it is one that lives only while a rule runs. */
function storedType(context: Context, field: Field, type: Type, span: S.Span): Type {
  const { kind } = required(type);
  if (kind === 'list' && field.role === 'stat' && field.owner === 'unit' && !field.index) {
    return constantType(context, type, span, 'a list in a stat');
  }
  const isKept = field.role === 'var' && field.owner !== 'hit' && !field.axes;
  const held = required(type.kind === 'list' && isKept ? type.of : type).kind;
  if (held !== 'list' && held !== 'hit' && held !== 'choice') return type;
  report(context, span, `${quote(field.name)} cannot hold ${phraseType(required(type))}`, {
    hint:
      held === 'list'
        ? listHint(field)
        : 'It lasts only while its rule runs. Keep the parts that you need instead.',
  });
  return ERROR;
}

function listHint({ axes, owner }: Field): string {
  if (axes)
    return 'A var by number or by tile holds one value for each. For a list at each, keep pieces that have a list.';
  if (owner === 'hit')
    return 'A hit lasts only while it is dealt. Keep the list in a `var` of a unit or of the rules.';
  return "A `var` can hold a list, and a unit's `stat` a constant one. For a list that is worked out afresh, use `fn`.";
}

/** A value for a field: its default, or what a class, unit or roster gives it. */
export function checkGiven(scope: Scope, field: Field, syntax: S.Expression): Expression {
  const type = typeOfField(scope.context, field, syntax.span);
  return acceptGiven(scope.context, field, coerce(scope, checkExpression(scope, syntax, type), type));
}

function acceptGiven(context: Context, field: Field, value: Expression): Expression {
  if (field.axes?.[0]?.kind === 'tiles') requirePure(context, value, 'what every tile starts with');
  if (field.type.kind === 'list' && field.role === 'stat') {
    const list = requireConstant(context, value, 'a list in a stat');
    return list ? constant(list, value.span, field.type) : mistake(value.span);
  }
  if (value.kind === 'constant') return value;
  if (field.role === 'formula') entryOf(context.ledger.formulas, field, () => []).push(value);
  requireReadOnly(context, [value], field.role === 'formula' ? 'a formula' : 'a starting value');
  return value;
}

/** Reports a field that nothing can give a value to later, and that has none. */
export function requireStart(context: Context, field: Field, syntax: FieldSyntax): void {
  if (syntax.value || (field.role === 'var' && zeroOf(field.type, field.span))) return;
  report(context, field.span, `${quote(field.name)} needs a value to start with`, {
    hint:
      field.role === 'var'
        ? 'Only a number, a bool, a list or a type with `?` can do without.'
        : `Write \`${field.name} = 0\`, say.`,
  });
}

/** Whether a unit has a value for a field, of its own or by default. */
export function hasValue(template: Template, field: Field): boolean {
  const stored = field.pool?.max ?? field;
  if (givenValue(template, stored) || (field.role === 'var' && zeroOf(field.type, field.span))) return true;
  return field.index?.members.every((key) => givenValue(template, stored, key)) ?? false;
}

export function hasDefault(owner: Class, field: Field): boolean {
  return hasValue(classTemplate(owner), field);
}

/** The fields that each unit of a class must give. */
export function ungivenFields(context: Context, owner: Class): Field[] {
  return entryOf(context.ledger.ungiven, owner, () =>
    fieldsOf(owner).filter((field) => !hasDefault(owner, field) && !isDamaged(context, field.span)),
  );
}
