import type { Cell, Module, Operation, Range, Step, Value, Variable } from '../ir/ir.ts';
import { forEachStep } from '../ir/walk.ts';
import { callGraph } from './call-graph.ts';

/** One short of the least `i32`, so that negating is always safe. */
export const WHOLE_LIMIT = 2 ** 31 - 1;
const ANY: Range = { whole: false, low: -Infinity, high: Infinity };
const ANY_WHOLE: Range = { whole: true, low: -WHOLE_LIMIT, high: WHOLE_LIMIT };
/** After this many changes a bound is taken to grow without end. */
const PATIENCE = 4;

export function rangeOfConstant(value: number): Range {
  if (Number.isNaN(value)) return ANY;
  return { whole: Number.isInteger(value) && Math.abs(value) <= WHOLE_LIMIT, low: value, high: value };
}

export function join(a: Range | undefined, b: Range): Range {
  return a ? { whole: a.whole && b.whole, low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) } : b;
}

function spanning(whole: boolean, ends: number[]): Range {
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  return Number.isNaN(low) ? { ...(whole ? ANY_WHOLE : ANY) } : { whole, low, high };
}

/** What an operation can give. A whole result may lie beyond 32 bits: see `confine`. */
export function rangeOfOperation(op: Operation['op'], a: Range, b: Range = a, c: Range = b): Range {
  const whole = a.whole && b.whole;
  switch (op) {
    case 'add':
      return spanning(whole, [a.low + b.low, a.high + b.high]);
    case 'sub':
      return spanning(whole, [a.low - b.high, a.high - b.low]);
    case 'mul':
      return spanning(whole, [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high]);
    case 'div':
      // Dividing by zero has failed before this, and any other whole number makes nothing larger.
      if (b.low <= 0 && b.high >= 0) return b.whole ? spanning(false, [a.low, -a.low, a.high, -a.high]) : ANY;
      return spanning(false, [a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high]);
    case 'mod':
      return whole ? spanning(true, [0, b.low, b.high]) : ANY;
    case 'neg':
      return spanning(whole, [-a.low, -a.high]);
    case 'abs':
      return spanning(whole, [Math.max(0, a.low, -a.high), Math.abs(a.low), Math.abs(a.high)]);
    case 'min':
      return spanning(whole, [Math.min(a.low, b.low), Math.min(a.high, b.high)]);
    case 'max':
      return spanning(whole, [Math.max(a.low, b.low), Math.max(a.high, b.high)]);
    case 'sqrt':
      return spanning(false, [0, Math.sqrt(Math.max(0, a.high))]);
    case 'floor':
    case 'ceil':
    case 'round':
      return spanning(true, [Math.floor(a.low), Math.ceil(a.high)]);
    case 'select':
      return join(b, c);
    case 'bounded':
      return confine(spanning(true, [Math.floor(b.low), Math.ceil(c.high)]));
    default:
      return ANY;
  }
}

/** Whole numbers are assumed to fit 32 bits. The code checks, and hands over to wide numbers if one does not. */
function confine(range: Range): Range {
  if (!range.whole) return range;
  const within = (end: number): number => Math.max(-WHOLE_LIMIT, Math.min(WHOLE_LIMIT, end));
  return { whole: true, low: within(range.low), high: within(range.high) };
}

export type Ranges = Map<Variable | Cell, Range>;

/** Undefined while some operand has been given no value. */
export function rangeOf(value: Value, ranges: Ranges): Range | undefined {
  if (value.kind !== 'number') return ANY;
  if (value.op === 'const') return rangeOfConstant(value.value);
  if (value.op === 'get') return ranges.get(value.variable);
  const [a, b, c] = value.args.map((arg) => rangeOf(arg, ranges));
  if (value.op === 'select' && !(b && c)) return b ?? c;
  if (!a || (value.args.length > 1 && !b) || (value.args.length > 2 && !c)) return undefined;
  return confine(rangeOfOperation(value.op, a, b, c));
}

function widen(old: Range, next: Range): Range {
  const { low, high } = next.whole ? ANY_WHOLE : ANY;
  return {
    whole: next.whole,
    low: next.low >= old.low ? next.low : next.low >= 0 ? 0 : low,
    high: next.high <= old.high ? next.high : high,
  };
}

/** Bounds every number that a variable or cell can ever hold, over the whole module. */
export function inferRanges(module: Module): Ranges {
  const seeds = module.seeds();
  const ranges: Ranges = new Map(seeds);
  const flows: { into: Variable | Cell; from: () => Range | undefined }[] = [];
  const flow = (into: Variable | Cell | undefined, from: () => Range | undefined): void => {
    if (into?.kind === 'number') flows.push({ into, from });
  };
  const collect = (step: Step): void => {
    if (step.do === 'set') flow(step.variable, () => rangeOf(step.value, ranges));
    if (step.do === 'load') flow(step.variable, () => ranges.get(step.cell));
    if (step.do === 'store') flow(step.cell, () => rangeOf(step.value, ranges));
    if (step.do !== 'call') return;
    const { parameters, result } = step.routine;
    step.args.forEach((arg, at) => flow(parameters[at], () => rangeOf(arg, ranges)));
    flow(step.variable, () => result && ranges.get(result));
  };
  for (const routine of callGraph(module).order.reverse()) forEachStep(routine.body, collect);

  // Only what has several sources can feed itself, so only that needs widening.
  const sources = new Map<Variable | Cell, number>([...seeds.keys()].map((cell) => [cell, 1]));
  for (const { into } of flows) sources.set(into, (sources.get(into) ?? 0) + 1);
  const changes = new Map<Variable | Cell, number>();
  for (let sweep = 0, changed = new Set<Variable | Cell>(); sweep === 0 || changed.size > 0; sweep++) {
    changed = new Set();
    for (const { into, from } of flows) {
      const [old, found] = [ranges.get(into), from()];
      if (!found) continue;
      const next = join(old, found);
      if (old && next.whole === old.whole && next.low === old.low && next.high === old.high) continue;
      const restless = (changes.get(into) ?? 0) >= PATIENCE * (sources.get(into) === 1 ? 8 : 1);
      ranges.set(into, old && restless ? widen(old, next) : next);
      changed.add(into);
    }
    for (const place of changed) changes.set(place, (changes.get(place) ?? 0) + 1);
  }
  return ranges;
}
