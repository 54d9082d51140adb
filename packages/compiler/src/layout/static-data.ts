import type { Cell, Kind, Range } from '../ir/ir.ts';
import { join, rangeOfConstant } from '../passes/ranges.ts';
import { roundUp } from './cells.ts';

/** Constants in memory: templates, rosters, tables, levels. They are encoded once each cell's kind is settled. */
export class StaticData {
  readonly seeds = new Map<Cell, Range>();
  private readonly writes: { cell: Cell; base: number; value: number }[] = [];
  end: number;

  constructor(private readonly start: number) {
    this.end = start;
  }

  allocate(size: number, alignment = 16): number {
    const address = roundUp(this.end, alignment);
    this.end = address + size;
    return address;
  }

  write(cell: Cell, base: number, value: number): void {
    this.expect(cell, rangeOfConstant(value));
    if (value !== 0) this.writes.push({ cell, base, value });
  }

  /** Declares what a cell may hold without any code having stored it. */
  expect(cell: Cell, range: Range): void {
    if (cell.kind === 'number') this.seeds.set(cell, join(this.seeds.get(cell), range));
  }

  encode(kindOf: (cell: Cell) => Kind): Uint8Array {
    const view = new DataView(new ArrayBuffer(roundUp(this.end - this.start, 16)));
    for (const { cell, base, value } of this.writes) {
      const at = base + cell.offset - this.start;
      if (kindOf(cell) === 'i32') view.setInt32(at, value, true);
      else view.setFloat64(at, value, true);
    }
    return new Uint8Array(view.buffer);
  }
}
