import { decimal, MAX_LIST, withCommas } from '@fray/abi';
import type * as S from '@fray/parser';
import { mistake } from '../code/nodes.ts';
import { topScope } from '../code/scope.ts';
import { checkFixed, declaredValue } from '../constants/check.ts';
import { schedule } from '../context/agenda.ts';
import { quote, report, textOf, type Context } from '../context/context.ts';
import { findGlobal } from '../context/globals.ts';
import type { Axis, Expression, Field } from '../program/index.ts';
import { NUMBER } from '../types/types.ts';
import type { FieldSyntax } from './fields.ts';
/** Takes in the brackets after a field's name. False after a mistake. */
export function declareIndex(context: Context, field: Field, { key, axes }: FieldSyntax): boolean {
  const isTile = (name: S.Name): boolean =>
    name.text === 'Tile' && context.globals.get('Tile')?.kind !== 'enumeration';
  if (key && !isTile(key)) {
    const index = findGlobal(context, key, ['enumeration'])?.value;
    if (index) field.index = index;
    return index !== undefined;
  }
  const written: S.Expression[] = key ? [{ kind: 'name', name: key, span: key.span }] : (axes ?? []);
  const [first] = written;
  if (!first) return true;
  if (field.role !== 'var' || field.owner === 'hit') {
    report(
      context,
      first.span,
      `${field.owner === 'hit' ? "a hit's var" : `a ${field.role}`} cannot have values by number, by tile or by several keys`,
      {
        hint: 'A `var` of a unit, a team, a piece or the rules can. For constants by two keys, use a chart.',
      },
    );
    return false;
  }
  const checked = written.map((axis): Axis | undefined => {
    if (axis.kind === 'range') return checkRange(context, axis);
    if (axis.kind === 'name' && isTile(axis.name) && written.length === 1) return { kind: 'tiles' };
    if (axis.kind !== 'name' || isTile(axis.name) || context.globals.get(axis.name.text)?.kind === 'param')
      return reportAxis(context, axis);
    const of = findGlobal(context, axis.name, ['enumeration'])?.value;
    return of && { kind: 'members', of };
  });
  if (!checked.every((axis) => axis !== undefined)) return false;
  field.axes = checked;
  schedule(context, 'whole', () => checkSize(context, field, checked));
  return true;
}

function reportAxis(context: Context, axis: S.Expression): undefined {
  if (axis.kind === 'missing') return undefined;
  const text = textOf(context, axis.span);
  if (text === 'Tile')
    report(context, axis.span, 'a var by tile has no other key', { hint: 'Declare one var for each.' });
  else
    report(context, axis.span, 'expected a range, an enum, a table or `Tile` here', {
      hint: `To count up to it, write \`[1..${text}]\`.`,
    });
  return undefined;
}

function checkRange(context: Context, { from, to }: S.RangeExpression): Axis {
  const axis: Axis = { kind: 'range', low: mistake(from.span), high: mistake(to.span) };
  const check = (end: S.Expression): Expression =>
    checkFixed(topScope(context), end, NUMBER, 'the end of this range');
  schedule(context, 'bodies', () => Object.assign(axis, { low: check(from), high: check(to) }));
  return axis;
}

function checkSize(context: Context, { name, span }: Field, axes: Axis[]): void {
  const size = axes.reduce((product, axis) => {
    if (axis.kind !== 'range') return product * (axis.kind === 'members' ? axis.of.members.length : 1);
    const [low, high] = [declaredValue(context, axis.low), declaredValue(context, axis.high)];
    if (low?.kind !== 'number' || high?.kind !== 'number') return product;
    if (!decimal.isWhole(low.value) || !decimal.isWhole(high.value) || high.value < low.value)
      report(
        context,
        { ...axis.low.span, end: axis.high.span.end },
        'this range must go up, from a whole number to a whole number',
      );
    return product * (high.value - low.value + 1);
  }, 1);
  if (size > MAX_LIST)
    report(context, span, `${quote(name)} has ${withCommas(size)} values`, {
      label: `the limit is ${withCommas(MAX_LIST)}`,
    });
}

export function describeIndex(context: Context, { index, axes = [] }: Field): string {
  const insides = axes.map((axis) => {
    if (axis.kind === 'range') return `${textOf(context, axis.low.span)}..${textOf(context, axis.high.span)}`;
    return axis.kind === 'tiles' ? 'Tile' : axis.of.name;
  });
  return (index ? [index.name] : insides).map((inside) => `[${inside}]`).join('');
}
