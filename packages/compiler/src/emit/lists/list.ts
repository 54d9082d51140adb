import type { Class } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { LoopOptions } from '../../ir/builder.ts';
import type { Kind, Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { looseCell } from '../../layout/cells.ts';
import type { Context } from '../context.ts';
import { listOfConstants } from '../representation.ts';
import type { Scope } from '../scope.ts';
import { unitInSeat } from '../seats.ts';

/** Units in seat order, as one bit per seat. */
export interface Mask {
  form: 'mask';
  bits: Value;
  /** The seats that can be in it. */
  seats: number[];
}

/** A short list, held in variables. An item that is not present has no meaningful value. */
export interface Few {
  form: 'few';
  kind: Kind;
  items: { present: Value; value: Value }[];
  /** For a sorted pair of units: the pair before sorting, and whether that swapped it. */
  unsorted?: { items: Few['items']; swapped: Value };
}

/** A loop not yet written, so that a chain of list operations becomes one loop. */
export interface Stream {
  form: 'stream';
  kind: Kind;
  /** No more elements than this. */
  most: Value;
  /** Changes to the battle leave it as it is. */
  stable: boolean;
  /** Where it lies, if it is in memory. */
  address?: Value;
  each(visit: (element: Value) => void): void;
  /** Only a unit's coming or going changes it. */
  isLineUp?: boolean;
  // What some lists can do more quickly.
  /** If its elements are the whole numbers from this one on, as a table's rows are. */
  countsFrom?: number;
  /** If it is a run of whole numbers, or what a filter leaves of one: the whole run. */
  among?: { first: number; count: number };
  /** Whether a value is in it, without a walk. */
  has?(value: Value): Value;
  /** Visits the candidates too, each with whether it is in the list, so that no branch need be taken on that. */
  sift?(visit: (element: Value, isIn: Value) => void): void;
  /** Those of a class, without a look at the others. */
  only?(of: Class): Stream | undefined;
}

export type List = Mask | Few | Stream;

export const MAX_FEW = 8;
/** How many copies of one piece of code nested unrolled loops may make. */
const MAX_COPIES = 16;

export function kindOfList(list: List): Kind {
  return list.form === 'mask' ? 'i32' : list.kind;
}

export function fewOf(kind: Kind, values: Value[]): Few {
  return { form: 'few', kind, items: values.map((value) => ({ present: v.TRUE, value })) };
}

export function bitsOf(seats: number[]): number {
  return seats.reduce((bits, seat) => bits | (1 << seat), 0);
}

export function maskAsFew(c: Context, { bits, seats }: Mask): Few {
  const items = seats.map((seat) => ({
    present: v.ne(v.and(bits, 1 << seat), 0),
    value: unitInSeat(c, v.int(seat)),
  }));
  return { form: 'few', kind: 'i32', items };
}

export function elementAt(c: Context, address: Value, kind: Kind, position: Value): Value {
  return c.load(c.cells.list[kind], v.add(address, v.mul(position, 8)));
}

export function listAt(c: Context, at: Value, kind: Kind, span: Span | undefined, trips = Infinity): Stream {
  const address = c.keep(at);
  const most = c.load(c.cells.list.length, address);
  const each = (visit: (element: Value) => void): void =>
    c.count(v.ZERO, most, 1, span ? c.counted(span, trips) : {}, (position) =>
      visit(elementAt(c, address, kind, position)),
    );
  return { form: 'stream', kind, most, stable: true, address, each };
}

/** A list in constant data. */
export function constantList(c: Context, address: Value, kind: Kind, values: number[], span: Span): Stream {
  const [first = 0] = values;
  const most = v.int(values.length);
  if (kind !== 'i32' || values.some((value, at) => value !== first + at))
    return { ...listAt(c, address, kind, span, values.length), most };
  const each: Stream['each'] = (visit) =>
    c.count(v.int(first), v.int(first + values.length), 1, c.counted(span, values.length), visit);
  const has = (value: Value): Value => v.ltUnsigned(v.sub(value, first), most);
  return {
    form: 'stream',
    kind,
    most,
    stable: true,
    address,
    each,
    has,
    countsFrom: first,
    among: { first, count: values.length },
  };
}

export function forEachBit(
  c: Context,
  mask: Mask,
  options: LoopOptions,
  visit: (unit: Value, bit: Value) => void,
): void {
  const left = c.variable(mask.bits);
  c.loop({ trips: mask.seats.length, ...options }, (end) => {
    const bits = c.read(left);
    c.jumpIf(v.not(bits), end);
    const rest = c.keep(v.and(bits, v.sub(bits, 1)));
    c.set(left, rest);
    visit(c.keep(unitInSeat(c, v.ctz(bits))), v.xor(bits, rest));
  });
}

/** The list as variables, if it is no longer than `limit` and the code has room for that many more copies. */
export function unrolled(s: Scope, list: List, limit: number): [Few, Scope] | undefined {
  if (list.form === 'stream') return undefined;
  const few = list.form === 'mask' ? maskAsFew(s.c, list) : list;
  const copies = s.copies * Math.max(1, few.items.length);
  const most = s.c.copies ? MAX_COPIES : 1;
  return few.items.length <= limit && (copies <= most || copies === s.copies)
    ? [few, { ...s, copies }]
    : undefined;
}

export function forEachCopied(
  { items, unsorted }: Few,
  s: Scope,
  visit: (element: Value, s: Scope) => void,
): void {
  const { c } = s;
  const walk = (order: Few['items'], inner: Scope): void =>
    order.forEach(({ present, value }) => c.when(present, () => visit(value, inner)));
  if (!unsorted || 2 * s.copies > MAX_COPIES) return walk(items, s);
  // One branch on the order lets each pass know its unit.
  const inner = { ...s, copies: 2 * s.copies };
  c.when(
    unsorted.swapped,
    () => walk(unsorted.items.toReversed(), inner),
    () => walk(unsorted.items, inner),
  );
}

/** Visits every element, with a copy of the code for each if there are no more than `limit`. */
export function forEach(
  s: Scope,
  list: List,
  span: Span,
  limit: number,
  visit: (element: Value, s: Scope) => void,
): void {
  const { c } = s;
  const copied = unrolled(s, list, limit);
  if (copied) forEachCopied(...copied, visit);
  else if (list.form === 'mask')
    forEachBit(c, list, c.counted(span, list.seats.length), (unit) => visit(unit, s));
  else if (list.form === 'stream') list.each((element) => visit(element, s));
  else inMemory(c, list, span).each((element) => visit(element, s));
}

function inMemory(c: Context, few: Few, span: Span): Stream {
  const values = few.items.flatMap(({ present, value }) => (v.known(present) ? (v.known(value) ?? []) : []));
  return values.length === few.items.length
    ? constantList(c, v.int(listOfConstants(c, few.kind, values)), few.kind, values, span)
    : listAt(c, store(c, few, span), few.kind, span, few.items.length);
}

export function mostOf(list: List): Value {
  return list.form === 'stream'
    ? list.most
    : v.int(list.form === 'mask' ? list.seats.length : list.items.length);
}

const BLOCK_SIZE = looseCell('i32', 0, true);
const BLANK = looseCell('i64', 0, true);

/** For the solver, to which what lay in new room before would make like states differ. */
export function wipe(c: Context, from: Value, to: Value): void {
  c.count(from, to, 8, { releases: false }, (at) => c.store(BLANK, 0, at));
}

/** Takes room on the scratch stack for `count` things of a size, and eight bytes more. */
export function reserve(c: Context, count: Value, size: number, span: Span | undefined): Value {
  const { scratch } = c.cells.control;
  const { start, end } = c.map.scratch;
  const isExact = c.plan.dice === 'asked';
  const used = c.keep(v.add(c.load(scratch), isExact ? 8 : 0));
  const after = c.keep(v.add(used, v.add(v.mul(v.min(count, Math.ceil((end - start) / size)), size), 8)));
  const message = `the lists in use here need more than the ${(end - start) / 2 ** 20} MB set aside for them`;
  c.failIf(v.gt(after, end - start), span, [message]);
  c.store(scratch, after);
  if (isExact) {
    wipe(c, v.add(used, start - 8), v.add(after, start));
    c.store(BLOCK_SIZE, v.sub(after, used), v.add(used, start - 8));
  }
  return c.keep(v.add(used, start));
}

/** Writes a new list of at most `most` elements to the scratch stack. */
export function collect(
  c: Context,
  kind: Kind,
  most: Value,
  span: Span,
  fill: (push: (element: Value, isIn?: Value) => void) => void,
): Value {
  const address = reserve(c, most, 8, span);
  const end = c.variable(address);
  fill((element, isIn = v.TRUE) => {
    c.store(c.cells.list[kind], element, v.get(end));
    c.set(end, v.add(v.get(end), v.shl(isIn, 3)));
  });
  c.store(c.cells.list.length, v.shr(v.sub(v.get(end), address), 3), address);
  return address;
}

/** A fresh copy of the list in memory. */
export function copyOf(c: Context, list: List, span: Span): Value {
  // For the solver nothing may be left beyond a list's end.
  const sift = list.form === 'stream' && c.plan.dice !== 'asked' ? list.sift : undefined;
  return collect(c, kindOfList(list), mostOf(list), span, sift ?? ((push) => pushAll(c, list, push)));
}

export function pushAll(c: Context, list: List, push: (element: Value) => void): void {
  if (list.form === 'stream') list.each((element) => push(element));
  else if (list.form === 'mask') forEachBit(c, list, {}, (unit) => push(unit));
  else for (const { present, value } of list.items) c.when(present, () => push(value));
}

/** The address of the list in memory, as it is now. */
export function store(c: Context, list: List, span: Span): Value {
  return list.form === 'stream' && list.stable ? peek(c, list, span) : copyOf(c, list, span);
}

/** The address of the list in memory, for code that changes nothing while it reads there. */
export function peek(c: Context, list: List, span: Span): Value {
  return (list.form === 'stream' ? list.address : undefined) ?? copyOf(c, list, span);
}

/** The list as it is now, whatever happens later. */
export function settle(c: Context, list: List, span: Span): List {
  return list.form !== 'stream' || list.stable ? list : listAt(c, store(c, list, span), list.kind, span);
}

/** Runs code only where the condition holds, and gives what it works out, which means nothing elsewhere. */
export function guarded<T>(c: Context, condition: Value, write: () => T): T {
  const results: T[] = [];
  const then = c.gather(() => results.push(write()));
  c.when(condition, () => then.forEach((step) => c.emit(step)));
  return results[0] as T;
}
