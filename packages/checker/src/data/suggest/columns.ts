import { shown, type DataFile } from '../data-file.ts';
import { numberIn } from '../numbers.ts';
import { isBlank, truthOf, type Row, type SheetCell } from '../sheet.ts';
import { fractionIn, splitAtRemark } from '../stat-block.ts';

/** What a column holds, as far as its cells show. */
export interface SeenColumn {
  heading: string;
  cells: SheetCell[];
  kind: 'number' | 'dice' | 'bool' | 'label' | 'other';
  hasBlanks: boolean;
  /** In a column that is mostly numbers, the cells that are not. */
  strays: SheetCell[];
}

const MAX_SPREAD = 10;
const DICE = /^\d*d(\d+|%)((k[hl]?|d[hl])\d*|!!?)?(\s*[-+]\s*(\d*d)?\d+)*$/i;

/** A short list of numbers that is as long in every row, such as RPG Maker's `params`, gives a column for each. */
export function seenColumns(file: DataFile, header: Row, body: Row[]): SeenColumn[] {
  return header.cells.flatMap(({ text: heading }, at) => {
    const cells = body.flatMap((row) => (row.cells[at] && !isBlank(row.cells[at]) ? [row.cells[at]] : []));
    const length = cells[0]?.items?.length ?? 0;
    const isSpread =
      length > 0 &&
      length <= MAX_SPREAD &&
      cells.every(
        ({ items, keys }) =>
          !keys && items?.length === length && items.every(({ number }) => number !== undefined),
      );
    if (heading === '' || cells.length === 0) return [];
    if (!isSpread) return [judge(file, heading, cells, body.length)];
    return Array.from({ length }, (_, index) =>
      judge(
        file,
        `${heading}[${index}]`,
        cells.flatMap(({ items }) => items?.[index] ?? []),
        body.length,
      ),
    );
  });
}

function judge(file: DataFile, heading: string, cells: SheetCell[], rows: number): SeenColumn {
  const amountOf = (cell: SheetCell): SheetCell =>
    (cell.number === undefined && splitAtRemark(cell)?.amount) || cell;
  const isDice = (cell: SheetCell): boolean => DICE.test(amountOf(cell).text);
  const isNumber = (cell: SheetCell): boolean =>
    numberIn(amountOf(cell), file.marks)?.kind === 'number' || fractionIn(amountOf(cell).text) !== undefined;
  const strays = cells.filter((cell) => !isNumber(cell) && !isDice(cell));
  const units = new Set(
    cells.flatMap((cell) => (cell.number === undefined && !isDice(cell) && splitAtRemark(cell)?.unit) || []),
  );
  const column = { heading, cells, hasBlanks: cells.length < rows, strays: [] };
  if (cells.some(({ items }) => items)) return { ...column, kind: 'other' };
  if (strays.length * 5 <= cells.length && units.size <= 1)
    return { ...column, strays, kind: cells.some(isDice) ? 'dice' : 'number' };
  if (cells.some(({ fault }) => fault)) return { ...column, kind: 'other' };
  return { ...column, kind: cells.every((cell) => truthOf(cell) !== undefined) ? 'bool' : 'label' };
}

export function whyLeftOut({ strays: [stray], cells }: SeenColumn): string {
  if (stray) return `is mostly numbers, but also holds ${shown(stray)}`;
  return cells.some(({ items }) => items) ? 'holds lists or objects' : 'holds dates or errors';
}
