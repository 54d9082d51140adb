import { STOP_HEADER, type StackLayout, type StepLayout } from '@fray/abi';
import type { Context } from '../emit/context.ts';
import type { Cell, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell, Record, roundUp, type Member } from '../layout/cells.ts';
import { loadState, saveState } from './state.ts';

// A saved stop is its header, the control cells that matter, the battle's state, and the used part of each stack.

const WORD = looseCell('i32', 0, true);
const FLOAT = looseCell('f64', 0, true);
const HEADER_SIZE = 16;
const STACKS = ['spills', 'snapshots', 'choices', 'scratch'] as const;

/** The wider cells hold dice, which such a build does not use. */
function cellsThatMatter(c: Context): Member[] {
  const { control } = c.cells;
  const apart = [control.suspended, control.answer, control.steps, control.rounds];
  return Object.values<Member | Record>(control).flatMap((cell) =>
    !(cell instanceof Record) && cell.kind === 'i32' && c.facts.written.has(cell) && !apart.includes(cell)
      ? [cell]
      : [],
  );
}

/** Visits each cell and each word of the stacks with its place in a stop, and gives where that ends. */
function forEachPart(
  c: Context,
  stop: number,
  visit: (cell: Cell, base: Value, place: Value) => void,
  visitState: (place: number) => Value,
): Value {
  const cells = cellsThatMatter(c);
  const state = stop + HEADER_SIZE + roundUp(4 * cells.length, 16);
  const stateSize = visitState(state);
  cells.forEach((cell, at) => visit(cell, v.ZERO, v.int(stop + HEADER_SIZE + 4 * at)));
  return STACKS.reduce(
    (place, stack) => {
      const size = c.load(c.cells.control[stack]);
      c.count(v.ZERO, size, 4, { releases: false }, (at) =>
        visit(WORD, v.add(at, c.map[stack].start), v.add(place, at)),
      );
      return c.keep(v.add(place, size));
    },
    c.keep(v.add(stateSize, state)),
  );
}

export function exportStops(c: Context): void {
  const { asked, rounds, suspended } = c.cells.control;
  c.export('saveStop', () => {
    const { start } = c.map.savedStop;
    const question = c.load(asked);
    c.store(FLOAT, question, v.int(start + STOP_HEADER.asked));
    c.store(WORD, v.select(v.ne(question, 0), c.load(rounds), 0), v.int(start + STOP_HEADER.rounds));
    const save = (place: number): Value => {
      const size = saveState(c, place);
      c.store(WORD, size, v.int(start + STOP_HEADER.size));
      return size;
    };
    const end = forEachPart(c, start, (cell, base, place) => c.store(WORD, c.load(cell, base), place), save);
    return v.sub(end, start);
  });
  c.export('loadStop', () => {
    const { start } = c.map.loadedStop;
    const load = (place: number): Value => {
      const size = c.load(WORD, v.int(start + STOP_HEADER.size));
      loadState(c, place, size);
      return size;
    };
    forEachPart(c, start, (cell, base, place) => c.store(cell, c.load(WORD, place), base), load);
    c.store(rounds, c.load(WORD, v.int(start + STOP_HEADER.rounds)));
    c.store(suspended, 1);
  });
}

export function stepLayout({ cells: { control }, map }: Context): StepLayout {
  const stack = (name: (typeof STACKS)[number]): StackLayout => ({
    start: map[name].start,
    sizeAt: control[name].offset,
  });
  return {
    suspended: control.suspended.offset,
    answer: control.answer.offset,
    saved: map.savedStop.start,
    loaded: map.loadedStop.start,
    ending: map.ending.start,
    steps: control.steps.offset,
    spills: stack('spills'),
    choices: { ...stack('choices'), stride: map.choices.stride },
    scratch: stack('scratch'),
  };
}
