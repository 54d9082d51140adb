import { constant, operation } from './fold.ts';
import type { Kind, Operator, Value, Variable } from './ir.ts';

export { constant, known } from './fold.ts';

/** A plain number takes the kind of the value beside it. */
export type Operand = Value | number;

export const int = (value: number | boolean): Value => constant('i32', Number(value));
export const number = (value: number): Value => constant('number', value);
export const float = (value: number): Value => constant('f64', value);
export const long = (value: bigint): Value => ({ op: 'const64', kind: 'i64', value });
export const get = (variable: Variable): Value => ({ op: 'get', kind: variable.kind, variable });

/** Also `none` and false. */
export const ZERO = int(0);
export const TRUE = int(1);

export function valueOf(operand: Operand, kind: Kind): Value {
  return typeof operand === 'number' ? constant(kind, operand) : operand;
}

function unary(op: Operator, kind?: Kind): (a: Value) => Value {
  return (a) => operation(op, kind ?? a.kind, [a]);
}

function binary(op: Operator, kind?: Kind): (a: Value, b: Operand) => Value {
  return (a, b) => operation(op, kind ?? a.kind, [a, valueOf(b, a.kind)]);
}

export const add = binary('add');
export const sub = binary('sub');
export const mul = binary('mul');
export const div = binary('div');
export const mod = binary('mod');
export const min = binary('min');
export const max = binary('max');
export const and = binary('and');
export const or = binary('or');
export const xor = binary('xor');
export const shl = binary('shl');
export const shr = binary('shr');
export const shrUnsigned = binary('shrUnsigned');
export const rem = binary('rem');
export const remUnsigned = binary('remUnsigned');
export const neg = unary('neg');
export const abs = unary('abs');
export const sqrt = unary('sqrt');
export const nearest = unary('nearest');
export const floor = unary('floor');
export const ceil = unary('ceil');
export const round = unary('round');
export const popcnt = unary('popcnt');
export const ctz = unary('ctz');
export const not = unary('not', 'i32');
export const isWhole = unary('isWhole', 'i32');
export const isFinite = unary('isFinite', 'i32');
export const unsigned = unary('unsigned', 'i64');
export const lowBits = unary('lowBits', 'i32');
export const eq = binary('eq', 'i32');
export const lt = binary('lt', 'i32');
export const ltUnsigned = binary('ltUnsigned', 'i32');

export const ne = (a: Value, b: Operand): Value => not(eq(a, b));
export const gt = (a: Value, b: Operand): Value => lt(valueOf(b, a.kind), a);
export const le = (a: Value, b: Operand): Value => not(gt(a, b));
export const ge = (a: Value, b: Operand): Value => not(lt(a, b));
export const without = (bits: Value, others: Value): Value => and(bits, xor(others, -1));
export const convert = (a: Value, kind: Kind): Value => operation('convert', kind, [a]);

export function select(condition: Value, then: Value, otherwise: Operand): Value {
  return operation('select', then.kind, [condition, then, valueOf(otherwise, then.kind)]);
}

/** An integer as a language number, with bounds that spare later arithmetic its overflow checks. */
export function bounded(a: Value, low: Operand, high: Operand): Value {
  return operation('bounded', 'number', [a, valueOf(low, 'number'), valueOf(high, 'number')]);
}
