import { MAX_STEPS, required } from '@fray/abi';
import type { Span } from '@fray/parser';
import type { Value, Variable } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { looseCell } from '../../layout/cells.ts';
import { finite } from '../arithmetic.ts';
import type { Context } from '../context.ts';
import { pickBelow, pickWeightedAmong } from '../dice.ts';
import { areEqual } from '../representation.ts';
import type { Scope } from '../scope.ts';
import { bitOf, unitInSeat } from '../seats.ts';
import {
  bitsOf,
  collect,
  copyOf,
  elementAt,
  forEach,
  guarded,
  kindOfList,
  listAt,
  maskAsFew,
  MAX_FEW,
  mostOf,
  settle,
  store,
  type Few,
  type List,
  type Mask,
} from './list.ts';
import { precedes } from './sorting.ts';
import { map, wholeCount, type ElementFunction } from './transforms.ts';

/** An element, if there is one. */
export interface Found {
  present: Value;
  value: Value;
}

const TABULATED_SEATS = 8;

export function lengthOf(s: Scope, list: List): Value {
  const { c } = s;
  if (list.form === 'mask') return c.keep(v.popcnt(list.bits));
  if (list.form === 'few')
    return c.keep(list.items.reduce((sum, { present }) => v.add(sum, present), v.ZERO));
  if (list.address) return list.most;
  const length = c.variable(v.ZERO);
  const add = (more: Value): void => c.set(length, v.add(v.get(length), more));
  if (list.sift) list.sift((_, isIn) => add(isIn));
  else list.each(() => add(v.TRUE));
  return c.read(length);
}

export function count(s: Scope, list: List): Value {
  return v.bounded(lengthOf(s, list), 0, v.known(mostOf(list)) ?? 2 * MAX_STEPS + 1);
}

function copiesFor(list: List): number {
  return list.form === 'few' ? MAX_FEW : 2;
}

/** Runs `visit` until it takes an element, or over all of them if `stops` is false. */
function search(
  s: Scope,
  list: List,
  span: Span,
  stops: boolean,
  visit: (element: Value, s: Scope, take: () => void) => void,
): Found {
  const { c } = s;
  const [present, value] = [c.variable(v.ZERO), c.variable(v.constant(kindOfList(list), 0))];
  c.block((end) =>
    forEach(s, list, span, copiesFor(list), (element, inner) =>
      visit(element, inner, () => {
        c.set(present, 1);
        c.set(value, element);
        if (stops) c.jump(end);
      }),
    ),
  );
  return { present: c.read(present), value: c.read(value) };
}

export function first(s: Scope, list: List, span: Span): Found {
  if (list.form === 'stream') return search(s, list, span, true, (_element, _inner, take) => take());
  if (list.form === 'mask' && list.seats.length > 1) {
    return { present: v.ne(list.bits, 0), value: unitInSeat(s.c, v.ctz(list.bits)) };
  }
  const { items, kind } = list.form === 'mask' ? maskAsFew(s.c, list) : list;
  return {
    present: items.reduce((any, { present }) => v.or(any, present), v.ZERO),
    value: items.reduceRight(
      (later, item) => v.select(item.present, item.value, later),
      items.at(-1)?.value ?? v.constant(kind, 0),
    ),
  };
}

export function any(s: Scope, list: List, span: Span): Value {
  if (list.form === 'mask') return v.ne(list.bits, 0);
  return list.form === 'stream' && list.address ? v.ne(list.most, 0) : first(s, list, span).present;
}

export function last(s: Scope, list: List, span: Span): Found {
  return search(s, list, span, false, (_element, _inner, take) => take());
}

/** The first element, if the list is known to count up from it, as the directions do. */
function startOfRun({ items, kind }: Few): number | undefined {
  const start = kind === 'i32' ? v.known(items[0]?.value) : undefined;
  const counts = ({ present, value }: Found, at: number): boolean =>
    v.known(present) === 1 && v.known(value) === (start ?? NaN) + at;
  return items.every(counts) ? start : undefined;
}

export function includes(s: Scope, list: List, wanted: Value, span: Span): Value {
  const { c } = s;
  if (list.form === 'mask')
    return v.ne(
      v.and(
        list.bits,
        c.either(
          wanted,
          'i32',
          () => bitOf(c, wanted),
          () => 0,
        ),
      ),
      0,
    );
  if (list.form === 'few') {
    const start = startOfRun(list);
    if (start !== undefined) return v.ltUnsigned(v.sub(wanted, start), list.items.length);
    return list.items.reduce(
      (found, { present, value }) => v.or(found, v.and(present, areEqual(value, wanted))),
      v.ZERO,
    );
  }
  if (list.has) return c.keep(list.has(c.keep(wanted)));
  return search(s, list, span, true, (element, _inner, take) => c.when(areEqual(element, wanted), take))
    .present;
}

export function sum(s: Scope, list: List, span: Span): Value {
  const total = s.c.variable(v.number(0));
  forEach(s, list, span, MAX_FEW, (element) =>
    s.c.set(total, finite(s.c, v.add(v.get(total), element), span)),
  );
  return s.c.read(total);
}

/** The first element whose keys no other's precede. */
export function least(s: Scope, source: List, keyCount: number, keys: ElementFunction<Value[]>): Found {
  const { c } = s;
  const list = keys.inert ? source : settle(c, source, keys.span);
  const best: Variable[] = Array.from({ length: keyCount }, () => c.variable(v.number(0)));
  const [isFirst, found] = [c.variable(v.TRUE), c.variable(v.constant(kindOfList(list), 0))];
  forEach(s, list, keys.span, copiesFor(list), (element, inner) => {
    const own = keys.apply(element, inner).map((key) => c.keep(key));
    c.when(v.or(v.get(isFirst), precedes(own, best.map(v.get))), () => {
      best.forEach((variable, at) => c.set(variable, required(own[at])));
      c.set(found, element);
    });
    c.set(isFirst, 0);
  });
  return { present: v.not(c.read(isFirst)), value: c.read(found) };
}

function nthOfFew(few: Few, position: Value, c: Context): Value {
  const start = startOfRun(few);
  if (start !== undefined) return v.add(position, start);
  const { items, kind } = few;
  let [value, before] = [items[0]?.value ?? v.constant(kind, 0), v.ZERO];
  for (const item of items) {
    value = c.keep(v.select(v.and(item.present, v.eq(before, position)), item.value, value));
    before = c.keep(v.add(before, item.present));
  }
  return value;
}

/** WebAssembly has no instruction for the nth set bit, so small line-ups look it up. */
function nthOfMask(c: Context, { bits, seats }: Mask, position: Value): Value {
  if (bitsOf(seats) >>> TABULATED_SEATS === 0) {
    const cell = looseCell('i32');
    const table = c.once(['seat table'], () => {
      const address = c.data.allocate(4 * TABULATED_SEATS * 2 ** TABULATED_SEATS);
      for (let set = 0; set < 2 ** Math.min(TABULATED_SEATS, c.seats?.length ?? 0); set++) {
        const members = [...Array(TABULATED_SEATS).keys()].filter((seat) => set & (1 << seat));
        const units = members.map((seat) => c.map.units.start + seat * c.map.units.stride);
        units.forEach((unit, at) => c.data.write(cell, address + 4 * (set * TABULATED_SEATS + at), unit));
      }
      return address;
    });
    return c.load({ ...cell, offset: table }, v.shl(v.add(v.mul(bits, TABULATED_SEATS), position), 2));
  }
  const left = c.variable(bits);
  c.count(v.ZERO, position, 1, {}, () => c.set(left, v.and(v.get(left), v.sub(v.get(left), 1))));
  return c.keep(unitInSeat(c, v.ctz(v.get(left))));
}

/** The list in a form that can be indexed. */
function indexable(c: Context, list: List, span: Span): List {
  return list.form === 'stream' && !list.address ? listAt(c, copyOf(c, list, span), list.kind, span) : list;
}

function nth(c: Context, list: List, position: Value): Value {
  if (list.form === 'stream') {
    return list.countsFrom === undefined
      ? elementAt(c, list.address ?? v.ZERO, list.kind, position)
      : v.add(position, list.countsFrom);
  }
  if (list.form === 'few') return nthOfFew(list, position, c);
  return list.seats.length > 1 ? nthOfMask(c, list, position) : nthOfFew(maskAsFew(c, list), v.ZERO, c);
}

/** Counted from 0. */
export function at(s: Scope, source: List, position: Value, span: Span): Found {
  const list = indexable(s.c, source, span);
  const present = s.c.keep(v.ltUnsigned(position, lengthOf(s, list)));
  const element = (): Value => nth(s.c, list, position);
  // The solver would tell states apart by what is worked out for an element that is not there.
  const needsNoLoad = list.form === 'stream' && list.countsFrom !== undefined && s.c.plan.dice !== 'asked';
  return { present, value: needsNoLoad ? element() : guarded(s.c, present, element) };
}

/** An element at random from a list that is known not to be empty. */
export function drawFrom(s: Scope, source: List, span: Span): Value {
  const list = indexable(s.c, source, span);
  const several = (v.known(mostOf(list)) ?? Infinity) > 1;
  return nth(s.c, list, several ? pickBelow(s.c, lengthOf(s, list)) : v.ZERO);
}

export function random(s: Scope, source: List, span: Span): Found {
  const list = indexable(s.c, source, span);
  const present = s.c.keep(any(s, list, span));
  return { present, value: guarded(s.c, present, () => drawFrom(s, list, span)) };
}

/** An element with odds in proportion to its weight. There is none if no weight is more than zero. */
export function randomBy(s: Scope, source: List, weight: ElementFunction): Found {
  const { c } = s;
  const { span } = weight;
  const list = indexable(c, weight.inert ? source : settle(c, source, span), span);
  const weights = listAt(c, store(c, map(s, list, 'number', weight), span), 'number', span);
  const total = c.keep(v.convert(sum(s, weights, span), 'f64'));
  const present = c.keep(v.gt(total, 0));
  return {
    present,
    value: guarded(c, present, () => nth(c, list, pickWeightedAmong(c, total, weights.each))),
  };
}

/** So many different elements, each drawn by weight from those left. It ends early if no weight is left. */
export function severalBy(s: Scope, source: List, weight: ElementFunction, howMany: Value): List {
  const { c } = s;
  const { span } = weight;
  const list = indexable(c, weight.inert ? source : settle(c, source, span), span);
  const address = copyOf(c, map(s, list, 'number', weight), span);
  const weights = listAt(c, address, 'number', span);
  const most = c.keep(v.min(wholeCount(howMany), weights.most));
  const drawn = collect(c, kindOfList(list), most, span, (push) =>
    c.count(v.ZERO, most, 1, c.counted(span), (_, end) => {
      const total = c.keep(v.convert(sum(s, weights, span), 'f64'));
      c.jumpIf(v.le(total, 0), end);
      const position = pickWeightedAmong(c, total, weights.each);
      push(nth(c, list, position));
      c.store(c.cells.list.number, 0, v.add(address, v.mul(position, 8)));
    }),
  );
  return listAt(c, drawn, kindOfList(list), span);
}
