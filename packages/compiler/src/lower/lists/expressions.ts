import type { Expression, Lambda, Local, Type } from '@fray/checker';
import { ofClass, readyAmong } from '../../battle/unit-lists.ts';
import { requireWhole } from '../../emit/dice.ts';
import { contentsOf } from '../../emit/lists/changing.ts';
import { constantList, fewOf, listAt, MAX_FEW, settle, store, type List } from '../../emit/lists/list.ts';
import * as queries from '../../emit/lists/queries.ts';
import { sortBy } from '../../emit/lists/sorting.ts';
import {
  joined,
  map,
  reversed,
  several,
  shuffled,
  take,
  where,
  type ElementFunction,
} from '../../emit/lists/transforms.ts';
import {
  blank,
  elementOf,
  encodeAll,
  isPresent,
  kindOf,
  listOfConstants,
  unwrap,
  wrap,
} from '../../emit/representation.ts';
import { bind, unitOf, type Scope } from '../../emit/scope.ts';
import { isInert, onlyRolls } from '../../emit/source.ts';
import type { Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { builtInList } from '../built-ins/dispatch.ts';
import { inlinedList } from '../calls.ts';
import { lower, lowerAll } from '../expressions.ts';
import { lowerWeight } from '../randomly.ts';
import { lowerStatements } from '../statements.ts';
import { changingListOf, positionOf } from './changes.ts';
import { nearestByWalking } from './nearest.ts';
import { walkedOnce } from './walked-once.ts';

type Operation = Expression & { kind: 'list-operation' };

export function stepOf(s: Scope, { parameter, body }: Lambda): ElementFunction {
  const apply = (element: Value, within: Scope): Value => {
    bind(within, parameter, element);
    return lower(within, body);
  };
  return { span: body.span, inert: isInert(s.c.program, body), apply };
}

function keysOf(s: Scope, e: Operation & { parameter: Local; keys: Expression[] }): ElementFunction<Value[]> {
  const apply = (element: Value, within: Scope): Value[] => {
    bind(within, e.parameter, element);
    const keys = lowerAll(within, e.keys).map((key) => (key.kind === 'number' ? key : v.bounded(key, 0, 1)));
    return e.operation === 'max_by' ? keys.map(v.neg) : keys;
  };
  return { span: e.span, inert: e.keys.every((key) => isInert(s.c.program, key)), apply };
}

function rangeOf(s: Scope, e: Expression & { kind: 'range' }): List {
  const { c } = s;
  const low = requireWhole(c, lower(s, e.low), 'the start of a range', e.low.span);
  const high = requireWhole(c, lower(s, e.high), 'the end of a range', e.high.span);
  const [from, to] = [v.convert(low, 'i32'), v.add(v.convert(high, 'i32'), 1)];
  const most = c.keep(v.max(v.sub(to, from), 0));
  const each = (visit: (element: Value) => void): void =>
    c.count(from, to, 1, c.counted(e.span, v.known(most)), (at) => visit(c.keep(v.bounded(at, low, high))));
  return { form: 'stream', kind: 'number', most, stable: true, each };
}

/** The list, and then an argument that might change it. */
function withArgument(s: Scope, e: Operation, argument: Expression): [List, Value] {
  const list = lowerList(s, e.list);
  return [isInert(s.c.program, argument) ? list : settle(s.c, list, e.span), s.c.keep(lower(s, argument))];
}

function weightOf(s: Scope, lambda: Lambda): ElementFunction {
  const apply = (element: Value, within: Scope): Value => {
    bind(within, lambda.parameter, element);
    return lowerWeight(within, lambda.body);
  };
  return { ...stepOf(s, lambda), apply };
}

function drawSeveral(s: Scope, e: Operation & { operation: 'several_by' }): List {
  const [list, howMany] = withArgument(s, e, e.argument);
  const isEven = (s.c.settings.numberOf(e.lambda.body) ?? 0) > 0;
  return isEven
    ? several(s, list, howMany, e.span)
    : queries.severalBy(s, list, weightOf(s, e.lambda), howMany);
}

function join(s: Scope, e: Operation, other: Expression): List {
  const first = lowerList(s, e.list);
  return joined(
    s.c,
    [isInert(s.c.program, other) ? first : settle(s.c, first, e.span), lowerList(s, other)],
    e.span,
  );
}

function asksIfReady({ parameter, body }: Lambda): boolean {
  const subject = body.kind === 'built-in' && body.name === 'ready' ? body.args[0] : undefined;
  return subject?.kind === 'local' && subject.local === parameter;
}

function transform(s: Scope, e: Operation): List {
  if (e.operation === 'take') return take(s, ...withArgument(s, e, e.argument), e.span);
  if (e.operation === 'several_by') return drawSeveral(s, e);
  if (e.operation === 'join') return join(s, e, e.argument);
  const list = lowerList(s, e.list);
  switch (e.operation) {
    case 'of':
      return ofClass(s, list, unitOf(v.ZERO, e.list.type).of, e.class, e.span);
    case 'where':
      return list.form === 'mask' && asksIfReady(e.lambda)
        ? readyAmong(s.c, list)
        : where(s, list, stepOf(s, e.lambda));
    case 'map':
      return map(s, list, kindOf(e.lambda.body.type), stepOf(s, e.lambda));
    case 'sort_by':
      return sortBy(s, list, e.keys.length, keysOf(s, e));
    case 'reversed':
      return reversed(s, list, e.span);
    case 'shuffled':
      return shuffled(s, list, e.span);
    default:
      throw new Error(`${e.operation} gives no list`);
  }
}

export function lowerList(s: Scope, e: Expression): List {
  const { c } = s;
  const element = elementOf(e.type);
  const kind = kindOf(element);
  if (e.kind === 'list-operation') return transform(s, e);
  if (e.kind === 'range') return rangeOf(s, e);
  if (e.kind === 'built-in') return builtInList(s, e);
  if (e.kind === 'list') {
    const few = fewOf(
      kind,
      lowerAll(s, e.items).map((item) => c.keep(item)),
    );
    return e.items.length <= MAX_FEW ? few : listAt(c, store(c, few, e.span), kind, e.span, e.items.length);
  }
  if (e.kind === 'block') {
    lowerStatements(s, e.body);
    return lowerList(s, e.value);
  }
  if (e.kind === 'constant' && e.value.kind === 'list') {
    const values = encodeAll(c, e.value.value, element);
    if (values.length > MAX_FEW)
      return constantList(c, v.int(listOfConstants(c, kind, values)), kind, values, e.span);
    return fewOf(
      kind,
      values.map((value) => v.constant(kind, value)),
    );
  }
  const binding = e.kind === 'local' ? s.locals.get(e.local) : undefined;
  if (binding && 'list' in binding) return binding.list;
  const changing = changingListOf(s, e);
  if (changing) return contentsOf(c, changing.list, e.span);
  return (e.kind === 'call' ? inlinedList(s, e) : undefined) ?? listAt(c, lower(s, e), kind, e.span);
}

/** An element as an optional. Elements that are optional already stay as they are. */
export function optionalOf({ present, value }: queries.Found, element: Type, type: Type): Value {
  return v.select(present, element.kind === 'optional' ? value : wrap(value, type), blank(type));
}

export function find(s: Scope, e: Operation): queries.Found {
  const { c } = s;
  if (e.operation === 'at') {
    const [list, position] = withArgument(s, e, e.argument);
    return queries.at(s, list, positionOf(c, position, e.argument.span), e.span);
  }
  const list = (e.operation === 'min' || e.operation === 'max' ? walkedOnce : lowerList)(s, e.list);
  switch (e.operation) {
    case 'min_by':
    case 'max_by': {
      const nearest = e.operation === 'min_by' ? nearestByWalking(s, list, e.parameter, e.keys) : undefined;
      return nearest ?? queries.least(s, list, e.keys.length, keysOf(s, e));
    }
    case 'min':
    case 'max':
      return queries.least(s, list, 1, {
        span: e.span,
        inert: true,
        apply: (x) => [e.operation === 'min' ? x : v.neg(x)],
      });
    case 'random_by':
      return queries.randomBy(s, list, weightOf(s, e.lambda));
    case 'first':
    case 'last':
    case 'random':
      return queries[e.operation](s, list, e.span);
    default:
      throw new Error(`${e.operation} gives no element`);
  }
}

function contains(s: Scope, e: Operation, argument: Expression): Value {
  const [list, wanted] = withArgument(s, e, argument);
  const element = elementOf(e.list.type);
  if (argument.type.kind !== 'optional') return queries.includes(s, list, wrap(wanted, element), e.span);
  if (element.kind === 'optional') return queries.includes(s, list, wanted, e.span);
  return s.c.either(
    isPresent(wanted),
    'i32',
    () => queries.includes(s, list, unwrap(wanted, argument.type), e.span),
    () => 0,
  );
}

/** Whether a value is in a list, of which only the side that applies need be worked out. */
export function isAmong(s: Scope, e: Expression, wanted: Value): Value {
  if (e.kind !== 'if') return queries.includes(s, lowerList(s, e), wanted, e.span);
  return s.c.either(
    lower(s, e.condition),
    'i32',
    () => isAmong(s, e.then, wanted),
    () => isAmong(s, e.otherwise, wanted),
  );
}

/** A list operation that gives something other than a list. */
export function lowerQuery(s: Scope, e: Operation): Value {
  switch (e.operation) {
    case 'count':
      return queries.count(s, walkedOnce(s, e.list));
    case 'any':
      return queries.any(s, walkedOnce(s, e.list), e.span);
    case 'sum':
      return queries.sum(s, walkedOnce(s, e.list), e.span);
    case 'contains':
      return contains(s, e, e.argument);
    case 'all': {
      const test = stepOf(s, e.lambda);
      const inert = s.c.plan.dice === 'asked' ? onlyRolls(s.c.program, e.lambda.body) : test.inert;
      const failing = where(s, inert ? walkedOnce(s, e.list) : lowerList(s, e.list), {
        ...test,
        inert,
        apply: (x, within) => v.not(test.apply(x, within)),
      });
      return v.not(queries.any(s, failing, e.span));
    }
    default:
      return optionalOf(find(s, e), elementOf(e.list.type), e.type);
  }
}
