import type { Cell, Kind, Range } from '../ir/ir.ts';
import { join, rangeOfConstant } from '../passes/ranges.ts';
import { roundUp } from './cells.ts';

function widen(ranges: Map<Cell, Range>, cell: Cell, range: Range): void {
  if (cell.kind === 'number') ranges.set(cell, join(ranges.get(cell), range));
}

/** Constants in memory: templates, rosters, tables, levels. They are encoded once each cell's kind is settled. */
export class StaticData {
  private readonly expected = new Map<Cell, Range>();
  private readonly withZeros = new Set<Cell>();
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
    if (value === 0) this.withZeros.add(cell);
    else this.writes.push({ cell, base, value });
  }

  /** Declares what a cell may hold without any code having stored it. */
  expect(cell: Cell, range: Range): void {
    widen(this.expected, cell, range);
  }

  /** All that each number's cell starts with. Only narrow code asks. */
  seeds(): Map<Cell, Range> {
    const seeds = new Map(this.expected);
    for (const cell of this.withZeros) widen(seeds, cell, rangeOfConstant(0));
    for (const { cell, value } of this.writes) widen(seeds, cell, rangeOfConstant(value));
    return seeds;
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
