import { stringify } from 'csv-stringify/sync';
import type { CellValue } from './layout.ts';
import type { Dialect } from './manifest.ts';

export const standardDialect: Dialect = { delimiter: ',', decimal: '.', excel: false };

/** Text that a spreadsheet would run. Leading apostrophes count too, so that escaping can be undone. */
const formula = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** Besides quotes and line breaks: a formula for a spreadsheet that splits on another delimiter than ours. */
const quoted = /["\r\n]|[,;\t]\s*[=+\-@]/;
/** Most names need neither, which this one test shows. */
const words = /^\w[\w ]*$/;
const mostRemembered = 1_000;

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && formula.test(text) ? text.slice(1) : text;
}

export function cellEncoder({ delimiter, decimal }: Dialect): (cell: CellValue) => string {
  // Quoting is slow, and names that need it come back on row after row.
  const remembered = new Map<string, string>();
  const quote = (text: string): string => {
    if (remembered.size >= mostRemembered) remembered.clear();
    const encoded = stringify([[text]], { delimiter, eof: false, quoted_match: quoted });
    remembered.set(text, encoded);
    return encoded;
  };
  return (cell) => {
    if (cell === undefined) return '';
    if (typeof cell === 'number') return decimal === '.' ? `${cell}` : `${cell}`.replace('.', decimal);
    if (words.test(cell)) return cell;
    const safe = formula.test(cell) ? `'${cell}` : cell;
    return safe.includes(delimiter) || quoted.test(safe) ? (remembered.get(safe) ?? quote(safe)) : safe;
  };
}

/** A whole file; the first record is its heading. */
export function csvText(records: readonly (readonly CellValue[])[], dialect = standardDialect): string {
  const encode = cellEncoder(dialect);
  const lines = records.map((cells) => `${cells.map(encode).join(dialect.delimiter)}\r\n`);
  return (dialect.excel ? '\ufeff' : '') + lines.join('');
}
