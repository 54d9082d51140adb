import { entryOf } from '@fray/abi';
import type * as S from '@fray/parser';
import { directEffect } from '../analysis/effects.ts';
import { requireReadOnly } from '../analysis/purity.ts';
import { contains } from '../analysis/walk.ts';
import { checkAs } from '../code/expressions.ts';
import { constant } from '../code/nodes.ts';
import { topScope } from '../code/scope.ts';
import { requireConstant } from '../constants/check.ts';
import { quote, report, textOf, type Context } from '../context/context.ts';
import type { Column, Enumeration, Expression, Member, Type } from '../program/index.ts';
import { constantType, resolveType } from '../types/resolve.ts';
import { NUMBER, optional, required } from '../types/types.ts';
/** `dice` and `label` are types only here, and only if the program declares nothing by those names. */
export function typeOfColumn(
  context: Context,
  { type, name }: S.TableField,
): Pick<Column, 'type' | 'isDice'> {
  const bare = type.kind === 'optional' ? type.inner : type;
  const word =
    bare.kind === 'named' && context.globals.get(bare.name.text)?.kind !== 'enumeration'
      ? bare.name.text
      : '';
  const asWritten = (inner: Type): Type => (bare === type ? inner : optional(inner));
  if (word === 'dice') return { type: asWritten(NUMBER), isDice: true };
  if (word === 'label')
    return {
      type: asWritten({
        kind: 'member',
        of: { name: 'label', span: name.span, members: [], columns: [], isText: true },
      }),
    };
  return { type: constantType(context, resolveType(context, type), type.span, 'a table') };
}

function textsOf({ type }: Column): Enumeration | undefined {
  const bare = required(type);
  return bare.kind === 'member' && bare.of.isText ? bare.of : undefined;
}

export function isLabel(column: Column): boolean {
  return textsOf(column) !== undefined;
}

const knownTexts = new WeakMap<Enumeration, Map<string, Member>>();

/** Each text of a column is a member of an enum of its own, so no text enters a battle. */
export function labelCell(column: Column, text: string, span: S.Span): Expression | undefined {
  const of = textsOf(column);
  if (!of) return undefined;
  const known = knownTexts.get(of) ?? new Map<string, Member>();
  knownTexts.set(of, known);
  const value = entryOf(known, text, () => ({
    name: text,
    span,
    of,
    index: of.members.length,
    cells: new Map(),
  }));
  of.members[value.index] = value;
  return constant({ kind: 'member', value }, span, column.type);
}

const PLAIN_DICE = /^\d*d\d+( ?[-+] ?\d+)?$/i;
const knownDice = new WeakMap<Column, Map<string, Expression>>();

/** A constant, except in a `dice` column. Undefined after a mistake. */
export function checkCell(context: Context, column: Column, syntax: S.Expression): Expression | undefined {
  const text = column.isDice ? textOf(context, syntax.span) : '';
  if (!PLAIN_DICE.test(text)) return checkValue(context, column, syntax);
  // A long table repeats a few rolls, so its rows share their code.
  const known = knownDice.get(column) ?? new Map<string, Expression>();
  knownDice.set(column, known);
  const earlier = known.get(text);
  if (earlier) return { ...earlier, span: syntax.span };
  const said = context.diagnostics.length;
  const value = checkValue(context, column, syntax);
  if (value && context.diagnostics.length === said) known.set(text, value);
  return value;
}

function checkValue(context: Context, column: Column, syntax: S.Expression): Expression | undefined {
  const { span } = syntax;
  if (isLabel(column) && syntax.kind !== 'missing' && syntax.kind !== 'none') {
    if (syntax.kind === 'name' || syntax.kind === 'number')
      return labelCell(column, syntax.kind === 'name' ? syntax.name.text : textOf(context, span), span);
    report(context, span, `${quote(column.name)} is a label, which takes text in quotes`);
    return undefined;
  }
  const value = checkAs(topScope(context), syntax, column.type);
  const isRolled = contains(value, (node) => directEffect(node) === 'roll');
  if (column.isDice && (isRolled || contains(value, ({ kind }) => kind === 'param' || kind === 'call'))) {
    requireReadOnly(context, [value], 'a cell of a table');
    return value;
  }
  if (isRolled && required(column.type).kind === 'number') {
    report(context, span, `${quote(column.name)} holds plain numbers, but this rolls dice`, {
      hint: `Declare the column as \`${column.name}: dice\`.`,
    });
    return undefined;
  }
  const known = requireConstant(context, value, 'a cell of a table');
  return known && constant(known, span, column.type);
}
