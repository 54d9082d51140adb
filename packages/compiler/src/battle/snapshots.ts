import type { Context } from '../emit/context.ts';
import { trace } from '../emit/notes.ts';
import { withCleanup, type Scope } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { STATE } from '../layout/cells.ts';
import { occupyBoard, vacateBoard } from './board.ts';

/** The used parts of a state that lies at some distance from its own place. */
function usedParts(c: Context, displacement: Value): { start: number; size: Value }[] {
  const { units, attachments, pieces, heap } = c.map;
  const { unitCount, attachmentBytes, pieceBytes, heapBytes } = c.cells.battle;
  const front = c.seats
    ? v.int(units.end - STATE)
    : v.add(v.mul(c.load(unitCount, displacement), units.stride), units.start - STATE);
  return [
    { start: STATE, size: c.keep(front) },
    { start: attachments.start, size: c.load(attachmentBytes, displacement) },
    { start: pieces.start, size: c.load(pieceBytes, displacement) },
    { start: heap.start, size: c.load(heapBytes, displacement) },
  ];
}

/** Visits each part with its offset in a copy, and gives the size of that. */
function forEachPart(
  c: Context,
  parts: ReturnType<typeof usedParts>,
  visit: (start: Value, offset: Value, size: Value) => void,
): Value {
  return parts.reduce((offset, { start, size }) => {
    c.when(start === STATE ? v.TRUE : size, () => visit(v.int(start), offset, size));
    return c.keep(v.add(offset, size));
  }, v.ZERO);
}

/** Copies the battle's state, and gives the size of the copy. */
export function pack(c: Context, destination: Value): Value {
  return c.invoke('pack', { result: 'i32' }, [destination], (to) =>
    forEachPart(c, usedParts(c, v.ZERO), (start, offset, size) =>
      c.copy(v.add(to, offset), start, size, true),
    ),
  );
}

/** Returns the battle to a copy, and gives the size of that. Who stands where on a board is worked out afresh. */
export function unpack(c: Context, source: Value): Value {
  return c.invoke('unpack', { result: 'i32' }, [source], (from) => {
    const parts = usedParts(c, c.keep(v.sub(from, STATE)));
    vacateBoard(c);
    const total = forEachPart(c, parts, (start, offset, size) => c.copy(start, v.add(from, offset), size));
    occupyBoard(c);
    return total;
  });
}

export function pushSnapshot(c: Context): Value {
  return c.invoke('push', { result: 'i32' }, [], () => {
    const { start, end } = c.map.snapshots;
    const used = c.load(c.cells.control.snapshots);
    const room = end - start - (c.map.roundStart.end - c.map.roundStart.start);
    c.failIf(v.gt(used, room), undefined, [
      'too many `what_if`s are open inside one another for a battle this large',
    ]);
    c.store(c.cells.control.snapshots, v.add(used, pack(c, v.add(used, start))));
    return used;
  });
}

export function dropSnapshot(c: Context, snapshot: Value): void {
  c.store(c.cells.control.snapshots, snapshot);
}

export function popSnapshot(c: Context, snapshot: Value): void {
  unpack(c, v.add(snapshot, c.map.snapshots.start));
  dropSnapshot(c, snapshot);
}

export function restart(c: Context): void {
  c.facts.features.add('restart');
  c.when(c.load(c.cells.control.restartSize), () => {
    unpack(c, v.int(c.map.restart.start));
    trace(c, 'restart', () => ({}));
  });
  c.halt();
}

/** Runs code on the side stream of dice, so that it cannot foresee the real ones. */
export function onSideDice(s: Scope, isNested: Value, body: (scope: Scope) => void): void {
  const { c } = s;
  const { dice, sideDice } = c.cells.control;
  const real = c.load(dice);
  c.unless(isNested, () => c.store(dice, c.load(sideDice)));
  const back = (): void =>
    c.unless(isNested, () => {
      c.store(sideDice, c.load(dice));
      c.store(dice, real);
    });
  withCleanup(s, back, body);
}

/** Runs `body`, works out `value`, and undoes all that they did. A battle that ends in there only ends there. */
export function whatIf(s: Scope, body: (scope: Scope) => void, value: (scope: Scope) => Value): Value {
  const { c } = s;
  const { imagining, rounds } = c.cells.control;
  const [depth, round, snapshot] = [c.load(imagining), c.load(rounds), pushSnapshot(c)];
  c.store(imagining, v.add(depth, 1));
  const undo = (): void => {
    popSnapshot(c, snapshot);
    c.store(imagining, depth);
    c.store(rounds, round);
  };
  let result = v.ZERO;
  withCleanup(s, undo, (outer) =>
    onSideDice(outer, depth, (inner) => {
      c.catchHalt(() => body(inner));
      c.catchHalt(() => (result = c.keep(value(inner))));
    }),
  );
  return result;
}
