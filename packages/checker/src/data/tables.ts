import type { TableDeclaration, TableRow, ValueMember } from '@fray/parser';
import { didYouMean, listed, quote, warn, type Context } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import { isLabel } from '../declarations/columns.ts';
import type { Column } from '../program/index.ts';
import { cellReader, nameAt } from './cells.ts';
import {
  complain,
  excuseNamesIn,
  openDataFile,
  rowName,
  shown,
  widthCheck,
  type DataFile,
} from './data-file.ts';
import { splitAtHeader } from './header.ts';
import { fold, isBlank, looseLookup, type Row } from './sheet.ts';

interface TableLayout {
  nameAt: number;
  width: number;
  columns: Map<Column, number>;
}

/** The rows of a table's file, as if they had been written inline. */
export function readTableRows(
  context: Context,
  declaration: TableDeclaration,
  columns: Column[],
): TableRow[] {
  const file = declaration.path && openDataFile(context, declaration.path);
  if (!file) {
    context.incomplete = true;
    return [];
  }
  const findColumn = looseLookup(columns);
  const { header, body } = splitAtHeader(file, {
    isHeading: (text) => fold(text) === 'name' || findColumn(text) !== undefined,
    isValue: () => false,
  });
  const layout = header
    ? findLayout(file, declaration, header, columns)
    : reportNoHeader(file, declaration, columns);
  if (!layout) {
    excuseNamesIn(file, body);
    return [];
  }

  const readers = [...layout.columns].map(([{ name, type }, at]) => ({
    name,
    at,
    read: cellReader(file, type, quote(name)),
  }));
  const fits = widthCheck(file, { header, body }, layout.width);
  return body.flatMap((row) => {
    const name = fits(row) ? rowName(file, row, layout.nameAt) : undefined;
    if (!name) {
      excuseNamesIn(file, [row]);
      return [];
    }
    const values = readers.flatMap(({ name, at, read }): ValueMember[] => {
      const cell = row.cells[at];
      if (!cell || isBlank(cell)) return [];
      const { span } = cell;
      return [
        {
          kind: 'value',
          span,
          name: nameAt(span, name),
          value: read(cell, row) ?? { kind: 'missing', span },
        },
      ];
    });
    return [{ span: row.span, name: nameAt(name.span, name.text), values }];
  });
}

function findLayout(
  file: DataFile,
  table: TableDeclaration,
  header: Row,
  columns: Column[],
): TableLayout | undefined {
  const findColumn = looseLookup(columns);
  const placed = new Map<Column, number>();
  for (const [at, cell] of header.cells.entries()) {
    const column = findColumn(cell.text);
    if (column && placed.has(column)) complain(file, cell.span, `two columns give ${quote(column.name)}`);
    if (!column) continue;
    placed.set(column, at);
    noteReference(file.context, cell.span, column);
  }
  const others = header.cells.filter((cell) => !findColumn(cell.text));
  const nameCell =
    others.find((cell) => fold(cell.text) === 'name') ??
    others.find((cell) => fold(cell.text) !== 'id') ??
    others[0];
  if (!nameCell)
    return complain(file, header.span, 'no column holds the names of the rows', {
      hint: 'Add one headed `name`.',
    });

  const absent = columns.filter((column) => !placed.has(column));
  const unused = others.filter((cell) => cell !== nameCell && cell.text !== '');
  for (const cell of unused) {
    const label = didYouMean(file.context, cell.text, () => absent.map((column) => column.name));
    if (label) complain(file, cell.span, `${table.name.text} has no column ${shown(cell)}`, { label });
  }
  const hasDefault = (column: Column): boolean =>
    column.type.kind === 'optional' ||
    isLabel(column) ||
    table.fields.some((field) => field.name.text === column.name && field.value);
  const needed = absent.filter((column) => !hasDefault(column)).map((column) => quote(column.name));
  if (file.mistakes === 0 && needed.length > 0)
    complain(file, header.span, `there is no column for ${listed(needed)}`);
  if (file.mistakes > 0) return undefined;
  if (unused[0]) {
    warn(
      file.context,
      unused[0].span,
      `${listed(unused.map(shown))} ${unused.length > 1 ? 'are' : 'is'} not used`,
      {
        hint:
          absent.length > 0
            ? `Every row takes the default for ${listed(absent.map(({ name }) => quote(name)))}.`
            : undefined,
      },
    );
  }
  return { nameAt: header.cells.indexOf(nameCell), width: header.cells.length, columns: placed };
}

function reportNoHeader(file: DataFile, table: TableDeclaration, columns: Column[]): undefined {
  return complain(file, file.rows[0]?.span ?? table.span, `the file of ${table.name.text} has no header`, {
    hint: `Start it with a row such as ${quote(['name', ...columns.map(({ name }) => name)].join(file.separator))}.`,
  });
}
