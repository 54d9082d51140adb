import { entryOf, required } from '@fray/abi';
import type { Builder } from '../ir/builder.ts';
import type { Cell, Module, Value, Variable } from '../ir/ir.ts';
import { add, get, gt, ltUnsigned, sub } from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';

/** Variables that are live at every stop from `first` to `last`, and lie together in the frame. */
interface Group {
  first: number;
  last: number;
  size: number;
  cells: Map<Variable, Cell>;
}

const STOP_SIZE = 4;

/** Code for each group, in place of code for each stop, keeps a routine with many of both in step with its source. */
function groupsOf(liveAtStops: Set<Variable>[], start: number): Group[] {
  const groups = new Map<string, Group>();
  liveAtStops.forEach((live, position) => {
    for (const variable of live) {
      if (liveAtStops[position - 1]?.has(variable)) continue;
      let last = position + 1;
      while (liveAtStops[last]?.has(variable)) last++;
      const first = position + 1;
      const group = entryOf(groups, `${first} ${last}`, () => ({ first, last, size: 0, cells: new Map() }));
      group.cells.set(variable, looseCell(variable.kind, start + group.size));
      group.size += variable.kind === 'i32' ? 4 : 8;
    }
  });
  return [...groups.values()];
}

/** What one routine keeps on the stack of spills: the variables that are live at its stop, then the stop's number. */
export class SpilledFrame {
  private readonly stack: NonNullable<Module['spills']>;
  private readonly groups: Group[];
  private readonly stop: Cell;

  constructor(
    private readonly module: Module,
    liveAtStops: Set<Variable>[],
  ) {
    this.stack = required(module.spills);
    this.groups = groupsOf(liveAtStops, this.stack.start);
    this.stop = looseCell('i32', this.stack.start);
  }

  push(b: Builder, stop: Value): void {
    const { used, start, end } = this.stack;
    const top = b.variable(b.load(used));
    const most = this.groups.reduce((sum, { size }) => sum + size, STOP_SIZE);
    b.when(gt(get(top), end - start - most), () =>
      b.emit({ do: 'fail', site: this.module.frames.overflow, details: [] }),
    );
    for (const group of this.groups) {
      b.when(isLive(group, stop), () => {
        for (const [variable, cell] of group.cells) b.store(cell, get(variable), get(top));
        b.set(top, add(get(top), group.size));
      });
    }
    b.store(this.stop, stop, get(top));
    b.store(used, add(get(top), STOP_SIZE));
  }

  pop(b: Builder, stop: Variable): void {
    const top = b.variable(sub(b.load(this.stack.used), STOP_SIZE));
    b.set(stop, b.load(this.stop, get(top)));
    for (const group of this.groups.toReversed()) {
      b.when(isLive(group, get(stop)), () => {
        b.set(top, sub(get(top), group.size));
        for (const [variable, cell] of group.cells) b.emit({ do: 'load', variable, cell, base: get(top) });
      });
    }
    b.store(this.stack.used, get(top));
  }
}

function isLive({ first, last }: Group, stop: Value): Value {
  return ltUnsigned(sub(stop, first), last - first + 1);
}
