import { stringify } from 'csv-stringify/sync';
import type { Cell } from './layout.ts';
import type { Dialect } from './manifest.ts';

export const standardDialect: Dialect = { delimiter: ',', decimal: '.', excel: false };

/** Text that a spreadsheet would run. Leading apostrophes count too, so that escaping can be undone. */
const formula = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** Besides quotes and line breaks: a formula for a spreadsheet that splits on another delimiter than ours. */
const quoted = /["\r\n]|[,;\t]\s*[=+\-@]/;
const mostRemembered = 10_000;

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && formula.test(text) ? text.slice(1) : text;
}

/** Gives a function from cells to one line. Most text recurs on every row, so it is quoted only once. */
export function csvEncoder({ delimiter, decimal }: Dialect): (cells: readonly Cell[]) => string {
  const remembered = new Map<string, string>();
  const encodeText = (text: string): string => {
    if (remembered.size >= mostRemembered) remembered.clear();
    const safe = formula.test(text) ? `'${text}` : text;
    const needsQuotes = safe.includes(delimiter) || quoted.test(safe);
    const encoded = needsQuotes ? stringify([[safe]], { delimiter, eof: false, quoted_match: quoted }) : safe;
    remembered.set(text, encoded);
    return encoded;
  };
  const encode = (cell: Cell): string => {
    if (cell === undefined) return '';
    if (typeof cell === 'string') return remembered.get(cell) ?? encodeText(cell);
    return decimal === '.' ? String(cell) : String(cell).replace('.', decimal);
  };
  return (cells) => `${cells.map(encode).join(delimiter)}\r\n`;
}

/** A whole file; the first record is its heading. */
export function csvText(records: readonly (readonly Cell[])[], dialect = standardDialect): string {
  return (dialect.excel ? '\ufeff' : '') + records.map(csvEncoder(dialect)).join('');
}
