import type { Expression } from '@fray/checker';
import type { Found } from '../emit/lists/queries.ts';
import { elementOf, inner, isPresent, kindOf, unwrap } from '../emit/representation.ts';
import type { Scope } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from './expressions.ts';
import { find } from './lists/expressions.ts';

/**
 * An optional that is about to be tested, as in `a?.b ?? 0`, with no packing of the two parts into one value.
 * A `number?` is packed as a float, and would never again be known to be whole.
 */
export function lowerOptional(s: Scope, e: Expression): Found {
  const { c } = s;
  const kind = kindOf(inner(e.type));
  if (e.kind === 'some') return { present: v.TRUE, value: lower(s, e.value) };
  if (e.kind === 'constant' && e.value.kind === 'none')
    return { present: v.ZERO, value: v.constant(kind, 0) };
  if (e.kind === 'list-operation' && elementOf(e.list.type).kind !== 'optional') return find(s, e);
  if (e.kind !== 'if' || kind !== 'number') {
    const held = c.keep(lower(s, e));
    return { present: isPresent(held), value: unwrap(held, e.type) };
  }
  const value = c.variable(v.number(0));
  const side = (which: Expression) => (): Value => {
    const found = lowerOptional(s, which);
    c.set(value, found.value);
    return found.present;
  };
  const present = c.either(lower(s, e.condition), 'i32', side(e.then), side(e.otherwise));
  return { present, value: c.read(value) };
}
