import { MAX_KEPT_BYTES } from '@fray/abi';
import type { Field } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { blockCellOf, cellOf, elementCellOf } from '../emit/field-cells.ts';
import { moveList, type ChangingList } from '../emit/lists/changing.ts';
import { wipe } from '../emit/lists/list.ts';
import { elementOf, kindOf } from '../emit/representation.ts';
import type { Cell, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { fieldsOwnedBy, forEachRecord, forEachSlot, OWNERS } from './owners.ts';

// What vars hold beyond one value lies in blocks in the heap, which is part of the state. A block is laid out as a list,
// and has one owner. Blocks are taken from the end, and the heap is closed up whenever it has doubled.

/** So little garbage is not worth collecting. */
const SLACK = 1024;
/** What a collection spends on one owner, as if in bytes. */
const COST_OF_AN_OWNER = 8;
const UPPER_HALF = looseCell('i32', 12, true);
const PADDING = looseCell('i64', 8, true);

function bytesFor(count: Value): Value {
  return v.and(v.add(v.mul(count, 8), 8 + 15), ~15);
}

/** The solver tells states apart by their bytes, so its blocks keep nothing of their past. */
function copyExactly(c: Context, element: Cell, from: Value, to: Value, length: Value): void {
  c.store(PADDING, 0, v.add(to, v.sub(bytesFor(length), 16)));
  c.store(c.cells.list.length, length, to);
  c.count(v.ZERO, v.mul(length, 8), 8, {}, (offset) => {
    c.store(element, c.load(element, v.add(from, offset)), v.add(to, offset));
    if (element.kind === 'i32') c.store(UPPER_HALF, 0, v.add(to, offset));
  });
}

/** Copies a block to the end of the spare region, and gives where it will lie in the heap. */
function evacuate(c: Context, element: Cell, block: Value): Value {
  const isExact = c.plan.dice === 'asked';
  return c.invoke(
    'evacuate',
    { key: [isExact && element], result: 'i32', outlined: true },
    [block],
    (from) => {
      const { length: lengthCell, capacity: capacityCell } = c.cells.list;
      const length = c.load(lengthCell, from);
      const copy = (): Value => {
        const capacity = c.keep(isExact ? length : v.min(c.load(capacityCell, from), v.mul(length, 2)));
        const offset = c.load(c.cells.battle.heapBytes);
        const to = c.keep(v.add(offset, c.map.spare.start));
        if (isExact) copyExactly(c, element, from, to, length);
        else c.copy(to, from, bytesFor(length));
        c.store(capacityCell, capacity, to);
        c.store(c.cells.battle.heapBytes, v.add(offset, bytesFor(capacity)));
        return v.add(offset, c.map.heap.start);
      };
      return c.either(length, 'i32', copy, () => 0);
    },
  );
}

/** Closes up the heap. Every address in it is stale afterwards. */
export function collectHeap(c: Context): void {
  const { heapBytes, heapThreshold } = c.cells.battle;
  if (!c.isWritten(heapBytes)) return;
  c.invoke('collect_heap', { outlined: true }, [], () => {
    const effort = c.variable(v.ZERO);
    c.store(heapBytes, 0);
    for (const owner of OWNERS) {
      const blocks = fieldsOwnedBy(c, owner).flatMap((field) => {
        const cell = blockCellOf(c, field);
        return cell && c.isWritten(cell) ? [{ field, cell }] : [];
      });
      if (blocks.length === 0) continue;
      forEachRecord(c, owner, (at) => {
        c.set(effort, v.add(v.get(effort), COST_OF_AN_OWNER));
        for (const { field, cell } of blocks)
          forEachSlot(c, field, at, (base) =>
            c.store(cell, evacuate(c, elementCellOf(c, field), c.load(cell, base)), base),
          );
      });
    }
    const used = c.load(heapBytes);
    c.copy(v.int(c.map.heap.start), v.int(c.map.spare.start), used);
    c.store(heapThreshold, v.min(v.add(v.mul(used, 2), v.get(effort)), 2 * MAX_KEPT_BYTES - SLACK));
  });
}

/**
 * A block for so many values. Code that only reads may make a piece while it walks a var's list, so a piece's first
 * blocks are taken without collecting.
 */
export function allocate(c: Context, count: Value, field: Field, mayCollect: boolean): Value {
  const { heapBytes, heapThreshold } = c.cells.battle;
  const size = c.keep(bytesFor(count));
  const requireRoom = (room: number): void =>
    c.failIf(v.gt(v.add(c.load(heapBytes), size), room), field.span, [
      `there is no room for \`${field.name}\`: lists and vars with many values may take ${MAX_KEPT_BYTES / 2 ** 20} MB in all`,
    ]);
  c.markWritten(heapBytes);
  if (mayCollect) {
    c.when(v.gt(v.add(c.load(heapBytes), size), v.add(c.load(heapThreshold), SLACK)), () => {
      collectHeap(c);
      requireRoom(MAX_KEPT_BYTES);
    });
  } else requireRoom(2 * MAX_KEPT_BYTES);
  const block = c.keep(v.sub(v.add(c.increase(heapBytes, size), c.map.heap.start), size));
  if (c.plan.dice === 'asked') wipe(c, block, v.add(block, size));
  return block;
}

export function listInVar(c: Context, field: Field, base: Value, mayCollect = true): ChangingList {
  const [cell, kind] = [cellOf(c, field), kindOf(elementOf(field.type))];
  const grow = (wanted: Value): void =>
    void c.invoke('grow', { key: [field, mayCollect], outlined: true }, [base, wanted], (at, capacity) => {
      const block = allocate(c, capacity, field, mayCollect);
      moveList(c, kind, c.load(cell, at), block, capacity);
      c.store(cell, block, at);
    });
  return {
    name: field.name,
    kind,
    address: () => c.load(cell, base),
    moveTo: (to) => c.store(cell, to, base),
    grow,
  };
}
