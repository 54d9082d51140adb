import type { Name, Span, TableDeclaration, TableRow, ValueMember } from '@fray/parser';
import { didYouMean, listed, quote, warn, type Context } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import { isLabel } from '../declarations/columns.ts';
import type { Column, Enumeration } from '../program/index.ts';
import { notePlace } from './cell-places.ts';
import { cellReader, nameAt, type CellReader } from './cells.ts';
import {
  complain,
  excuseNamesIn,
  noteDefaults,
  openDataFile,
  readingHint,
  rowName,
  shown,
  widthCheck,
  type DataFile,
} from './data-file.ts';
import { holdsWords, namesRowsOf, noteKeys, withoutNamesakes, type NamedRow } from './row-names.ts';
import { selectRows } from './select.ts';
import { fold, isBlank, looseLookup, type Row, type SheetCell } from './sheet.ts';

interface TableLayout {
  /** -1 if `named by` makes the names. */
  nameAt: number;
  width: number;
  columns: Map<Column, number>;
}

/** A table's file, with a name for each sound row. */
export interface TableFile {
  file: DataFile;
  layout: TableLayout;
  entries: NamedRow[];
}

/** The rows of a table's file, as if they had been written inline. */
export function readTableRows(
  context: Context,
  declaration: TableDeclaration,
  table: Enumeration,
): TableRow[] {
  const opened = openTable(context, declaration, table.columns);
  return opened ? rowsOf(opened, table) : [];
}

/** `others` are headings that the caller reads. */
export function openTable(
  context: Context,
  declaration: TableDeclaration,
  columns: Column[],
  others: string[] = [],
): TableFile | undefined {
  const file = declaration.source && openDataFile(context, declaration.source);
  const findColumn = looseLookup(columns);
  const parts =
    file &&
    selectRows(file, {
      isHeading: (text) => ['name', ...others].includes(fold(text)) || findColumn(text) !== undefined,
      isValue: () => false,
      meaningOf: (text) => findColumn(text)?.name,
    });
  if (!file || !parts) {
    context.incomplete = true;
    return undefined;
  }
  const { header, body } = parts;
  const layout = header
    ? findLayout(file, declaration, header, columns, others)
    : reportNoHeader(file, declaration, columns);
  if (!layout) {
    excuseNamesIn(file, body);
    return undefined;
  }
  const fits = widthCheck(file, parts, layout.width);
  const entries = body.flatMap((row): NamedRow[] => {
    const name = fits(row) ? rowName(file, row, layout.nameAt) : undefined;
    if (!name) excuseNamesIn(file, [row]);
    return name ? [{ row, name }] : [];
  });
  return { file, layout, entries: withoutNamesakes(file, entries, layout.nameAt) };
}

/**
 * A row's values are read only when they are asked for: a cell may refer to a file that has not been read yet, and a
 * long table then never has all its syntax at once. `more` gives what is in no column.
 */
export function rowsOf(
  { file, layout, entries }: TableFile,
  table: Enumeration,
  more: (name: Name) => ValueMember[] = () => [],
): TableRow[] {
  noteKeys(file, entries, table);
  let readers: { column: Column; at: number; read: CellReader }[] | undefined;
  const valuesOf = ({ row, name, index }: FileRow): ValueMember[] => {
    readers ??= [...layout.columns].map(([column, at]) => ({
      column,
      at,
      read: cellReader(file, column.type, quote(column.name)),
    }));
    const values = more(name);
    for (const { column, at, read } of readers) {
      const cell = row.cells[at];
      if (!cell) continue;
      const { span } = cell;
      if (file.format === 'workbook') notePlace(column, index, span);
      if (!isBlank(cell))
        values.push({
          kind: 'value',
          span,
          name: nameAt(span, column.name),
          value: read(cell, row) ?? { kind: 'missing', span },
        });
    }
    return values;
  };
  class FileRow implements TableRow {
    readonly row: Row;
    readonly index: number;
    readonly span: Span;
    readonly name: Name;

    constructor({ row, name }: NamedRow, index: number) {
      this.index = index;
      this.row = row;
      this.span = row.span;
      this.name = nameAt(name.span, name.text);
    }

    get values(): ValueMember[] {
      return valuesOf(this);
    }
  }
  return entries.map((entry, index) => new FileRow(entry, index));
}

function findLayout(
  file: DataFile,
  table: TableDeclaration,
  header: Row,
  columns: Column[],
  readElsewhere: string[],
): TableLayout | undefined {
  const { namedBy, reading } = file.source;
  const known = file.mistakes;
  const findColumn = looseLookup(columns);
  const placed = new Map<Column, number>();
  for (const [at, cell] of header.cells.entries()) {
    const column = findColumn(cell.text);
    if (column && placed.has(column)) complain(file, cell.span, `two columns give ${quote(column.name)}`);
    if (!column) continue;
    placed.set(column, at);
    noteReference(file.context, cell.span, column);
  }
  const others = header.cells.filter(
    (cell) => !findColumn(cell.text) && !readElsewhere.includes(fold(cell.text)),
  );
  const nameCell = namedBy
    ? undefined
    : (others.find((cell) => fold(cell.text) === 'name') ??
      others.find((cell) => namesRowsOf(cell.text, [table.name.text])) ??
      namingKey(file, header, others) ??
      others.find((cell) => fold(cell.text) !== 'id') ??
      others[0]);
  if (!nameCell && !namedBy)
    return complain(file, header.span, 'no column holds the names of the rows', {
      hint: 'Add one headed `name`, or name the rows by their numbers with `named by row`.',
    });

  const absent = columns.filter((column) => !placed.has(column));
  const unused = others.filter((cell) => cell !== nameCell && cell.text !== '' && !file.spokenFor.has(cell));
  for (const cell of others) {
    const isTarget = reading.some(({ target }) => target === cell) && fold(cell.text) !== 'name';
    if (!isTarget && (reading.length > 0 || !unused.includes(cell))) continue;
    const label = didYouMean(file.context, cell.text, () => absent.map((column) => column.name));
    if (label || isTarget)
      complain(file, cell.span, `${table.name.text} has no column ${shown(cell)}`, { label });
  }
  const hasDefault = (column: Column): boolean =>
    column.type.kind === 'optional' ||
    isLabel(column) ||
    table.fields.some((field) => field.name.text === column.name && field.value);
  const needed = absent.filter((column) => !hasDefault(column)).map(({ name }) => name);
  if (file.mistakes === known && needed.length > 0)
    complain(file, header.span, `there is no column for ${listed(needed.map(quote))}`, {
      hint: readingHint(needed[0] ?? ''),
    });
  if (file.mistakes > known) return undefined;
  if (unused[0] && reading.length > 0)
    noteDefaults(
      file,
      absent.map(({ name }) => name),
    );
  else if (unused[0]) {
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
  return {
    nameAt: nameCell ? header.cells.indexOf(nameCell) : -1,
    width: header.cells.length,
    columns: placed,
  };
}

/** The keys of JSON come in any order, so the first is no likelier than another to hold the names. */
function namingKey(file: DataFile, header: Row, others: SheetCell[]): SheetCell | undefined {
  if (file.format !== 'json') return undefined;
  const worded = others.filter((heading) => holdsWords(file.rows, header.cells.indexOf(heading)));
  return worded.find(({ text }) => fold(text) === 'id') ?? worded[0];
}

function reportNoHeader(file: DataFile, table: TableDeclaration, columns: Column[]): undefined {
  return complain(file, file.rows[0]?.span ?? table.span, `the file of ${table.name.text} has no header`, {
    hint: `Start it with a row such as ${quote(['name', ...columns.map(({ name }) => name)].join(file.separator || ', '))}.`,
  });
}
