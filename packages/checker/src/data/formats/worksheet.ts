import { withCommas } from '@fray/abi';
import { quote } from '../../context/context.ts';
import { timesPowerOfTen } from '../numbers.ts';
import { MAX_CELLS, MAX_COLUMNS, type SheetCell } from '../sheet.ts';
import { Unreadable } from './unreadable.ts';
import type { PartReader, Workbook } from './workbook.ts';

/** By row and then column, both from 0, with holes where nothing is. The spans are not yet set. */
export type Grid = (SheetCell | undefined)[][];

const MAX_ROWS = 1_048_576;

const NEVER_CALCULATED = {
  message: 'this formula has no saved value',
  hint: 'Open the workbook in a spreadsheet program and save it, which works out its formulas.',
};
const DATE = {
  message: 'this cell holds a date or a time',
  hint: 'A spreadsheet makes a date of `1/2` or `10-20`. Format the cell as a number or as text, and type it again.',
};

export function readSharedStrings(read: PartReader): string[] {
  const strings: string[] = [];
  let [text, isText, isPhonetic] = ['', false, false];
  read({
    open(element) {
      if (element === 'si') text = '';
      else if (element === 'rPh') isPhonetic = true;
      isText = element === 't' && !isPhonetic;
    },
    text: (piece) => void (isText && (text += piece)),
    close(element) {
      isText = false;
      if (element === 'si') strings.push(tidy(text));
      else if (element === 'rPh') isPhonetic = false;
    },
  });
  return strings;
}

/** A workbook writes what XML cannot hold as `_x000D_`. */
function tidy(text: string): string {
  const plain = text.includes('_x')
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    : text;
  return plain.trim().normalize('NFC');
}

/** One `<c>` element. */
interface Stored {
  type: string;
  style: number;
  value: string;
  isFormula: boolean;
}

export function readCells(book: Workbook, source: string, read: PartReader): Grid {
  const grid: Grid = [];
  const merges: string[] = [];
  let size = 0;
  const put = (row: number, column: number, cell: SheetCell): void => {
    if (!(row >= 0 && row < MAX_ROWS && column >= 0 && column < MAX_COLUMNS))
      throw new Unreadable(`${quote(book.file)} is damaged: it has a cell outside any sheet`);
    const cells = (grid[row] ??= []);
    size += Math.max(1, column + 1 - cells.length);
    if (size > MAX_CELLS)
      throw new Unreadable(`${quote(source)} has more cells than the limit of ${withCommas(MAX_CELLS)}`);
    cells[column] = cell;
  };

  const stored: Stored = { type: '', style: 0, value: '', isFormula: false };
  let [row, column, isValue, isPhonetic] = [-1, -1, false, false];
  read({
    open(element, attributes) {
      isValue = element === 'v' || (element === 't' && !isPhonetic);
      if (element === 'c') {
        const { r, t = 'n', s } = attributes();
        column = r ? columnOf(r) : column + 1;
        stored.type = t;
        stored.style = Number(s ?? 0);
        stored.value = '';
        stored.isFormula = false;
      } else if (element === 'row') {
        row = Number(attributes().r ?? row + 2) - 1;
        column = -1;
      } else if (element === 'f') stored.isFormula = true;
      else if (element === 'rPh') isPhonetic = true;
      else if (element === 'mergeCell') merges.push(attributes().ref ?? '');
    },
    text: (piece) => void (isValue && (stored.value += piece)),
    close(element) {
      isValue = false;
      if (element === 'rPh') isPhonetic = false;
      const cell = element === 'c' ? cellOf(book, stored, source) : undefined;
      if (cell && cell.text !== '') put(row, column, cell);
    },
  });
  for (const range of merges) fillMerged(grid, range, put);
  return grid;
}

function cellOf(book: Workbook, { type, style, value, isFormula }: Stored, file: string): SheetCell {
  const span = { file, start: 0, end: 0 };
  // Scripts save nothing or 0 for a formula. Text that is empty is a true result.
  if (isFormula && (book.awaitsCalculation ? value === '' || value === '0' : value === '' && type !== 'str'))
    return { text: '=?', span, fault: NEVER_CALCULATED };
  if (type === 'e') {
    const fault = {
      message: `this cell holds the error ${quote(value)}`,
      hint: 'Mend its formula in the workbook.',
    };
    return { text: value || '#?', span, fault };
  }
  if (value === '' || type === 'str' || type === 'inlineStr') return { text: tidy(value), span };
  if (type === 'b') return { text: /^(1|true)$/i.test(value) ? 'TRUE' : 'FALSE', span };
  if (type === 'd') return { text: value, span, fault: DATE };
  const number = Number(value);
  const text = type === 's' ? book.strings[number] : Number.isFinite(number) ? String(number) : undefined;
  if (text === undefined)
    throw new Unreadable(`${quote(book.file)} is damaged: a cell has no value that can be read`);
  if (type === 's') return { text, span };
  const format = book.formats[style];
  if (format === 'date') return { text: `(date ${text})`, span, fault: DATE };
  return { text: format === 'percent' ? `${timesPowerOfTen(number, 2)}%` : text, span, number };
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

/** A merged cell stands for each row that it covers, and a number for each column too. Text across columns is a title. */
function fillMerged(
  grid: Grid,
  range: string,
  put: (row: number, column: number, cell: SheetCell) => void,
): void {
  const [, from, top, to, bottom] = /^([A-Z]+)(\d+):([A-Z]+)(\d+)$/i.exec(range) ?? [];
  if (!from || !to) return;
  const [first, left] = [Number(top) - 1, columnOf(from)];
  const cell = grid[first]?.[left];
  if (!cell) return;
  const right = cell.number === undefined ? left : columnOf(to);
  const isAlone = (row: number): boolean => !grid[row]?.some((other, column) => other && column !== left);
  for (let row = first; row < Math.min(Number(bottom), grid.length); row++) {
    for (let column = left; column <= right; column++) put(row, column, { ...cell, span: { ...cell.span } });
    // A tall row of the sheet is still one row.
    if (row > first && isAlone(row)) grid[row] = [];
  }
}
