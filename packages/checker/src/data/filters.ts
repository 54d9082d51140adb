import type { FilterValue, RowFilter } from '@fray/parser';
import { didYouMean, quote, warn } from '../context/context.ts';
import { complain, complainOfCell, holdsOneValue, shown, type DataFile } from './data-file.ts';
import type { NamedColumn } from './headings.ts';
import { numberIn } from './numbers.ts';
import { isBlank, truthOf, type Row, type SheetCell } from './sheet.ts';
import { fractionIn, splitAtRemark } from './stat-block.ts';

export type RowTest = (row: Row) => boolean;

const COMPARISONS = {
  '<': (a: number, b: number) => a < b,
  '<=': (a: number, b: number) => a <= b,
  '>': (a: number, b: number) => a > b,
  '>=': (a: number, b: number) => a >= b,
};

/** The test for one condition of a `where`. `rows` are all that the file has. */
export function rowTest(file: DataFile, filter: RowFilter, column: NamedColumn, rows: Row[]): RowTest {
  const { test, values, heading } = filter;
  const what = quote(heading.text);
  if (test !== 'is' && test !== 'is not') {
    return (row) => {
      const cell = column.cellIn(row);
      if (isBlank(cell) || !holdsOneValue(file, row, cell, what)) return false;
      const amount = amountIn(file, cell);
      if (amount !== undefined) return COMPARISONS[test](amount, values[0]?.number ?? NaN);
      complainOfCell(file, row, cell, `${what} is compared with a number, but holds ${shown(cell)}`);
      return false;
    };
  }
  const matchers = values.map((value) => {
    const matches = matcher(file, value);
    if (value.text !== '' && !rows.some((row) => matches(column.cellIn(row)))) {
      const texts = (): Set<string> => new Set(rows.slice(0, 1000).map((row) => column.cellIn(row).text));
      warn(file.context, value.span, `no row has ${quote(value.text)} under ${what}`, {
        label: didYouMean(file.context, value.text, texts),
      });
    }
    return matches;
  });
  return (row) => {
    const cell = column.cellIn(row);
    const isMatch = matchers.some((matches) => matches(cell));
    if (isMatch || !cell.fault) return isMatch === (test === 'is');
    complain(file, cell.span, `row ${row.number}: ${cell.fault.message}`, { hint: cell.fault.hint });
    return false;
  };
}

function amountIn(file: DataFile, cell: SheetCell): number | undefined {
  const amount = splitAtRemark(cell)?.amount ?? cell;
  const reading = numberIn(amount, file.marks);
  return reading?.kind === 'number' ? reading.value : fractionIn(amount.text);
}

/** Punctuation counts, since `A+` is not `A`. A list matches if any of its items does. */
function matcher(file: DataFile, { text, number }: FilterValue): (cell: SheetCell) => boolean {
  const plain = (words: string): string =>
    words
      .toLowerCase()
      .replace(/[\s_]+/g, ' ')
      .trim();
  const wanted = plain(text);
  const matches = (cell: SheetCell): boolean => {
    if (cell.items) return wanted === '' ? cell.items.length === 0 : cell.items.some(matches);
    if (wanted === '') return isBlank(cell);
    if (wanted === 'true' || wanted === 'false')
      return (isBlank(cell) ? false : truthOf(cell)) === (wanted === 'true');
    if (number === undefined) return plain(cell.text) === wanted;
    return amountIn(file, cell) === number;
  };
  return matches;
}
