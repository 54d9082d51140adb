import { quote } from '../../context/context.ts';
import { rowOf, withoutMargin, type Row, type SheetCell } from '../sheet.ts';
import { Unreadable } from './unreadable.ts';
import type { Grid } from './worksheet.ts';

/** Many cells can share one long text, so the size of the file does not bound this. */
const MAX_MEGABYTES = 64;
const NO_CELLS: never[] = [];

/** Writes a sheet as text for messages to quote, a line for each row, and gives each cell its place in that. It empties the grid. */
export function layOut(file: string, grid: Grid): { text: string; rows: Row[] } {
  const lines: string[] = [];
  const rows: Row[] = [];
  let at = 0;
  for (let index = 0; index < grid.length; index++) {
    const stored = grid[index] ?? [];
    grid[index] = NO_CELLS;
    const cells = Array.from({ length: stored.length }, (_, column): SheetCell => {
      const placed = stored[column] ?? { text: '', span: { file, start: 0, end: 0 } };
      placed.span.start = at;
      placed.span.end = at + placed.text.length;
      at = placed.span.end + 1;
      return placed;
    });
    if (cells.length === 0) at += 1;
    if (at > MAX_MEGABYTES * 2 ** 20)
      throw new Unreadable(`${quote(file)} holds more text than the limit of ${MAX_MEGABYTES} MB`);
    lines.push(cells.map(({ text }) => onOneLine(text)).join('\t'));
    const row = rowOf(index + 1, cells);
    if (row) rows.push(row);
  }
  return { text: `${lines.join('\n')}\n`, rows: withoutMargin(rows) };
}

function onOneLine(text: string): string {
  return /[\t\r\n]/.test(text) ? text.replace(/[\t\r]/g, ' ').replaceAll('\n', '↵') : text;
}
