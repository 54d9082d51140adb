import { required } from '@fray/abi';
import type { Span } from '@fray/parser';
import type { Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { looseCell } from '../../layout/cells.ts';
import type { Context } from '../context.ts';
import { listOfConstants } from '../representation.ts';
import type { Scope } from '../scope.ts';
import {
  collect,
  elementAt,
  forEach,
  guarded,
  kindOfList,
  listAt,
  mostOf,
  reserve,
  settle,
  unrolled,
  type Few,
  type List,
  type Stream,
} from './list.ts';
import type { ElementFunction } from './transforms.ts';

const MAX_NETWORK = 3;
/** A list of up to this many takes one pass. */
const GAPLESS = 9;

/** Whether the first keys come strictly before the second, or failing that `onTie`. */
export function precedes(first: Value[], second: Value[], onTie: Value = v.ZERO): Value {
  return first.reduceRight((later, key, at) => {
    const other = second[at] ?? key;
    return v.or(v.lt(key, other), v.and(v.not(v.lt(other, key)), later));
  }, onTie);
}

/** Swaps neighbours only, so it is stable. With constant keys it leaves no code. */
function sortFew(s: Scope, few: Few, keys: ElementFunction<Value[]>): Few {
  const { c } = s;
  const rows = few.items.map(({ present, value }) => [
    present,
    value,
    ...guarded(c, present, () => keys.apply(value, s).map((key) => c.keep(key))),
  ]);
  let swapped = v.ZERO;
  for (let sorted = 1; sorted < rows.length; sorted++) {
    for (let at = sorted; at > 0; at--) {
      const [before = [], after = []] = [rows[at - 1], rows[at]];
      const swap = (swapped = c.keep(precedes(after.slice(2), before.slice(2))));
      rows[at - 1] = before.map((part, column) => c.keep(v.select(swap, after[column] ?? part, part)));
      rows[at] = after.map((part, column) => c.keep(v.select(swap, before[column] ?? part, part)));
    }
  }
  const items = rows.map(([present = v.ZERO, value = v.ZERO]) => ({ present, value }));
  const isUnitPair = rows.length === 2 && few.items.every(({ value }) => c.isSeated(value));
  return {
    form: 'few',
    kind: few.kind,
    items,
    ...(isUnitPair && { unsorted: { items: few.items, swapped } }),
  };
}

/** Shell sort of a list of records' addresses. Ties go to the lower address, which makes it stable. */
function sortRecords(c: Context, order: Value, keysAt: (record: Value) => Value[], span: Span): void {
  const length = c.load(c.cells.list.length, order);
  const counted = c.counted(span);
  const put = (at: Value, record: Value): void =>
    c.store(c.cells.list.i32, record, v.add(order, v.mul(at, 8)));
  const insertEach = (gap: Value, isFirstPass: boolean): void =>
    c.count(gap, length, 1, counted, (from) => {
      const record = elementAt(c, order, 'i32', from);
      const keys = keysAt(record);
      const at = c.variable(from);
      c.loop({}, (placed) => {
        const earlier = elementAt(c, order, 'i32', v.sub(v.get(at), gap));
        c.jumpIf(
          v.not(precedes(keys, keysAt(earlier), isFirstPass ? v.ZERO : v.lt(record, earlier))),
          placed,
        );
        put(v.get(at), earlier);
        c.set(at, v.sub(v.get(at), gap));
        c.jumpIf(v.lt(v.get(at), gap), placed);
      });
      put(v.get(at), record);
    });
  const withGaps = (): void => {
    const gap = c.variable(v.int(1));
    c.loop({}, (end) => {
      c.jumpIf(v.ge(v.mul(v.get(gap), GAPLESS), length), end);
      c.set(gap, v.add(v.mul(v.get(gap), 3), 1));
    });
    c.loop({}, (sorted) => {
      insertEach(c.read(gap), false);
      c.jumpIf(v.eq(v.get(gap), 1), sorted);
      c.set(gap, v.div(v.get(gap), 3));
    });
  };
  // The usual short list gets code of its own where speed counts for more than size.
  c.when(c.isNarrow ? v.gt(length, GAPLESS) : v.TRUE, withGaps, () => insertEach(v.int(1), true));
}

/** The keys of each of these, if all are whole numbers that are known by now. */
function knownKeys(s: Scope, elements: number[], keys: ElementFunction<Value[]>): number[][] | undefined {
  const all: number[][] = [];
  for (const element of elements) {
    let own: (number | undefined)[] = [];
    const steps = s.c.gather(() => (own = keys.apply(v.int(element), s).map(v.known)));
    if (steps.length > 0 || !own.every((key): key is number => Number.isInteger(key))) return undefined;
    all.push(own);
  }
  return all;
}

/** Some rows of a table, by columns that never change. Each row has a bit, in the order that they would be sorted into. */
function sortRows(s: Scope, list: List, keys: ElementFunction<Value[]>): Stream | undefined {
  const { c } = s;
  if (list.form !== 'stream' || !list.among || list.among.count > 32) return undefined;
  if (!keys.inert || !c.plan.specialise) return undefined;
  const { first, count } = list.among;
  const rows = Array.from({ length: count }, (_, at) => first + at);
  const known = knownKeys(s, rows, keys);
  if (!known) return undefined;
  const keysOf = (row: number): Value[] => required(known[row - first]).map(v.number);
  const isBefore = (a: number, b: number): number => v.known(precedes(keysOf(a), keysOf(b))) ?? 0;
  const order = rows.toSorted((a, b) => isBefore(b, a) - isBefore(a, b));
  const tableOf = (values: number[]): Value => v.int(listOfConstants(c, 'i32', values));
  const places = tableOf(rows.map((row) => order.indexOf(row)));
  const gathered = c.variable(v.ZERO);
  const note = (row: Value, isIn: Value): void =>
    c.set(gathered, v.or(v.get(gathered), v.shl(isIn, elementAt(c, places, 'i32', v.sub(row, first)))));
  if (list.sift) list.sift(note);
  else list.each((row) => note(row, v.TRUE));
  const bits = c.read(gathered);
  const each: Stream['each'] = (visit) => {
    const left = c.variable(bits);
    c.loop({ ...c.counted(keys.span, count), most: v.int(count) }, (end) => {
      const rest = c.read(left);
      c.jumpIf(v.not(rest), end);
      c.set(left, v.and(rest, v.sub(rest, 1)));
      visit(elementAt(c, tableOf(order), 'i32', v.ctz(rest)));
    });
  };
  return { form: 'stream', kind: 'i32', most: c.keep(v.popcnt(bits)), stable: true, each };
}

export function sortBy(s: Scope, source: List, keyCount: number, keys: ElementFunction<Value[]>): List {
  const { c } = s;
  const { span } = keys;
  const copied = unrolled(s, source, MAX_NETWORK);
  if (copied) return sortFew(copied[1], copied[0], keys);

  const rows = sortRows(s, source, keys);
  if (rows) return rows;

  // A filter's branch is hard to predict, and a copy needs none.
  const isFiltered = source.form === 'stream' && source.sift !== undefined;
  const list = keys.inert && !isFiltered ? source : settle(c, source, span);
  const kind = kindOfList(list);
  const valueCell = looseCell(kind);
  const keyCells = Array.from({ length: keyCount }, (_, at) => looseCell('number', 8 + 8 * at));
  const size = 8 + 8 * keyCount;
  const next = c.variable(reserve(c, mostOf(list), size, span));
  const order = collect(c, 'i32', mostOf(list), span, (push) =>
    forEach(s, list, span, 1, (element, inner) => {
      const values = keys.apply(element, inner);
      const record = c.read(next);
      c.set(next, v.add(record, size));
      c.store(valueCell, element, record);
      keyCells.forEach((cell, at) => c.store(cell, required(values[at]), record));
      push(record);
    }),
  );
  sortRecords(c, order, (record) => keyCells.map((cell) => c.load(cell, record)), span);
  const records = listAt(c, order, 'i32', span);
  const each = (visit: (element: Value) => void): void =>
    records.each((record) => visit(c.load(valueCell, record)));
  return { form: 'stream', kind, most: records.most, stable: true, each };
}
