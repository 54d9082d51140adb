import { required } from '@fray/abi';
import type { Label } from '../ir/ir.ts';
import { Bytes } from './bytes.ts';
import { opcodeOf } from './opcodes.ts';

const NO_RESULT = 0x40;

export interface Hint {
  offset: number;
  isLikely: boolean;
}

function floatText(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (Object.is(value, -0)) return '-0';
  return Number.isFinite(value) ? String(value) : value > 0 ? 'inf' : '-inf';
}

/** One function's instructions as bytes and, for a caller that brings a `listing`, as lines of the text format too. */
export class Instructions {
  readonly bytes = new Bytes();
  readonly hints: Hint[] = [];
  private readonly levels = new Map<Label, number>();
  private depth = 0;

  constructor(private readonly listing?: string[]) {}

  /** With the index of a local or a label, if it takes one. */
  write(name: string, index?: number): void {
    const bytes = this.start(name);
    if (index !== undefined) bytes.unsigned(index);
    if (this.listing) this.list(index === undefined ? name : `${name} ${index}`);
  }

  call(index: number, name: string): void {
    this.start('call').unsigned(index);
    if (this.listing) this.list(`call $${name}.${index}`);
  }

  access(name: string, offset: number): void {
    this.start(name).unsigned(offset);
    if (this.listing) this.list(`${name} offset=${offset}`);
  }

  integer(value: number): void {
    this.start('i32.const').signed(value);
    if (this.listing) this.list(`i32.const ${value}`);
  }

  long(value: bigint): void {
    this.start('i64.const').signed64(BigInt.asIntN(64, value));
    if (this.listing) this.list(`i64.const ${BigInt.asIntN(64, value)}`);
  }

  float(value: number): void {
    this.start('f64.const').float(value);
    if (this.listing) this.list(`f64.const ${floatText(value)}`);
  }

  open(name: 'block' | 'loop' | 'if', label?: Label): void {
    this.write(name);
    this.bytes.byte(NO_RESULT);
    this.depth++;
    if (label) this.levels.set(label, this.depth);
  }

  otherwise(): void {
    this.depth--;
    this.write('else');
    this.depth++;
  }

  close(): void {
    this.depth--;
    this.write('end');
  }

  branch(name: 'br' | 'br_if', label: Label): void {
    this.write(name, this.distanceTo(label));
  }

  /** The last label is for all other values. */
  table(labels: Label[]): void {
    const distances = labels.map((label) => this.distanceTo(label));
    this.start('br_table').unsigned(labels.length - 1);
    for (const distance of distances) this.bytes.unsigned(distance);
    if (this.listing) this.list(`br_table ${distances.join(' ')}`);
  }

  /** For the very next instruction. */
  hint(isLikely: boolean): void {
    this.hints.push({ offset: this.bytes.length, isLikely });
    if (this.listing) this.list(`(@metadata.code.branch_hint "\\0${Number(isLikely)}")`);
  }

  private start(name: string): Bytes {
    const opcode = opcodeOf(name);
    return opcode.length === 1 ? this.bytes.byte(opcode[0] ?? 0) : this.bytes.append(opcode);
  }

  private distanceTo(label: Label): number {
    return this.depth - required(this.levels.get(label));
  }

  private list(line: string): void {
    this.listing?.push('  '.repeat(this.depth + 1) + line);
  }
}
