import type { Cell, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { Context } from './context.ts';
import { elementAt } from './lists/list.ts';
import { precedes } from './lists/sorting.ts';

// A binary heap in a list on the scratch stack. Its elements are the addresses of records, which it orders by one cell.

/** Ties go to the lower address. */
function comesFirst(c: Context, key: Cell, one: Value, other: Value): Value {
  return precedes([c.load(key, one)], [c.load(key, other)], v.lt(one, other));
}

function put(c: Context, queue: Value, position: Value, record: Value): void {
  c.store(c.cells.list.i32, record, v.add(queue, v.mul(position, 8)));
}

export function enqueue(c: Context, list: Value, key: Cell, added: Value): void {
  c.invoke('enqueue', { key: [key] }, [list, added], (queue, record) => {
    const at = c.variable(v.sub(c.increase(c.cells.list.length, 1, queue), 1));
    c.loop({}, (placed) => {
      c.jumpIf(v.not(v.get(at)), placed);
      const above = c.keep(v.shr(v.sub(v.get(at), 1), 1));
      const parent = elementAt(c, queue, 'i32', above);
      c.jumpIf(comesFirst(c, key, parent, record), placed);
      put(c, queue, v.get(at), parent);
      c.set(at, above);
    });
    put(c, queue, v.get(at), record);
  });
}

/** The queue must not be empty. */
export function dequeue(c: Context, list: Value, key: Cell): Value {
  return c.invoke('dequeue', { key: [key], result: 'i32' }, [list], (queue) => {
    const recordAt = (position: Value): Value => elementAt(c, queue, 'i32', position);
    const length = c.increase(c.cells.list.length, -1, queue);
    const [least, last, at] = [recordAt(v.ZERO), recordAt(length), c.variable(v.ZERO)];
    c.loop({}, (placed) => {
      const left = c.keep(v.add(v.mul(v.get(at), 2), 1));
      c.jumpIf(v.ge(left, length), placed);
      // One past the end still holds `last`, which does no harm.
      const below = c.keep(v.add(left, comesFirst(c, key, recordAt(v.add(left, 1)), recordAt(left))));
      const child = recordAt(below);
      c.jumpIf(v.not(comesFirst(c, key, child, last)), placed);
      put(c, queue, v.get(at), child);
      c.set(at, below);
    });
    put(c, queue, v.get(at), last);
    return least;
  });
}
