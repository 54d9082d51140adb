import { entryOf } from '@fray/abi';
import type * as S from '@fray/parser';
import { noneOf } from '../code/nodes.ts';
import { schedule } from '../context/agenda.ts';
import { didYouMean, listed, quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { declare, isExcused } from '../context/globals.ts';
import { noteDeclaration, noteReference, offer } from '../context/symbols.ts';
import { isDamaged } from '../context/syntax-errors.ts';
import { notePlace } from '../data/cell-places.ts';
import { readTableRows } from '../data/tables.ts';
import type { Column, Enumeration, Expression, Member } from '../program/index.ts';
import { named } from './clauses.ts';
import { checkCell, isLabel, labelCell, typeOfColumn } from './columns.ts';
import { declareConduct, declareHolder, newConduct } from './conduct.ts';
import { findRow } from './values.ts';

export function declareEnum(context: Context, syntax: S.EnumDeclaration): void {
  const enumeration = declareEnumeration(context, syntax.name, 'enum');
  for (const name of syntax.members) addRow(context, enumeration, name);
  if (syntax.members.length === 0 && !isDamaged(context, syntax.span)) {
    report(context, enumeration.span, `${quote(enumeration.name)} needs at least one member`);
  }
}

export function declareTable(context: Context, syntax: S.TableDeclaration, readRows = readTableRows): void {
  const table = declareEnumeration(context, syntax.name, 'table');
  schedule(context, 'rows', () => {
    const fields = new Map(syntax.fields.flatMap((field) => addColumn(context, table, field)));
    const reported = context.diagnostics.length;
    const imported = syntax.source ? readRows(context, syntax, table) : [];
    // Beside a file, a row that has only functions and reactions adds them to one of the file's.
    const isAddition = ({ values, behaviour }: S.TableRow): boolean =>
      Boolean(syntax.source && behaviour) && values.length === 0;
    const rows = [...imported, ...syntax.rows.filter((row) => !isAddition(row))].map((row) => ({
      row,
      member: addRow(context, table, row.name),
    }));
    declareTableConduct(context, table, syntax);
    if (rows.length === 0 && context.diagnostics.length === reported && !isDamaged(context, syntax.span)) {
      report(context, table.span, `${quote(table.name)} needs at least one row`);
    }
    schedule(context, 'bodies', () => {
      const defaults = new Map<Column, Expression | undefined>();
      for (const [column, { value }] of fields) {
        if (value) defaults.set(column, checkCell(context, column, value));
        else if (column.type.kind === 'optional') defaults.set(column, noneOf(column.type, column.span));
        else if (isLabel(column)) defaults.set(column, labelCell(column, '', column.span));
      }
      const columns = new Map(table.columns.map((column) => [column.name, column]));
      for (const { row, member } of rows) fillCells(context, member, row, columns, defaults);
    });
  });
}

function declareTableConduct(
  context: Context,
  table: Enumeration,
  { forClass, behaviour, rows }: S.TableDeclaration,
): void {
  if (!forClass && behaviour.length === 0 && !rows.some((row) => row.behaviour)) return;
  const conduct = (table.conduct = newConduct({ kind: 'member', of: table }, table.span));
  declareHolder(context, conduct, forClass);
  declareConduct(context, conduct, behaviour);
  const places = new Map<Member, S.Span>();
  for (const { name, behaviour: own } of rows) {
    const row = own && findRow(context, table, name);
    const earlier = row && places.get(row);
    if (earlier)
      reportDuplicate(context, `${quote(name.text)} is in ${table.name} twice`, name.span, earlier);
    else if (row) declareConduct(context, conduct, own, row);
    if (row) places.set(row, name.span);
  }
}

function declareEnumeration(context: Context, name: S.Name, word: 'enum' | 'table'): Enumeration {
  const value: Enumeration = { ...named(name), members: [], columns: [] };
  if (declare(context, { kind: 'enumeration', value })) context.program.enumerations.push(value);
  noteDeclaration(context, value, 'enum', () => `${word} ${value.name}`);
  return value;
}

function addRow(context: Context, of: Enumeration, name: S.Name): Member {
  const member: Member = { ...named(name), of, index: of.members.length, cells: new Map() };
  noteDeclaration(context, member, 'member', () => `${of.name}.${member.name}`);
  const rows = entryOf(context.ledger.rows, of, () => new Map<string, Member>());
  const earlier = rows.get(name.text);
  if (earlier)
    reportDuplicate(context, `${quote(name.text)} is in ${of.name} twice`, name.span, earlier.span);
  else if (name.text !== '') {
    rows.set(name.text, member);
    of.members.push(member);
    if (context.globals.get(of.name)?.value === of)
      entryOf(context.members, name.text, () => []).push(member);
    else context.broken.add(name.text);
  }
  return member;
}

function addColumn(context: Context, of: Enumeration, field: S.TableField): [Column, S.TableField][] {
  const column: Column = { ...named(field.name), of, ...typeOfColumn(context, field) };
  noteDeclaration(context, column, 'column');
  const earlier = of.columns.find((each) => each.name === column.name);
  if (earlier) reportDuplicate(context, `${quote(column.name)} is declared twice`, column.span, earlier.span);
  else of.columns.push(column);
  return earlier ? [] : [[column, field]];
}

function fillCells(
  context: Context,
  member: Member,
  row: S.TableRow,
  columns: Map<string, Column>,
  defaults: Map<Column, Expression | undefined>,
): void {
  const written = new Map<Column, S.ValueMember>();
  let misspelt = false;
  for (const line of row.values) {
    const { name, key } = line;
    offer(context, name.span, () => columns.values());
    const column = columns.get(name.text);
    const earlier = column && written.get(column);
    // A cell of a file does not spell its column's name, and would hide a name that it does hold.
    if (column && name.span !== line.span) noteReference(context, name.span, column);
    if (key) report(context, key.span, 'a cell has one value, so it takes no key');
    if (earlier) reportDuplicate(context, `${quote(name.text)} is given twice`, name.span, earlier.name.span);
    else if (column) written.set(column, line);
    else if (!isExcused(context, name)) {
      report(context, name.span, `${member.of.name} has no column ${quote(name.text)}`, {
        label: didYouMean(context, name.text, () => columns.keys()),
      });
    }
    misspelt ||= !column;
  }

  for (const column of columns.values()) {
    const line = written.get(column);
    const cell = line ? checkCell(context, column, line.value) : defaults.get(column);
    if (line && column.type.kind === 'number') notePlace(column, member.index, line.value.span);
    if (cell && cell.kind !== 'constant') (member.dice ??= new Map()).set(column, cell);
    else member.cells.set(column, cell?.value ?? { kind: 'none' });
  }
  const missing = [...columns.values()].filter(
    (each) => !written.has(each) && !defaults.has(each) && each.type.kind !== 'error',
  );
  if (missing.length > 0 && !misspelt && !isDamaged(context, row.span)) {
    report(
      context,
      member.span,
      `${quote(member.name)} needs a value for ${listed(missing.map((each) => quote(each.name)))}`,
      {
        hint: 'A row gives every column that has no default.',
      },
    );
  }
}
