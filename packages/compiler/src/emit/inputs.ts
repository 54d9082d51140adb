import { stepAt, type Steps } from '@fray/abi';
import type { Chart, Column, Constant, Target, Type } from '@fray/checker';
import type { Cell, Range, Value } from '../ir/ir.ts';
import { add, constant, int, known, mul } from '../ir/values.ts';
import { fixedCell } from '../layout/cells.ts';
import { isVarying, type ValueSource, type Varying } from '../layout/settings.ts';
import { join, rangeOfConstant, WHOLE_LIMIT } from '../passes/ranges.ts';
import type { Context } from './context.ts';
import { blankConstant, encode, kindOf } from './representation.ts';

const NUMBER: Type = { kind: 'number' };

/** Something the engine writes for each variant. */
export interface InputSlot {
  id: number;
  /** What it holds in each variant of a sweep over a list. */
  values: number[];
  read(): Value;
}

function typeOfTarget(target: Target): Type {
  if (target.kind === 'param') return target.param.type;
  return target.kind === 'cell' ? target.column.type : target.kind === 'chart' ? NUMBER : target.field.type;
}

function declare(c: Context, cell: Cell, base: number, values: number[], range: Range): InputSlot {
  c.data.expect(cell, range);
  return {
    id: c.inputs.push({ cell, address: cell.offset + base, ...range }) - 1,
    values,
    read: () => c.load(cell, int(base)),
  };
}

/** An input that holds ids: of rosters, tactics, levels or missions. */
export function idInput(c: Context, key: unknown, ids: () => number[]): InputSlot {
  const range = { whole: true, low: -WHOLE_LIMIT, high: WHOLE_LIMIT };
  return c.once(['input', key], () => declare(c, fixedCell('i32'), c.data.allocate(8, 8), ids(), range));
}

/** A swept cell of a table or chart is written straight into it. */
function placeFor(c: Context, target: Target): [Cell, number] {
  if (target.kind === 'cell') {
    return [columnData(c, target.column).cell, 8 * (target.row.index + 1)];
  }
  if (target.kind !== 'chart') return [fixedCell(kindOf(typeOfTarget(target))), c.data.allocate(8, 8)];
  const position = target.row.index * target.chart.columns.members.length + target.column.index;
  return [chartData(c, target.chart).cell, 8 * (position + 1)];
}

function rangeOfSteps(steps: Steps): Range {
  // The first two show whether all are whole, and the last how far they go.
  return [0, Math.min(1, steps.length - 1), steps.length - 1]
    .map((position) => rangeOfConstant(stepAt(steps, position)))
    .reduce(join);
}

export function valueInput(c: Context, varying: Varying): InputSlot {
  return c.once(['input', varying], () => {
    const [cell, base] = placeFor(c, varying.target);
    if (!('values' in varying)) {
      const { low, high } = varying;
      const whole = varying.whole && low >= -WHOLE_LIMIT && high <= WHOLE_LIMIT;
      return declare(c, cell, base, [], { whole, low: Math.floor(low), high: Math.ceil(high) });
    }
    if (!Array.isArray(varying.values)) return declare(c, cell, base, [], rangeOfSteps(varying.values));
    const values = varying.values.map((value) => encode(c, value, typeOfTarget(varying.target)));
    return declare(c, cell, base, values, values.map(rangeOfConstant).reduce(join));
  });
}

interface TableData {
  /** Its base is eight times the position, counted from 1. */
  cell: Cell;
  /** Undefined where the value is swept. */
  values: (number | undefined)[];
}

function tableData(c: Context, type: Type, entries: [ValueSource | undefined, Constant][]): TableData {
  const cell = fixedCell(kindOf(type), c.data.allocate(8 * entries.length, 8) - 8);
  const values = entries.map(([change, written], at) => {
    const value = encode(c, c.settings.constantOf(change) ?? written, type);
    c.data.write(cell, 8 * (at + 1), value);
    return change && isVarying(change) ? undefined : value;
  });
  return { cell, values };
}

function columnData(c: Context, column: Column): TableData {
  return c.once(['column', column], () => {
    const blank = blankConstant(column.type);
    return tableData(
      c,
      column.type,
      column.of.members.map((row) => [c.settings.changeTo(row, column), row.cells.get(column) ?? blank]),
    );
  });
}

function chartData(c: Context, chart: Chart): TableData {
  return c.once(['chart', chart], () => {
    const entries = chart.rows.members.flatMap((row) =>
      chart.columns.members.map((column): [ValueSource | undefined, Constant] => [
        c.settings.changeTo(chart, row, column),
        { kind: 'number', value: chart.values[row.index]?.[column.index] ?? 0 },
      ]),
    );
    return tableData(c, NUMBER, entries);
  });
}

function lookUp(c: Context, { cell, values }: TableData, position: Value): Value {
  const value = values[(known(position) ?? 0) - 1];
  return value === undefined ? c.load(cell, mul(position, 8)) : constant(cell.kind, value);
}

export function readCell(c: Context, column: Column, row: Value): Value {
  return lookUp(c, columnData(c, column), row);
}

export function readChart(c: Context, chart: Chart, row: Value, column: Value): Value {
  const width = chart.columns.members.length;
  return lookUp(c, chartData(c, chart), add(add(mul(row, width), column), -width));
}
