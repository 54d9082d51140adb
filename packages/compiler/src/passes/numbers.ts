import { Builder } from '../ir/builder.ts';
import { operation } from '../ir/fold.ts';
import type { Cell, Kind, Operation, Range, Step, Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { assignedBy, withBodies, withValues } from '../ir/walk.ts';
import type { CallGraph } from './call-graph.ts';
import { decimalOperation } from './decimals.ts';
import { rangeOf, type Ranges } from './ranges.ts';
import { decidedByRange, wholeOperation } from './whole-numbers.ts';

/**
 * Gives every language number a machine kind: `i32` where the ranges say that it is whole, else `f64`.
 * Gives the kind that each cell ends up with.
 */
export function lowerNumbers({ order }: CallGraph, ranges: Ranges | undefined): (cell: Cell) => Kind {
  const b = new Builder();
  const kindOf = (place: Variable | Cell): Kind =>
    place.kind !== 'number' ? place.kind : ranges?.get(place)?.whole ? 'i32' : 'f64';
  const rangeOfValue = (value: Value): Range | undefined => ranges && rangeOf(value, ranges);

  const lowerOperation = (value: Operation): Value => {
    const { op, args } = value;
    const first = args[0];
    if (op === 'bounded' && first) return v.convert(lower(first), ranges ? 'i32' : 'f64');
    if (op === 'convert' && first)
      return v.convert(lower(first), value.kind === 'number' ? 'f64' : value.kind);
    if (op === 'select' && value.kind === 'number') {
      const [condition, ...sides] = args.map(lower);
      const kind = sides.every((side) => side.kind === 'i32') ? 'i32' : 'f64';
      return operation(op, kind, [condition ?? v.ZERO, ...sides.map((side) => v.convert(side, kind))]);
    }
    if (first?.kind !== 'number') return operation(op, value.kind, args.map(lower));
    const decimal = (): Value =>
      decimalOperation(
        b,
        op,
        args.map((arg) => v.convert(lower(arg), 'f64')),
      );
    if (!ranges) return decimal();
    return (
      decidedByRange(value, rangeOfValue) ??
      wholeOperation({ b, lower, rangeOf: rangeOfValue }, value, decimal)
    );
  };

  const lower = (value: Value): Value => {
    const range = value.kind === 'number' ? rangeOfValue(value) : undefined;
    if (range?.whole && range.low === range.high && !('args' in value)) return v.int(range.low);
    if (value.op === 'const') return value.kind === 'number' ? v.float(value.value) : value;
    if (value.op === 'get')
      return value.kind === 'number'
        ? { op: 'get', kind: kindOf(value.variable), variable: value.variable }
        : value;
    if (value.op === 'const64') return value;
    const lowered = lowerOperation(value);
    return value.kind === 'number' ? v.convert(lowered, range?.whole ? 'i32' : 'f64') : lowered;
  };
  const lowerFor = (place: Variable | Cell | undefined, value: Value): Value =>
    !place || (place.kind !== 'number' && place.kind === value.kind)
      ? lower(value)
      : v.convert(lower(value), kindOf(place));

  const cells = new Map<Cell, Cell>();
  const lowerCell = (cell: Cell): Cell => {
    if (cell.kind !== 'number') return cell;
    const lowered = cells.get(cell) ?? { ...cell, kind: kindOf(cell) };
    cells.set(cell, lowered);
    return lowered;
  };

  const variables = new Set<Variable>();
  const lowerStep = (step: Step): Step => {
    const assigned = assignedBy(step);
    if (assigned?.kind === 'number') variables.add(assigned);
    switch (step.do) {
      case 'set':
        return { do: 'set', variable: step.variable, value: lowerFor(step.variable, step.value) };
      case 'load':
        return { do: 'load', variable: step.variable, cell: lowerCell(step.cell), base: lower(step.base) };
      case 'store':
        return {
          do: 'store',
          cell: lowerCell(step.cell),
          base: lower(step.base),
          value: lowerFor(step.cell, step.value),
        };
      case 'call':
        return { ...step, args: step.args.map((arg, at) => lowerFor(step.routine.parameters[at], arg)) };
      default:
        return withBodies(withValues(step, lower), lowerSteps);
    }
  };
  const lowerSteps = (steps: Step[]): Step[] =>
    b.gather(() => steps.forEach((step) => b.emit(lowerStep(step))));

  for (const routine of order) {
    routine.body = lowerSteps(routine.body);
    for (const variable of [...routine.parameters, routine.result]) if (variable) variables.add(variable);
  }
  for (const variable of variables) variable.kind = kindOf(variable);
  return kindOf;
}
