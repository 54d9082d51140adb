import { required } from '@fray/abi';
import type { Bytes } from './bytes.ts';
import type { Node } from './expressions.ts';

/** Instructions that follow one another in the numbering, from the bytes of the first. */
function run(first: number[], type: string, names: string): [string, number[]][] {
  const [prefix, last] = [first.slice(0, -1), required(first.at(-1))];
  return names.split(' ').map((name, at) => [type + name, [...prefix, last + at]]);
}

const COMPARISONS = 'eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u';
const ARITHMETIC = 'clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr';

/** Those that take nothing but their operands. */
const OPCODES = new Map([
  ...run([0x00], '', 'unreachable nop'),
  ...run([0x1a], '', 'drop select'),
  ...run([0x45], 'i32.', COMPARISONS),
  ...run([0x50], 'i64.', COMPARISONS),
  ...run([0x61], 'f64.', 'eq ne lt gt le ge'),
  ...run([0x67], 'i32.', ARITHMETIC),
  ...run([0x79], 'i64.', ARITHMETIC),
  ...run([0x99], 'f64.', 'abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign'),
  ...run([0xac], 'i64.', 'extend_i32_s extend_i32_u'),
  ...run([0xb7], 'f64.', 'convert_i32_s convert_i32_u convert_i64_s'),
  ['i32.wrap_i64', [0xa7]],
  ['i64.reinterpret_f64', [0xbd]],
  ['f64.reinterpret_i64', [0xbf]],
  ['i32.trunc_sat_f64_s', [0xfc, 0x02]],
  ['i64.trunc_sat_f64_s', [0xfc, 0x06]],
  ['memory.copy', [0xfc, 0x0a, 0, 0]],
  ['f64x2.splat', [0xfd, 0x14]],
  ['f64x2.pmin', [0xfd, 0xf6, 0x01]],
  ['f64x2.pmax', [0xfd, 0xf7, 0x01]],
]);

/** Each with its natural alignment, which the offset follows. */
const ACCESSES = new Map([
  ['i32.load', [0x28, 2]],
  ['i64.load', [0x29, 3]],
  ['f64.load', [0x2b, 3]],
  ['v128.load', [0xfd, 0x00, 4]],
  ['i32.store', [0x36, 2]],
  ['i64.store', [0x37, 3]],
  ['f64.store', [0x39, 3]],
  ['v128.store', [0xfd, 0x0b, 4]],
]);

const [BLOCK, LOOP, IF, ELSE, END, NO_RESULT] = [0x02, 0x03, 0x04, 0x05, 0x0b, 0x40];
const FLOAT_NAMES: Record<string, number> = { nan: NaN, inf: Infinity, '-inf': -Infinity };

type Part = Node[number];

export interface Hint {
  offset: number;
  isLikely: boolean;
}

/** Writes a function's instructions and its `end`. Gives the hints among them. */
export function writeInstructions(out: Bytes, body: Part[], indexOf: (name: string) => number): Hint[] {
  const hints: Hint[] = [];
  const levels = new Map<Part | undefined, number>();
  let depth = 0;

  const writeFrom = (parts: Part[], first: number): void => {
    for (let at = first; at < parts.length; at++) {
      const part = parts[at];
      if (part === 'block') open(BLOCK, parts[++at]);
      else if (part === 'end') close();
      else write(part as Node);
    }
  };
  const open = (opcode: number, label?: Part): void => {
    levels.set(label, ++depth);
    out.byte(opcode).byte(NO_RESULT);
  };
  const close = (): void => {
    depth--;
    out.byte(END);
  };
  const target = (label: Part | undefined): Bytes => out.unsigned(depth - required(levels.get(label)));
  /** Operands come first, and then the instruction, with what is left to add to it. */
  const after = (node: Node, firstOperand: number): Bytes => (writeFrom(node, firstOperand), out);

  const write = (node: Node): unknown => {
    const [name, first] = [node[0], node[1]];
    switch (name) {
      case 'local.get':
        return out.byte(0x20).unsigned(first as number);
      case 'local.set':
        return after(node, 2)
          .byte(0x21)
          .unsigned(first as number);
      case 'local.tee':
        return after(node, 2)
          .byte(0x22)
          .unsigned(first as number);
      case 'i32.const':
        return out.byte(0x41).signed(first as number);
      case 'i64.const':
        return out.byte(0x42).signed64(first as bigint);
      case 'f64.const':
        return out
          .byte(0x44)
          .float(typeof first === 'string' ? required(FLOAT_NAMES[first]) : (first as number));
      case 'f64x2.extract_lane':
        return after(node, 2).append([0xfd, 0x21, first as number]);
      case 'call':
        return after(node, 2)
          .byte(0x10)
          .unsigned(indexOf(first as string));
      case 'block':
      case 'loop':
        open(name === 'block' ? BLOCK : LOOP, first);
        writeFrom(node, 2);
        return close();
      case 'if':
        writeFrom(node, 1);
        return close();
      case 'then':
        open(IF);
        return writeFrom(node, 1);
      case 'else':
        out.byte(ELSE);
        return writeFrom(node, 1);
      case 'br':
      case 'br_if':
        after(node, 2).byte(name === 'br' ? 0x0c : 0x0d);
        return target(first);
      case 'br_table':
        after(node, node.length - 1)
          .byte(0x0e)
          .list(node.slice(1, -2), target);
        return target(node.at(-2));
      case '@metadata.code.branch_hint':
        return hints.push({ offset: out.length, isLikely: first === '"\\01"' });
      default: {
        const opcode = OPCODES.get(name);
        if (opcode) return after(node, 1).append(opcode);
        const offset = Number((first as string).slice('offset='.length));
        return after(node, 2)
          .append(required(ACCESSES.get(name)))
          .unsigned(offset);
      }
    }
  };

  writeFrom(body, 0);
  out.byte(END);
  return hints;
}
