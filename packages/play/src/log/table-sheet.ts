import {
  constantOf,
  describeConstant,
  describeType,
  type Chart,
  type Column,
  type Enumeration,
  type Expression,
  type Member,
  type Piece,
  type Setting,
} from '@fray/checker';
import { printable, type Sources } from '@fray/parser';
import { textTable } from '@fray/tables';
import { logLine, type LogLine } from './line.ts';
import { aligned } from './sheet.ts';
import { amountOf } from './wording.ts';

type CellReader = (row: Member, column: Column) => string;

function written({ span }: Expression, sources: Sources): string {
  return sources.get(span.file)?.slice(span.start, span.end) ?? '';
}

/** A cell as the `set` lines leave it. Dice are given as they were written. */
export function cellText(
  row: Member,
  column: Column,
  settings: readonly Setting[],
  sources: Sources,
): string {
  const setting = settings.find(
    ({ target }) => target.kind === 'cell' && target.row === row && target.column === column,
  );
  const given = setting?.value ?? row.dice?.get(column);
  const cell = given ? constantOf(given) : row.cells.get(column);
  return given && !cell ? written(given, sources) : describeConstant(cell ?? { kind: 'none' });
}

/** A kind of piece: each stat and var with what it starts as, or else its type. */
export function pieceSheet({ name, fields, given }: Piece, sources: Sources): LogLine[] {
  const rows = fields.map((field): [string, string, string] => {
    const start = given.get(field)?.value;
    return [
      field.name,
      start ? written(start, sources) : `(${describeType(field.type)})`,
      field.hidden ? `(${field.hidden})` : '',
    ];
  });
  return [logLine(`${name} (piece)`, 'heading'), ...aligned(rows, 1)];
}

export function rowSheet(row: Member, read: CellReader): LogLine[] {
  const cells = row.of.columns.map((column): [string, string, string] => [
    column.name,
    read(row, column),
    '',
  ]);
  return [logLine(`${row.name} (${row.of.name})`, 'heading'), ...aligned(cells, 1)];
}

export function tableSheet({ name, members, columns }: Enumeration, read: CellReader): LogLine[] {
  const titles = columns.map(({ name: title, type }) => ({
    title: printable(title),
    align: type.kind === 'number' ? ('right' as const) : ('left' as const),
  }));
  const rows = members.map((row) => [row.name, ...columns.map((column) => read(row, column))].map(printable));
  const lines = textTable([{ title: 'name' }, ...titles], rows).split('\n');
  return [
    logLine(`${name} (${amountOf(members.length, 'row')})`, 'heading'),
    ...lines.map((line, at) => logLine(line, at === 0 ? 'aside' : 'plain', 1)),
  ];
}

/** As the `set` lines leave it. */
export function chartSheet(chart: Chart, settings: readonly Setting[]): LogLine[] {
  const { name, rows, columns, values } = chart;
  const textOf = (row: Member, column: Member): string => {
    const setting = settings.find(
      ({ target }) =>
        target.kind === 'chart' && target.chart === chart && target.row === row && target.column === column,
    );
    const set = setting && constantOf(setting.value);
    return describeConstant(set ?? { kind: 'number', value: values[row.index]?.[column.index] ?? 0 });
  };
  const titles = columns.members.map((column) => ({
    title: printable(column.name),
    align: 'right' as const,
  }));
  const cells = rows.members.map((row) => [
    printable(row.name),
    ...columns.members.map((column) => textOf(row, column)),
  ]);
  const lines = textTable([{ title: '' }, ...titles], cells).split('\n');
  return [
    logLine(`${name} (${rows.name} down, ${columns.name} across)`, 'heading'),
    ...lines.map((line, at) => logLine(line, at === 0 ? 'aside' : 'plain', 1)),
  ];
}
