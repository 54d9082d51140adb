import { warn } from '../context/context.ts';
import type { DataFile, Parts } from './data-file.ts';
import { looksNumeric } from './numbers.ts';
import { withoutAsides } from './asides.ts';
import { filled, fold, type Row } from './sheet.ts';

/** What tells a file's headings from its values. */
export interface Vocabulary {
  isHeading(text: string): boolean;
  /** Beside numbers, which always are. */
  isValue(text: string): boolean;
  /** The stat or column that a heading gives, as it is declared. */
  meaningOf?(text: string): string | undefined;
}

const MAX_TITLE_ROWS = 30;

/** Tells the header and the rows of data from the titles and remarks around them. */
export function splitAtHeader(file: DataFile, vocabulary: Vocabulary): Parts {
  if (file.header) return { header: file.header, body: file.rows };
  const isWide = file.rows.some((row) => filled(row).length > 1);
  const rows = file.rows.filter(
    (row) => !(isWide ? isRemark(row) : /^(# |\/\/ |```)/.test(row.cells[0]?.text ?? '')),
  );
  const hasValues = (row: Row): boolean =>
    row.cells.some(({ text }) => looksNumeric(text) || vocabulary.isValue(text));
  const top = rows.slice(0, MAX_TITLE_ROWS);
  const header = knownHeader(top, vocabulary, hasValues) ?? unknownHeader(top, hasValues);
  const isTitle = (row: Row): boolean => isWide && filled(row).length === 1 && !hasValues(row);
  const start = header ? rows.indexOf(header) : rows.findIndex((row) => !isTitle(row));

  const above = rows.slice(0, Math.max(0, start));
  const doubtful = header ? above.find((row) => hasValues(row) && filled(row).length > 2) : above[0];
  if (doubtful) {
    warn(file.context, doubtful.span, `row ${doubtful.number} is taken for a title and passed over`, {
      hint: header
        ? 'Only rows below the header are read.'
        : 'Add a header row to say where the data starts.',
    });
  }
  const headings = header && signature(header);
  const isHeaderAgain = (row: Row): boolean =>
    row.cells[0]?.text === header?.cells[0]?.text && signature(row) === headings;
  const body = rows.slice(above.length).filter((row) => !isHeaderAgain(row));
  return { header, body: withoutAsides(file, { header, body }, vocabulary) };
}

/** The row with the most headings that are known. One alone may be chance: a unit can be named like a stat. */
function knownHeader(rows: Row[], vocabulary: Vocabulary, hasValues: (row: Row) => boolean): Row | undefined {
  let best: { row: Row | undefined; known: number } = { row: undefined, known: 0 };
  let widest = 0;
  for (const row of rows) {
    const cells = filled(row);
    const known = cells.filter((cell) => vocabulary.isHeading(cell.text)).length;
    const standsOut = !hasValues(row) && (cells.length > widest || fold(cells[0]?.text ?? '') === 'name');
    if (known > best.known && (known > 1 || standsOut)) best = { row, known };
    widest = Math.max(widest, cells.length);
  }
  return best.row;
}

/** A row of words above a row of numbers, as in a language we do not know. */
function unknownHeader(rows: Row[], hasValues: (row: Row) => boolean): Row | undefined {
  const first = rows.findIndex(hasValues);
  const [above, below] = [rows[first - 1], rows[first]];
  const headsNumbers = below?.cells.some((cell, at) => looksNumeric(cell.text) && above?.cells[at]?.text);
  return above && headsNumbers && filled(above).length > 1 ? above : undefined;
}

function isRemark(row: Row): boolean {
  return /^(#|\/\/|```)/.test(row.cells[0]?.text ?? '') && filled(row).length === 1;
}

function signature(row: Row): string {
  return row.cells.map((cell) => cell.text).join('\n');
}
