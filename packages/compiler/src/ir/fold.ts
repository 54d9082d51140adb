import { decimal } from '@fray/abi';
import type { Kind, Operation, Operator, Value } from './ir.ts';

type Folder = (a: number, b: number) => number | boolean;

const ANY_KIND: Partial<Record<Operator, Folder>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  neg: (a) => -a,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  sqrt: Math.sqrt,
  eq: (a, b) => a === b,
  lt: (a, b) => a < b,
  isFinite: Number.isFinite,
};

const FOLDERS: Record<Kind, Partial<Record<Operator, Folder>>> = {
  f64: { ...ANY_KIND, floor: Math.floor },
  i64: {},
  number: {
    ...ANY_KIND,
    eq: decimal.equal,
    lt: decimal.less,
    floor: decimal.floor,
    ceil: decimal.ceil,
    round: decimal.round,
    mod: decimal.mod,
    isWhole: decimal.isWhole,
  },
  i32: {
    ...ANY_KIND,
    mul: Math.imul,
    not: (a) => a === 0,
    and: (a, b) => a & b,
    or: (a, b) => a | b,
    xor: (a, b) => a ^ b,
    shl: (a, b) => a << b,
    shr: (a, b) => a >> b,
    shrUnsigned: (a, b) => a >>> b,
    ltUnsigned: (a, b) => a >>> 0 < b >>> 0,
    remUnsigned: (a, b) => (a >>> 0) % (b >>> 0),
    popcnt: (a) => (a >>> 0).toString(2).replaceAll('0', '').length,
    ctz: (a) => (a === 0 ? 32 : 31 - Math.clz32(a & -a)),
  },
};

export function constant(kind: Kind, value: number): Value {
  if (kind === 'i64')
    return { op: 'const64', kind, value: BigInt(Number.isFinite(value) ? Math.trunc(value) : 0) };
  return { op: 'const', kind, value: kind === 'i32' ? value | 0 : value };
}

/** The value, if it is a constant. */
export function known(value: Value | undefined): number | undefined {
  return value?.op === 'const' ? value.value : undefined;
}

const TESTS = new Set<Value['op']>(['eq', 'lt', 'ltUnsigned', 'not', 'isWhole', 'isFinite']);

/** Whether it can only be 0 or 1. */
export function isTruth(value: Value): boolean {
  if (value.op === 'get') return value.variable.isTruth === true;
  if (value.op === 'const') return value.value === 0 || value.value === 1;
  if (value.op === 'and') return value.args.some(isTruth);
  if (value.op === 'or') return value.args.every(isTruth);
  return TESTS.has(value.op);
}

function isSame(a: Value, b: Value): boolean {
  if (a.op === 'get' && b.op === 'get') return a.variable === b.variable;
  if ('args' in a && 'args' in b)
    return a.op === b.op && a.kind === b.kind && a.args.every((arg, at) => isSame(arg, b.args[at] as Value));
  return a.op === 'const' && b.op === 'const' && Object.is(a.value, b.value);
}

function foldSelect(kind: Kind, condition: Value, then: Value, otherwise: Value): Value | undefined {
  if (condition.op === 'const') return condition.value ? then : otherwise;
  if (isSame(then, otherwise)) return then;
  if (kind === 'i32' && known(otherwise) === 0 && isSame(condition, then)) return then;
  if (condition.op === 'not') return operation('select', kind, [...condition.args, otherwise, then]);
  if (kind !== 'i32' || !isTruth(condition)) return undefined;
  if (known(otherwise) === 0 && isTruth(then)) return operation('and', kind, [condition, then]);
  return undefined;
}

function foldIdentity(op: Operator, kind: Kind, a: Value, b: Value | undefined): Value | undefined {
  const right = known(b);
  const isInteger = a.kind === 'i32';
  switch (op) {
    case 'add':
    case 'sub':
    case 'or':
    case 'xor':
    case 'shl':
    case 'shr':
    case 'shrUnsigned':
      return right === 0 ? a : undefined;
    case 'mul':
      return right === 1 ? a : right === 0 && isInteger ? b : undefined;
    case 'and':
      return right === 0 ? b : right === -1 || (right === 1 && isTruth(a)) ? a : undefined;
    case 'ltUnsigned':
      return right === 0 ? b : undefined;
    case 'eq':
      return isInteger && right === 0 ? operation('not', kind, [a]) : undefined;
    case 'not':
      return a.op === 'not' && a.args.every(isTruth) ? a.args[0] : undefined;
    case 'convert':
      return a.kind === kind ? a : undefined;
    default:
      return undefined;
  }
}

/** The constant that an `i32` ends by adding. */
function offsetOf(value: Value): number | undefined {
  const last = value.op === 'add' || value.op === 'sub' ? known(value.args[1]) : undefined;
  return last !== undefined && value.op === 'sub' ? -last : last;
}

function withoutOffset(value: Value): Value {
  return offsetOf(value) === undefined ? value : ((value as Operation).args[0] as Value);
}

/** Moves constants to the outside of a sum, where they cancel, as in the gap between two tiles. */
function foldOffsets(op: 'add' | 'sub', a: Value, b: Value): Value | undefined {
  if (op === 'sub' && a.op === 'sub' && b.op === 'sub' && isSame(a.args[1] as Value, b.args[1] as Value))
    return operation(op, 'i32', [a.args[0] as Value, b.args[0] as Value]);
  if (offsetOf(a) === undefined && offsetOf(b) === undefined) return undefined;
  const last = known(withoutOffset(b));
  const rest =
    last === undefined ? operation(op, 'i32', [withoutOffset(a), withoutOffset(b)]) : withoutOffset(a);
  const added = (offsetOf(b) ?? 0) + (last ?? 0);
  return operation('add', 'i32', [
    rest,
    constant('i32', (offsetOf(a) ?? 0) + (op === 'add' ? added : -added)),
  ]);
}

const COMMUTING = new Set<Operator>(['add', 'mul', 'and', 'or', 'xor']);

/** Builds an operation, or what it comes to when that is already known. */
export function operation(op: Operator, kind: Kind, args: Value[]): Value {
  // Until V8 optimises this, taking the list apart in one go costs more than all the rest.
  const a = args[0];
  const b = args[1];
  const c = args[2];
  if (!a) throw new Error(`${op} has no operand`);
  if (op === 'select' && b && c) return foldSelect(kind, a, b, c) ?? { op, kind, args };
  if (a.op === 'const') {
    if (op === 'convert' || op === 'bounded') return constant(kind, a.value);
    if (op === 'unsigned') return constant(kind, a.value >>> 0);
    const folder = FOLDERS[a.kind][op];
    if (folder && (!b || b.op === 'const')) return constant(kind, Number(folder(a.value, known(b) ?? 0)));
    if (b && b.op !== 'const' && COMMUTING.has(op)) return operation(op, kind, [b, a]);
  }
  const isSum = kind === 'i32' && b && (op === 'add' || op === 'sub');
  return foldIdentity(op, kind, a, b) ?? (isSum ? foldOffsets(op, a, b) : undefined) ?? { op, kind, args };
}
