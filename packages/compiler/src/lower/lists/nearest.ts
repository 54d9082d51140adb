import { contains, type Expression, type Local } from '@fray/checker';
import { extendTable, stepFormatOf, stepsIn, tableFrom } from '../../battle/board.ts';
import { guarded, kindOfList, settle, type List } from '../../emit/lists/list.ts';
import { any, least, type Found } from '../../emit/lists/queries.ts';
import { bind, type Scope } from '../../emit/scope.ts';
import { isInert } from '../../emit/source.ts';
import type { Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { lower } from '../expressions.ts';

/**
 * `min_by(e => steps(a, e))`, the commonest question on a board. It needs the steps from `a` only as far as the
 * nearest element, where the general way would have the whole level walked. Undefined for any other key.
 */
export function nearestByWalking(
  s: Scope,
  source: List,
  parameter: Local,
  keys: Expression[],
): Found | undefined {
  const { c } = s;
  const [key] = keys;
  if (keys.length > 1 || key?.kind !== 'built-in' || key.name !== 'steps' || !isInert(c.program, key))
    return undefined;
  const varies = (end: Expression): boolean =>
    contains(end, (node) => node.kind === 'local' && node.local === parameter);
  const [start, end] = [key.args.find((each) => !varies(each)), key.args.find(varies)];
  if (!start || !end) return undefined;

  const list = settle(c, source, key.span);
  const present = c.keep(any(s, list, key.span));
  const value = guarded(c, present, () => {
    const { notYetKnown } = stepFormatOf(c);
    const from = c.keep(lower(s, start));
    const [table, nearest] = [c.variable(tableFrom(c, from)), c.variable(v.constant(kindOfList(list), 0))];
    const stepsTo = (element: Value, within: Scope): Value => {
      bind(within, parameter, element);
      return v.bounded(stepsIn(c, v.get(table), lower(within, end)), 0, notYetKnown);
    };
    c.loop({ trips: 1 }, (found) => {
      c.set(
        nearest,
        least(s, list, 1, { span: key.span, inert: true, apply: (...args) => [stepsTo(...args)] }).value,
      );
      c.usually(v.lt(stepsTo(c.read(nearest), s), notYetKnown), () => c.jump(found));
      c.set(table, extendTable(c, from));
    });
    return c.read(nearest);
  });
  return { present, value };
}
