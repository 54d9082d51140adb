import type { Kind, Operation, Operator, Value, Variable } from '../ir/ir.ts';
import { hasVectors } from './vectors.ts';

/** WebAssembly's text format as a tree, in the shape that watr reads and prints. */
export type Node = [string, ...(Node | string | number | bigint)[]];

export type LocalOf = (variable: Variable) => number;

const INTEGER: Partial<Record<Operator, string>> = {
  div: 'div_s',
  lt: 'lt_s',
  not: 'eqz',
  shr: 'shr_s',
  shrUnsigned: 'shr_u',
  ltUnsigned: 'lt_u',
  remUnsigned: 'rem_u',
  rem: 'rem_s',
};

const CONVERSIONS: Record<string, string> = {
  'i32 f64': 'f64.convert_i32_s',
  'i32 i64': 'i64.extend_i32_s',
  'i64 i32': 'i32.wrap_i64',
  'i64 f64': 'f64.convert_i64_s',
  'f64 i32': 'i32.trunc_sat_f64_s',
  'f64 i64': 'i64.trunc_sat_f64_s',
};

/** A number that nothing ever gives a value is left without a kind, in code that never runs. */
export function typeOf(kind: Kind): string {
  return kind === 'number' ? 'f64' : kind;
}

function floatText(value: number): string | number {
  if (Number.isNaN(value)) return 'nan';
  return Number.isFinite(value) ? value : value > 0 ? 'inf' : '-inf';
}

/** V8 branches on a float `select`, `min` or `max`; as bits, or in a vector, they run straight through. */
function floatOperation(op: Operator, [a, b, c]: Node[], localOf: LocalOf): Node | undefined {
  if (op === 'select' && a && b && c) {
    return ['f64.reinterpret_i64', ['select', ['i64.reinterpret_f64', b], ['i64.reinterpret_f64', c], a]];
  }
  if ((op !== 'min' && op !== 'max') || !a || !b) return undefined;
  if (hasVectors())
    return ['f64x2.extract_lane', 0, [`f64x2.p${op}`, ['f64x2.splat', a], ['f64x2.splat', b]]];
  // `pmin` and `pmax` give their first operand unless the second is beyond it; `f64.min` differs for -0 and NaN.
  const [x, y] = [localOf({ kind: 'f64' }), localOf({ kind: 'f64' })];
  const keepsFirst: Node = [
    'i32.eqz',
    [op === 'min' ? 'f64.gt' : 'f64.lt', ['local.get', x], ['local.get', y]],
  ];
  return ['select', ['local.tee', x, a], ['local.tee', y, b], keepsFirst];
}

/** What WebAssembly has only for floats. */
function integerOperation(op: Operator, [a, b]: Node[], localOf: LocalOf): Node | undefined {
  if (!a || !['neg', 'abs', 'min', 'max'].includes(op)) return undefined;
  if (op === 'neg') return ['i32.sub', ['i32.const', 0], a];
  const [x, y] = [localOf({ kind: 'i32' }), localOf({ kind: 'i32' })];
  const other: Node = b ?? ['i32.sub', ['i32.const', 0], ['local.get', x]];
  const test: Node = [op === 'min' ? 'i32.lt_s' : 'i32.gt_s', ['local.get', x], ['local.get', y]];
  return ['select', ['local.tee', x, a], ['local.tee', y, other], test];
}

function operationNode({ op, kind, args }: Operation, localOf: LocalOf): Node {
  const nodes = args.map((arg) => valueNode(arg, localOf));
  const from = typeOf(op === 'select' ? kind : (args[0]?.kind ?? kind));
  if (op === 'convert') return [CONVERSIONS[`${from} ${kind}`] ?? 'nop', ...nodes];
  if (op === 'unsigned') return ['i64.extend_i32_u', ...nodes];
  if (from === 'f64') return floatOperation(op, nodes, localOf) ?? [`f64.${op}`, ...nodes];
  if (op === 'select') return ['select', ...nodes.slice(1), ...nodes.slice(0, 1)];
  return integerOperation(op, nodes, localOf) ?? [`${from}.${INTEGER[op] ?? op}`, ...nodes];
}

export function valueNode(value: Value, localOf: LocalOf): Node {
  switch (value.op) {
    case 'const':
      return value.kind === 'i32' ? ['i32.const', value.value] : ['f64.const', floatText(value.value)];
    case 'const64':
      return ['i64.const', BigInt.asIntN(64, value.value)];
    case 'get':
      return ['local.get', localOf(value.variable)];
    default:
      return operationNode(value, localOf);
  }
}
