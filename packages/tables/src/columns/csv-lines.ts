import { cellEncoder } from './csv.ts';
import { cellOf, type CellValue, type CsvColumn } from './layout.ts';
import type { Dialect } from './manifest.ts';
import type { Row } from './rows.ts';

const [DIGIT_0, CARRIAGE_RETURN, LINE_FEED] = [48, 13, 10];
const MILLION = 1_000_000;
/** More than any number takes. */
const NUMBER_BYTES = 32;
const COPIED_SINGLY = 24;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];

/** Gathers rows as lines of CSV. It works in bytes, since a string for each cell and line would take twice as long. */
export class CsvLines {
  private bytes = new Uint8Array(1024);
  private end = 0;
  private readonly encode: (cell: CellValue) => string;
  private readonly delimiter: number;
  private readonly decimal: number;
  /** Most cells repeat the one above, and are copied from there. NaN equals no cell. */
  private readonly above: CellValue[];
  private readonly starts: Int32Array;
  private readonly sizes: Int32Array;

  constructor(
    private readonly layout: readonly CsvColumn[],
    dialect: Dialect,
  ) {
    this.encode = cellEncoder(dialect);
    [this.delimiter, this.decimal] = [dialect.delimiter.charCodeAt(0), dialect.decimal.charCodeAt(0)];
    this.above = layout.map((): CellValue => NaN);
    [this.starts, this.sizes] = [new Int32Array(layout.length), new Int32Array(layout.length)];
  }

  /** In bytes. */
  get size(): number {
    return this.end;
  }

  add(row: Row): void {
    const { layout, above, starts, sizes } = this;
    // A run of repeated cells, with their delimiters, is copied in one go.
    let from = 0;
    let held = 0;
    for (let at = 0; at < layout.length; at++) {
      const cell = cellOf(row, layout[at] as CsvColumn);
      const start = this.end + held;
      if (cell === above[at]) {
        if (held === 0) from = starts[at] as number;
        held += sizes[at] as number;
      } else {
        if (held > 0) this.repeat(from, held);
        held = 0;
        this.write((above[at] = cell));
        this.bytes[this.end++] = this.delimiter;
        sizes[at] = this.end - start;
      }
      starts[at] = start;
    }
    if (held > 0) this.repeat(from, held);
    this.bytes[this.end - 1] = CARRIAGE_RETURN;
    this.bytes[this.end++] = LINE_FEED;
  }

  /** The lines since the last take. */
  take(): string {
    const text = decoder.decode(this.bytes.subarray(0, this.end));
    this.end = 0;
    this.above.fill(NaN);
    return text;
  }

  private repeat(from: number, count: number): void {
    const bytes = this.reserve(count);
    const { end } = this;
    if (count > COPIED_SINGLY) bytes.copyWithin(end, from, from + count);
    else for (let at = 0; at < count; at++) bytes[end + at] = bytes[from + at] as number;
    this.end = end + count;
  }

  private write(cell: CellValue): void {
    if (typeof cell === 'number' && cell >= 0 && cell < 1e9) {
      // Counts, and most means over a round number of battles. With 15 digits or fewer, no other decimal is as short.
      const millionths = Math.round(cell * MILLION);
      if (millionths / MILLION === cell) return this.writeDecimal(cell | 0, millionths);
    }
    const text = this.encode(cell);
    const bytes = this.reserve(3 * text.length);
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 128) bytes[this.end++] = code;
      else return void (this.end += encoder.encodeInto(text.slice(at), bytes.subarray(this.end)).written);
    }
  }

  private writeDecimal(whole: number, millionths: number): void {
    const bytes = this.reserve(NUMBER_BYTES);
    let digits = 1;
    for (let limit = 10; limit <= whole; limit *= 10) digits++;
    this.writeDigits(whole, digits);
    let rest = (millionths - whole * MILLION) | 0;
    if (rest === 0) return;
    bytes[this.end++] = this.decimal;
    for (digits = 6; rest % 10 === 0; digits--) rest = (rest / 10) | 0;
    this.writeDigits(rest, digits);
  }

  /** From the last, since dividing by a constant is quick. */
  private writeDigits(number: number, count: number): void {
    const { bytes, end } = this;
    for (let at = end + count - 1, left = number; at >= end; at--, left = (left / 10) | 0)
      bytes[at] = DIGIT_0 + (left % 10);
    this.end = end + count;
  }

  /** Makes room for so many bytes, and for the end of the line after them. */
  private reserve(count: number): Uint8Array {
    if (this.end + count + 2 > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.end + count + 2));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    return this.bytes;
  }
}
