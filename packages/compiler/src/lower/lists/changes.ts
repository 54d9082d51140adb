import { MAX_ROLL, required } from '@fray/abi';
import type { Expression, Statement } from '@fray/checker';
import type { Span } from '@fray/parser';
import { arithmetic, finite } from '../../emit/arithmetic.ts';
import { Context } from '../../emit/context.ts';
import { requireWhole } from '../../emit/dice.ts';
import { isListVar } from '../../emit/field-cells.ts';
import {
  addAll,
  clearList,
  contentsOf,
  insert,
  localList,
  removeAt,
  removeFirst,
  replaceAll,
  setAt,
  type ChangingList,
} from '../../emit/lists/changing.ts';
import { elementAt } from '../../emit/lists/list.ts';
import { at } from '../../emit/lists/queries.ts';
import { shuffleInPlace } from '../../emit/lists/transforms.ts';
import { asNumber } from '../../emit/notes.ts';
import { elementOf, kindOf } from '../../emit/representation.ts';
import type { Scope } from '../../emit/scope.ts';
import type { Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { listInVar } from '../../vars/heap.ts';
import { placeChanged } from '../assignments.ts';
import { lower } from '../expressions.ts';
import { baseOf, lowerPlace, type Place } from '../fields.ts';
import { startsEmpty } from '../starting-values.ts';
import { optionalOf } from './expressions.ts';

type Change = Expression & { kind: 'list-change' };

/** The list of a var, or of a local that is changed in place. Undefined for any other list. */
export function changingListOf(s: Scope, e: Expression): { list: ChangingList; place?: Place } | undefined {
  const binding = e.kind === 'local' ? s.locals.get(e.local) : undefined;
  if (binding && 'changing' in binding) return { list: binding.changing };
  if (e.kind !== 'field' || !isListVar(e.field)) return undefined;
  const place = lowerPlace(s, e);
  return { list: listInVar(s.c, e.field, s.c.keep(baseOf(place))), place };
}

/** Counted from 0. One that is out of all range stays so. */
export function positionOf(c: Context, given: Value, span: Span): Value {
  const kept = c.keep(given);
  requireWhole(c, v.min(v.max(kept, 0), MAX_ROLL), 'a position in a list', span);
  // Bounds that any whole number is within cost nothing.
  const whole = v.round(v.min(v.max(kept, 1 - 2 ** 31), 2 ** 31 - 1));
  return c.keep(v.sub(v.convert(whole, 'i32'), 1));
}

/** With `isNew`, one past the end will do. */
function requirePosition(c: Context, list: ChangingList, given: Value, span: Span, isNew: boolean): Value {
  const [position, length] = [positionOf(c, given, span), c.load(c.cells.list.length, list.address())];
  c.failIf(v.not(v.ltUnsigned(position, v.add(length, Number(isNew)))), span, [
    `\`${list.name}\` has no position `,
    asNumber(given),
    ': its length is ',
    asNumber(length),
  ]);
  return position;
}

function change(s: Scope, e: Change, list: ChangingList): Value | void {
  const { c } = s;
  const { span } = e;
  const [first = v.ZERO, second] = e.args.map((arg) => c.keep(lower(s, arg)));
  const spanOf = (at: number): Span => e.args[at]?.span ?? span;
  switch (e.change) {
    case 'add':
      return insert(c, list, first, second && requirePosition(c, list, second, spanOf(1), true), span);
    case 'add_all':
      return addAll(c, list, first, span);
    case 'remove':
      return removeFirst(c, list, first, span);
    case 'remove_at': {
      const position = positionOf(c, first, spanOf(0));
      const found = at(s, contentsOf(c, list, span), position, span);
      c.when(found.present, () => removeAt(c, list, position, span));
      return optionalOf(found, elementOf(e.list.type), e.type);
    }
    case 'shuffle':
      return shuffleInPlace(c, contentsOf(c, list, span), span);
    case 'clear':
      return clearList(c, list);
    case 'set': {
      const [position, value] = [requirePosition(c, list, first, spanOf(0), false), required(second)];
      if (e.operator === '=') return setAt(c, list, position, value);
      const old = elementAt(c, list.address(), list.kind, position);
      return setAt(c, list, position, finite(c, arithmetic(c, e.operator, old, value, span), span));
    }
  }
}

export function lowerListChange(s: Scope, e: Change): Value {
  if (s.gather) {
    s.gather(s.c.keep(lower(s, required(e.args[0]))));
    return v.ZERO;
  }
  const { list, place } = required(changingListOf(s, e.list));
  const result = s.c.keep(change(s, e, list) ?? v.ZERO);
  if (place) placeChanged(s, place);
  return result;
}

/** Declares such a local, or gives it other contents. */
export function setChangingLocal(s: Scope, statement: Statement & { kind: 'set-local' }): void {
  const { c } = s;
  const { local, value, span } = statement;
  const contents = startsEmpty(c, value) ? undefined : c.keep(lower(s, value));
  // Code may be written out several times, and each copy declares the local afresh.
  if (c.facts.once('declaration', local, () => statement) === statement)
    s.locals.set(local, { changing: localList(c, local, kindOf(elementOf(local.type))) });
  const { list } = required(changingListOf(s, { kind: 'local', local, type: local.type, span }));
  if (contents) replaceAll(c, list, contents, span);
  else clearList(c, list);
}
