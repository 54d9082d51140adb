import { separatorOf } from '@fray/checker';
import { parse } from 'csv-parse/sync';

/** A CSV file as cells. Changing some leaves the bytes of every other row as they are. */
export interface CsvSheet {
  rows: string[][];
  /** The text with a block of cells written from this place on. The sheet grows to hold it. */
  withCells(row: number, column: number, block: readonly (readonly string[])[]): string;
  withoutRow(row: number): string;
}

const ENDINGS = ['\r\n', '\n', '\r'];

function recordsOf(text: string, delimiter: string): string[][] {
  return parse(text, { delimiter, record_delimiter: ENDINGS, relax_column_count: true, relax_quotes: true });
}

/** What a spreadsheet puts on the clipboard. */
export function pastedCells(text: string): string[][] {
  try {
    return recordsOf(text, '\t');
  } catch {
    // A cell that only starts with a quote.
    return text
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .map((line) => line.split('\t'));
  }
}

/** Throws if a quote is never closed. */
export function csvSheet(text: string): CsvSheet {
  const { separator, start } = separatorOf(text);
  const rows = recordsOf(text.slice(start), separator);
  // A row takes one line, and one more for each line break in its cells.
  const lines = text.slice(start).match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  let used = 0;
  const written = rows.map((cells) =>
    lines.slice(used, (used += cells.join(separator).split(/\r\n?|\n/).length)).join(''),
  );
  const ending = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const quoted = (cell: string): string =>
    cell.includes(separator) || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const joined = (own: string[]): string =>
    text.slice(0, start) +
    own.map((line, at) => (at < own.length - 1 && !/[\r\n]$/.test(line) ? line + ending : line)).join('');
  return {
    rows,
    withCells(row, column, block) {
      const own = Array.from(
        { length: Math.max(rows.length, row + block.length) },
        (_, at) => written[at] ?? ending,
      );
      block.forEach((pasted, down) => {
        const old = rows[row + down] ?? Array<string>(width).fill('');
        const cells = Array.from(
          { length: Math.max(old.length, column + pasted.length) },
          (_, at) => pasted[at - column] ?? old[at] ?? '',
        );
        own[row + down] =
          cells.map(quoted).join(separator) + (/[\r\n]*$/.exec(own[row + down] ?? '')?.[0] ?? '');
      });
      return joined(own);
    },
    withoutRow: (row) => joined(written.toSpliced(row, 1)),
  };
}
