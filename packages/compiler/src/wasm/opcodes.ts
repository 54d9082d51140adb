import { required } from '@fray/abi';

/** Instructions that follow one another in the numbering, from the bytes of the first. */
function run(first: number[], type: string, names: string): [string, number[]][] {
  const [prefix, last] = [first.slice(0, -1), required(first.at(-1))];
  return names.split(' ').map((name, at) => [type + name, [...prefix, last + at]]);
}

const COMPARISONS = 'eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u';
const ARITHMETIC = 'clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr';

/** A load or a store ends with its natural alignment. */
const OTHERS: Record<string, number[]> = {
  'i32.const': [0x41],
  'i64.const': [0x42],
  'f64.const': [0x44],
  'i32.load': [0x28, 2],
  'i64.load': [0x29, 3],
  'f64.load': [0x2b, 3],
  'v128.load': [0xfd, 0x00, 4],
  'i32.store': [0x36, 2],
  'i64.store': [0x37, 3],
  'f64.store': [0x39, 3],
  'v128.store': [0xfd, 0x0b, 4],
  'i32.wrap_i64': [0xa7],
  'i64.reinterpret_f64': [0xbd],
  'f64.reinterpret_i64': [0xbf],
  'i32.trunc_sat_f64_s': [0xfc, 0x02],
  'i64.trunc_sat_f64_s': [0xfc, 0x06],
  'memory.copy': [0xfc, 0x0a, 0, 0],
  'f64x2.splat': [0xfd, 0x14],
  'f64x2.extract_lane 0': [0xfd, 0x21, 0],
  'f64x2.pmin': [0xfd, 0xf6, 0x01],
  'f64x2.pmax': [0xfd, 0xf7, 0x01],
};

const OPCODES = new Map([
  ...run([0x00], '', 'unreachable nop block loop if else'),
  ...run([0x0b], '', 'end br br_if br_table return call'),
  ...run([0x1a], '', 'drop select'),
  ...run([0x20], 'local.', 'get set tee'),
  ...run([0x45], 'i32.', COMPARISONS),
  ...run([0x50], 'i64.', COMPARISONS),
  ...run([0x61], 'f64.', 'eq ne lt gt le ge'),
  ...run([0x67], 'i32.', ARITHMETIC),
  ...run([0x79], 'i64.', ARITHMETIC),
  ...run([0x99], 'f64.', 'abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign'),
  ...run([0xac], 'i64.', 'extend_i32_s extend_i32_u'),
  ...run([0xb7], 'f64.', 'convert_i32_s convert_i32_u convert_i64_s'),
  ...Object.entries(OTHERS),
]);

/** By its name in the text format. */
export function opcodeOf(name: string): number[] {
  return required(OPCODES.get(name));
}
