import { required } from '@fray/abi';
import type { Span } from '@fray/parser';
import type { Kind, Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { Context } from '../context.ts';
import { pickBelow } from '../dice.ts';
import type { Scope } from '../scope.ts';
import {
  collect,
  copyOf,
  elementAt,
  forEach,
  forEachBit,
  guarded,
  kindOfList,
  listAt,
  MAX_FEW,
  mostOf,
  pushAll,
  settle,
  unrolled,
  type Few,
  type List,
  type Stream,
} from './list.ts';

/** A function of one element. One that is not inert runs for every element, in order, before anything after it. */
export interface ElementFunction<Result = Value> {
  span: Span;
  inert: boolean;
  apply(element: Value, s: Scope): Result;
}

function derived(
  s: Scope,
  source: List,
  kind: Kind,
  step: ElementFunction<unknown>,
  pass: (element: Value, s: Scope, push: (element: Value) => void) => void,
): List {
  const list = step.inert ? source : settle(s.c, source, step.span);
  const each: Stream['each'] = (push) =>
    forEach(s, list, step.span, 1, (element, inner) => pass(element, inner, push));
  const stream: Stream = { form: 'stream', kind, most: mostOf(list), stable: false, each };
  return step.inert ? stream : settle(s.c, stream, step.span);
}

function filtered(s: Scope, list: Few | Stream, test: ElementFunction): List {
  const { c } = s;
  const kept = derived(s, list, list.kind, test, (element, inner, push) =>
    c.when(test.apply(element, inner), () => push(element)),
  );
  if (!test.inert || kept.form !== 'stream') return kept;
  const sift: Stream['sift'] = (visit) =>
    forEach(s, list, test.span, 1, (element, inner) => visit(element, c.keep(test.apply(element, inner))));
  const isCandidate = list.form === 'stream' ? list.has : undefined;
  const has = (value: Value): Value =>
    c.either(
      required(isCandidate)(value),
      'i32',
      () => test.apply(value, s),
      () => 0,
    );
  return { ...kept, sift, ...(isCandidate && { has }), ...(list.form === 'stream' && { among: list.among }) };
}

export function where(s: Scope, list: List, test: ElementFunction): List {
  const { c } = s;
  const copied = unrolled(s, list, list.form === 'mask' ? 4 : MAX_FEW);
  if (copied) {
    const [few, inner] = copied;
    const items = few.items.map(({ present, value }) => {
      const passes = guarded(c, present, () => c.keep(test.apply(value, inner)));
      return { present: c.keep(v.and(present, passes)), value };
    });
    if (list.form !== 'mask') return { form: 'few', kind: few.kind, items };
    const bits = items.reduce(
      (all, { present }, at) => v.or(all, v.shl(present, required(list.seats[at]))),
      v.ZERO,
    );
    return { ...list, bits: c.keep(bits) };
  }
  if (list.form !== 'mask') return filtered(s, list, test);
  const kept = c.variable(v.ZERO);
  forEachBit(c, list, c.counted(test.span, list.seats.length), (unit, bit) => {
    const passes = test.apply(unit, s);
    c.set(kept, v.select(passes, v.or(v.get(kept), bit), v.get(kept)));
  });
  return { ...list, bits: c.read(kept) };
}

export function map(s: Scope, list: List, kind: Kind, step: ElementFunction): List {
  const { c } = s;
  const copied = unrolled(s, list, list.form === 'mask' ? 4 : MAX_FEW);
  if (!copied)
    return derived(s, list, kind, step, (element, inner, push) => push(c.keep(step.apply(element, inner))));
  const items = copied[0].items.map(({ present, value }) => ({
    present,
    value: guarded(c, present, () => c.keep(step.apply(value, copied[1]))),
  }));
  return { form: 'few', kind, items };
}

/** A number of elements that the designer asks for, which is rounded down. */
export function wholeCount(count: Value): Value {
  return v.convert(v.floor(v.min(v.max(count, 0), 2 ** 30)), 'i32');
}

export function joined(c: Context, lists: [List, List], span: Span): List {
  const kind = kindOfList(lists[0]);
  const most = v.add(v.min(mostOf(lists[0]), 2 ** 29), v.min(mostOf(lists[1]), 2 ** 29));
  return listAt(
    c,
    collect(c, kind, most, span, (push) => lists.forEach((list) => pushAll(c, list, push))),
    kind,
    span,
  );
}

export function take(s: Scope, list: List, count: Value, span: Span): List {
  const { c } = s;
  const kind = kindOfList(list);
  const wanted = c.keep(wholeCount(count));
  const address = collect(c, kind, v.min(mostOf(list), wanted), span, (push) => {
    const left = c.variable(wanted);
    c.block((full) =>
      forEach(s, list, span, 1, (element) => {
        c.jumpIf(v.not(v.get(left)), full);
        c.set(left, v.sub(v.get(left), 1));
        push(element);
      }),
    );
  });
  return listAt(c, address, kind, span);
}

/** Swaps each of the first `swaps` elements of a list in memory with a partner. */
function swapEach(
  c: Context,
  { address = v.ZERO, kind }: Stream,
  swaps: Value,
  span: Span,
  partner: (at: Value) => Value,
): void {
  c.count(v.ZERO, swaps, 1, c.counted(span), (at) => {
    const other = c.keep(partner(at));
    const [first, second] = [elementAt(c, address, kind, at), elementAt(c, address, kind, other)];
    c.store(c.cells.list[kind], second, v.add(address, v.mul(at, 8)));
    c.store(c.cells.list[kind], first, v.add(address, v.mul(other, 8)));
  });
}

export function reversed(s: Scope, list: List, span: Span): List {
  if (list.form === 'few') return { form: 'few', kind: list.kind, items: list.items.toReversed() };
  const copy = listAt(s.c, copyOf(s.c, list, span), kindOfList(list), span);
  swapEach(s.c, copy, v.shr(copy.most, 1), span, (at) => v.sub(v.sub(copy.most, 1), at));
  return copy;
}

/** Draws the first so many elements of a list in memory from all of it. */
export function shuffleInPlace(c: Context, list: Stream, span: Span, howMany = list.most): void {
  swapEach(c, list, howMany, span, (at) => v.add(at, pickBelow(c, v.sub(list.most, at))));
}

export function shuffled(s: Scope, list: List, span: Span): Stream {
  const copy = listAt(s.c, copyOf(s.c, list, span), kindOfList(list), span);
  shuffleInPlace(s.c, copy, span);
  return copy;
}

/** So many different elements, each as likely as any other. */
export function several({ c }: Scope, list: List, howMany: Value, span: Span): List {
  const [address, kind] = [copyOf(c, list, span), kindOfList(list)];
  const copy = listAt(c, address, kind, span);
  const length = c.keep(v.min(wholeCount(howMany), copy.most));
  shuffleInPlace(c, copy, span, length);
  c.store(c.cells.list.length, length, address);
  return listAt(c, address, kind, span);
}
