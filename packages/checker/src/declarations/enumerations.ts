import type * as S from '@fray/parser';
import { topScope } from '../code/scope.ts';
import { checkConstant } from '../constants/check.ts';
import { schedule } from '../context/agenda.ts';
import { type Context, didYouMean, listed, quote, report, reportDuplicate } from '../context/context.ts';
import { declare, isExcused } from '../context/globals.ts';
import { entryOf } from '../context/ledger.ts';
import { noteDeclaration, noteReference, offer } from '../context/symbols.ts';
import { isDamaged } from '../context/syntax-errors.ts';
import { readTableRows } from '../data/tables.ts';
import type { Column, Constant, Enumeration, Member } from '../program/index.ts';
import { constantType, resolveType } from '../types/resolve.ts';
import { named } from './clauses.ts';

export function declareEnum(context: Context, syntax: S.EnumDeclaration): void {
  const enumeration = declareEnumeration(context, syntax.name, 'enum');
  for (const name of syntax.members) addRow(context, enumeration, name);
  if (syntax.members.length === 0 && !isDamaged(context, syntax.span)) {
    report(context, enumeration.span, `${quote(enumeration.name)} needs at least one member`);
  }
}

export function declareTable(context: Context, syntax: S.TableDeclaration): void {
  const table = declareEnumeration(context, syntax.name, 'table');
  schedule(context, 'rows', () => {
    const fields = new Map(syntax.fields.flatMap((field) => addColumn(context, table, field)));
    const reported = context.diagnostics.length;
    const imported = syntax.path ? readTableRows(context, syntax, table.columns) : [];
    const rows = [...imported, ...syntax.rows].map((row) => ({
      row,
      member: addRow(context, table, row.name),
    }));
    if (rows.length === 0 && context.diagnostics.length === reported && !isDamaged(context, syntax.span)) {
      report(context, table.span, `${quote(table.name)} needs at least one row`);
    }
    schedule(context, 'bodies', () => {
      const defaults = new Map<Column, Constant | undefined>();
      for (const [column, { value }] of fields) {
        if (value) defaults.set(column, checkCell(context, column, value));
        else if (column.type.kind === 'optional') defaults.set(column, { kind: 'none' });
      }
      const columns = new Map(table.columns.map((column) => [column.name, column]));
      for (const { row, member } of rows) fillCells(context, member, row, columns, defaults);
    });
  });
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
  const type = constantType(context, resolveType(context, field.type), field.type.span, 'a table');
  const column: Column = { ...named(field.name), of, type };
  noteDeclaration(context, column, 'column');
  const earlier = of.columns.find((each) => each.name === column.name);
  if (earlier) reportDuplicate(context, `${quote(column.name)} is declared twice`, column.span, earlier.span);
  else of.columns.push(column);
  return earlier ? [] : [[column, field]];
}

function checkCell(context: Context, column: Column, value: S.Expression): Constant | undefined {
  return checkConstant(topScope(context), value, column.type, 'a cell of a table');
}

function fillCells(
  context: Context,
  member: Member,
  row: S.TableRow,
  columns: Map<string, Column>,
  defaults: Map<Column, Constant | undefined>,
): void {
  const written = new Map<Column, S.ValueMember>();
  let misspelt = false;
  for (const line of row.values) {
    const { name, key } = line;
    offer(context, name.span, () => columns.values());
    const column = columns.get(name.text);
    const earlier = column && written.get(column);
    if (column) noteReference(context, name.span, column);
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
    member.cells.set(
      column,
      (line ? checkCell(context, column, line.value) : defaults.get(column)) ?? { kind: 'none' },
    );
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
