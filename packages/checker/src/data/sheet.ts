import type { Span } from '@fray/parser';

export interface SheetCell {
  /** Without its quotes and padding. */
  text: string;
  span: Span;
  /** There if the format stores a number, which no country then reads differently. */
  number?: number;
  /** What a JSON list or object holds. */
  items?: SheetCell[];
  /** For an object, the key of each item. */
  keys?: string[];
  /** Why the cell has no value. That is a mistake only if the cell is used. */
  fault?: { message: string; hint: string };
}

export interface Row {
  /** As a spreadsheet counts them, empty rows included. */
  number: number;
  /** Without the empty cells at its end. */
  cells: SheetCell[];
  /** How many cells are written, those at its end included. */
  width: number;
  span: Span;
  /** The JSON object that it was made from. */
  object?: SheetCell;
  /** As `named by` makes it. */
  name?: SheetCell;
  /** Its cell in the `key` column. */
  key?: SheetCell;
}

/** The rows of a file that hold anything. Every format is turned into this. */
export interface Sheet {
  format: 'text' | 'workbook' | 'json';
  /** Empty unless the format is text. */
  separator: string;
  /** Where the format itself says what the headings are. It is not among the rows. */
  header?: Row;
  rows: Row[];
}

/** The empty ones between others count too. */
export const MAX_CELLS = 10_000_000;
/** As in Excel. */
export const MAX_COLUMNS = 16_384;

/** Undefined if the cells are all empty, or only draw a line. */
export function rowOf(number: number, cells: SheetCell[]): Row | undefined {
  const width = cells.length;
  while (cells.at(-1)?.text === '') cells.pop();
  const [first, last] = [cells[0], cells.at(-1)];
  if (!first || !last || cells.every((cell) => /^(:?[-=]{3,}:?)?$/.test(cell.text))) return undefined;
  return {
    number,
    cells,
    width,
    span: { file: first.span.file, start: first.span.start, end: last.span.end },
  };
}

export function filled(row: Row): SheetCell[] {
  return row.cells.filter((cell) => cell.text !== '');
}

export function widthOf(rows: Row[]): number {
  return rows.reduce((widest, row) => Math.max(widest, row.cells.length), 0);
}

/** Drops the empty columns to the left of a table. */
export function withoutMargin(rows: Row[]): Row[] {
  const margin = rows.reduce(
    (least, row) =>
      Math.min(
        least,
        row.cells.findIndex((cell) => cell.text !== ''),
      ),
    Infinity,
  );
  return margin > 0
    ? rows.map((row) => ({ ...row, cells: row.cells.slice(margin), width: row.width - margin }))
    : rows;
}

/** Headers and names match whatever their case, accents, spacing or punctuation. */
export function fold(text: string): string {
  const plain = text.normalize('NFD').toLowerCase();
  return plain.replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, '') || plain;
}

/** Finds a thing by its exact name, else by a loose spelling that fits only one. */
export function looseLookup<Thing extends { name: string }>(
  things: Iterable<Thing>,
): (text: string) => Thing | undefined {
  const exact = new Map<string, Thing>();
  const loose = new Map<string, Thing | undefined>();
  for (const thing of things) {
    const key = fold(thing.name);
    exact.set(thing.name, thing);
    loose.set(key, loose.has(key) ? undefined : thing);
  }
  return (text) => exact.get(text) ?? loose.get(fold(text));
}

/** An empty cell, or what people type to mean one. */
export function isBlank(cell: SheetCell): boolean {
  return cell.text.length < 4 && /^(|[-–—]|n\/a)$/i.test(cell.text);
}

export function truthOf({ text }: SheetCell): boolean | undefined {
  return /^(true|yes|y|x|1)$/i.test(text) ? true : /^(false|no|n|0)$/i.test(text) ? false : undefined;
}
