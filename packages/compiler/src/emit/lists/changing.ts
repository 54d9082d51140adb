import { MAX_LIST, withCommas } from '@fray/abi';
import type { Local } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Kind, Value, Variable } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { Context } from '../context.ts';
import { areEqual } from '../representation.ts';
import { elementAt, listAt, reserve, type Stream } from './list.ts';

/** A list that changes in place: a var's, which lies in the heap, or a local's, on the scratch stack. */
export interface ChangingList {
  name: string;
  kind: Kind;
  /** Where it lies just now. Address 0 reads as an empty list with no room. */
  address(): Value;
  moveTo(address: Value): void;
  /** Moves it to where it has room for at least so many. */
  grow(capacity: Value): void;
}

/** Up to this length, closing a gap from the far end costs less than the room that the near end would give up. */
const SHORT = 16;
/** Even the longest list gets spare room, or a queue of that length would be moved for each value added. */
const MOST_ROOM = MAX_LIST * 1.25;

const slotOf = (address: Value, position: Value): Value => v.add(address, v.mul(position, 8));

/** What it holds, for as long as nothing changes. */
export function contentsOf(c: Context, list: ChangingList, span: Span): Stream {
  return { ...listAt(c, list.address(), list.kind, span), stable: false };
}

/** The new place may overlap the old, if it lies lower. */
export function moveList(c: Context, kind: Kind, from: Value, to: Value, capacity: Value): void {
  const length = c.load(c.cells.list.length, from);
  c.store(c.cells.list.length, length, to);
  c.store(c.cells.list.capacity, capacity, to);
  c.count(v.ZERO, length, 1, {}, (at) =>
    c.store(c.cells.list[kind], elementAt(c, from, kind, at), slotOf(to, at)),
  );
}

export function localList(c: Context, { name, span }: Local, kind: Kind): ChangingList {
  const [address, start, room] = [c.variable(v.ZERO), c.variable(v.ZERO), c.variable(v.ZERO)];
  const floor: Variable = { kind: 'i32', isScratchFloor: true };
  c.set(floor, 0);
  const grow = (capacity: Value): void => {
    // What a queue has given up at its front is used again.
    c.when(v.gt(capacity, v.get(room)), () => {
      c.set(start, reserve(c, capacity, 8, span));
      c.set(room, capacity);
      c.set(floor, c.load(c.cells.control.scratch));
    });
    c.invoke(
      'move_list',
      { key: [kind], outlined: true },
      [address, start, room].map(v.get),
      (from, to, size) => moveList(c, kind, from, to, size),
    );
    c.set(address, v.get(start));
  };
  return { name, kind, address: () => c.read(address), moveTo: (to) => c.set(address, to), grow };
}

/** Makes the list this long, and gives its address. New places hold anything. */
function resize(c: Context, list: ChangingList, wanted: Value, span: Span): Value {
  const length = c.keep(wanted);
  c.failIf(v.gt(length, MAX_LIST), span, [
    `${list.name ? `\`${list.name}\`` : 'this list'} would hold more than ${withCommas(MAX_LIST)} values`,
  ]);
  c.when(v.gt(length, c.load(c.cells.list.capacity, list.address())), () =>
    list.grow(c.keep(v.min(v.add(v.mul(length, 2), 1), MOST_ROOM))),
  );
  const address = list.address();
  c.store(c.cells.list.length, length, address);
  return address;
}

export function clearList(c: Context, list: ChangingList): void {
  c.store(c.cells.list.length, 0, list.address());
}

/** `more` is the address of a list that stays where it is. */
export function addAll(c: Context, list: ChangingList, more: Value, span: Span): void {
  const { length } = c.cells.list;
  const [before, added] = [c.load(length, list.address()), c.load(length, more)];
  const end = c.keep(slotOf(resize(c, list, v.add(before, added), span), before));
  c.count(v.ZERO, added, 1, c.counted(span), (at) =>
    c.store(c.cells.list[list.kind], elementAt(c, more, list.kind, at), slotOf(end, at)),
  );
}

export function replaceAll(c: Context, list: ChangingList, others: Value, span: Span): void {
  clearList(c, list);
  addAll(c, list, others, span);
}

/** Moves the elements from `from` up to `to` one place on. */
function shiftUp(c: Context, address: Value, kind: Kind, from: Value, to: Value, span: Span): void {
  c.count(v.ZERO, v.sub(to, from), 1, c.counted(span), (done) => {
    const at = c.keep(v.sub(to, done));
    c.store(c.cells.list[kind], elementAt(c, address, kind, v.sub(at, 1)), slotOf(address, at));
  });
}

/** Positions count from 0, here and below. Without one, it goes at the end. */
export function insert(
  c: Context,
  list: ChangingList,
  element: Value,
  position: Value | undefined,
  span: Span,
): void {
  const length = c.load(c.cells.list.length, list.address());
  const address = resize(c, list, v.add(length, 1), span);
  if (position) shiftUp(c, address, list.kind, position, length, span);
  c.store(c.cells.list[list.kind], element, slotOf(address, position ?? length));
}

export function setAt(c: Context, list: ChangingList, position: Value, element: Value): void {
  c.store(c.cells.list[list.kind], element, slotOf(list.address(), position));
}

/** The gap is closed from the nearer end, so drawing from the top of a long pile costs nothing. */
export function removeAt(c: Context, list: ChangingList, position: Value, span: Span): void {
  const { kind } = list;
  const { length, capacity } = c.cells.list;
  const address = list.address();
  const left = c.keep(v.sub(c.load(length, address), 1));
  const fromFront = (): void => {
    shiftUp(c, address, kind, v.ZERO, position, span);
    const [moved, room] = [c.keep(v.add(address, 8)), c.load(capacity, address)];
    c.store(length, left, moved);
    c.store(capacity, v.sub(room, 1), moved);
    list.moveTo(moved);
  };
  const fromBack = (): void => {
    c.count(position, left, 1, c.counted(span), (at) =>
      c.store(c.cells.list[kind], elementAt(c, address, kind, v.add(at, 1)), slotOf(address, at)),
    );
    c.store(length, left, address);
  };
  c.when(v.and(v.gt(left, SHORT), v.lt(v.mul(position, 2), left)), fromFront, fromBack);
}

/** Gives whether there was one. */
export function removeFirst(c: Context, list: ChangingList, unwanted: Value, span: Span): Value {
  const address = list.address();
  const found = c.variable(v.int(-1));
  c.count(v.ZERO, c.load(c.cells.list.length, address), 1, c.counted(span), (at, end) =>
    c.when(areEqual(elementAt(c, address, list.kind, at), unwanted), () => {
      c.set(found, at);
      c.jump(end);
    }),
  );
  const position = c.read(found);
  c.when(v.ge(position, 0), () => removeAt(c, list, position, span));
  return v.ge(position, 0);
}
