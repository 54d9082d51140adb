import type * as S from '@fray/parser';
import { checkExpression } from '../code/expressions.ts';
import { coerce } from '../code/mismatch.ts';
import { topScope, unitScope } from '../code/scope.ts';
import { requireFixed } from '../constants/check.ts';
import { schedule } from '../context/agenda.ts';
import { type Context, listed, quote, report } from '../context/context.ts';
import { declare, findGlobal, withdraw } from '../context/globals.ts';
import { noteDeclaration } from '../context/symbols.ts';
import { isDamaged } from '../context/syntax-errors.ts';
import { readUnits } from '../data/units.ts';
import {
  type Class,
  type Expression,
  type Group,
  isKindOf,
  type Template,
  type Type,
} from '../program/index.ts';
import { withArticle } from '../types/describe.ts';
import { fits, ITEM, JOB, optional } from '../types/types.ts';
import { newTemplate } from './class-template.ts';
import { orderByAncestry } from './ancestry.ts';
import { named, newClass, ofKind, setGlyphs, single } from './clauses.ts';
import { hasValue, isOrphan, ungivenFields } from './fields.ts';
import { giveValues } from './values.ts';

export interface UnitDraft {
  value: Template;
  syntax: S.UnitDeclaration;
}

export interface ImportDraft {
  group: Group;
  syntax: S.UnitsDeclaration;
}

/** What a unit's class is until its parent is found. */
const NO_CLASS: Class = newClass({ text: 'Unit', quoted: false, span: { file: '', start: 0, end: 0 } });

export function declareUnit(context: Context, syntax: S.UnitDeclaration): UnitDraft {
  const value = newTemplate(named(syntax.name), NO_CLASS);
  declare(context, { kind: 'template', value });
  noteDeclaration(context, value, 'unit', () => `unit ${value.name}: ${syntax.parent.text}`);
  return { value, syntax };
}

export function declareImport(context: Context, syntax: S.UnitsDeclaration): ImportDraft {
  const group: Group = { ...named(syntax.name), members: [] };
  if (declare(context, { kind: 'group', value: group })) context.program.groups.push(group);
  return { group, syntax };
}

/** Declares a unit for each row of each data file, adding to `units`. */
export function declareImportedUnits(context: Context, imports: ImportDraft[], units: UnitDraft[]): void {
  for (const { group, syntax } of imports) {
    readUnits(context, syntax, (row) => {
      const draft = declareUnit(context, row);
      units.push(draft);
      group.members.push(draft.value);
      return draft.value;
    });
  }
}

/** Finds each unit's class, and takes in what the unit gives. A unit with no class is as good as undeclared. */
export function linkUnits(context: Context, drafts: UnitDraft[]): void {
  for (const { value, syntax } of drafts) {
    const parent = findGlobal(context, syntax.parent, ['class', 'template']);
    if (parent?.kind === 'class') value.class = parent.value;
    else value.parent = parent?.value;
  }
  const byUnit = new Map(
    drafts.map(({ value, syntax }) => [value, { syntax, parentSpan: syntax.parent.span }]),
  );
  for (const unit of orderByAncestry(context, byUnit).ordered) {
    unit.class = unit.parent?.class ?? unit.class;
    const syntax = byUnit.get(unit)?.syntax;
    if (syntax && unit.class !== NO_CLASS) declareUnitMembers(context, unit, syntax);
  }
  for (const { value } of drafts) {
    if (context.globals.get(value.name)?.value !== value) continue;
    if (value.class !== NO_CLASS && !isOrphan(context, value.class)) context.program.templates.push(value);
    else withdraw(context, value.name);
  }
}

function declareUnitMembers(context: Context, unit: Template, { members, span }: S.UnitDeclaration): void {
  const meant = giveValues(unitScope(context, unit.class), unit, unit.class, ofKind(members, 'value'));
  setGlyphs(context, unit, members);
  // A derived unit has all that its parent has, and any gap is reported there.
  const missing = unit.parent
    ? []
    : ungivenFields(context, unit.class).filter(
        (field) => !hasValue(unit, field) && !meant.includes(field.name),
      );
  const [first] = missing;
  if (first && !isDamaged(context, span)) {
    report(
      context,
      unit.span,
      `${quote(unit.name)} needs a value for ${listed(missing.map((field) => quote(field.name)))}`,
      {
        related: [{ span: first.span, label: 'this has no default' }],
      },
    );
  }

  const job = single(context, members, 'job');
  const wears = ofKind(members, 'wears');
  if (!job && wears.length === 0) return;
  schedule(context, 'bodies', () => {
    unit.job = job && checkBorne(context, unit, job.job, JOB);
    if (wears.length > 0)
      unit.wears = wears.flatMap(({ items }) => items.map((item) => checkBorne(context, unit, item, ITEM)));
  });
}

/** A job or item that a unit starts with, named outright or by a param. */
function checkBorne(context: Context, unit: Template, name: S.Name, type: Type): Expression {
  const scope = topScope(context);
  const checked = checkExpression(scope, { kind: 'name', name, span: name.span }, type);
  const value = requireFixed(
    context,
    fits(checked.type, optional(type)) && checked.type.kind !== 'none'
      ? checked
      : coerce(scope, checked, type),
    'what a unit starts with',
  );
  const borne = value.kind === 'constant' ? value.value : undefined;
  const bearer = borne?.kind === 'item' || borne?.kind === 'job' ? borne.value.bearer : undefined;
  if (bearer && !isKindOf(unit.class, bearer) && !context.ledger.orphans.has(bearer)) {
    report(
      context,
      name.span,
      `${quote(name.text)} is for ${withArticle(bearer.name)}, and ${quote(unit.name)} is ${withArticle(unit.class.name)}`,
    );
  }
  return value;
}
