import type * as S from '@fray/parser';
import { topScope } from '../code/scope.ts';
import { checkConstant } from '../constants/check.ts';
import { schedule } from '../context/agenda.ts';
import { type Context, listed, quote, report, reportDuplicate } from '../context/context.ts';
import { declare, findGlobal, withdraw } from '../context/globals.ts';
import { noteDeclaration } from '../context/symbols.ts';
import { isDamaged } from '../context/syntax-errors.ts';
import { notePlace } from '../data/cell-places.ts';
import { readChartRows } from '../data/charts.ts';
import type { Chart, Enumeration, Member } from '../program/index.ts';
import { NUMBER } from '../types/types.ts';
import { named } from './clauses.ts';
import { findRow } from './values.ts';

const MAX_CELLS = 1_000_000;

export function declareChart(context: Context, syntax: S.ChartDeclaration): void {
  const axis = (name: S.Name): Enumeration => ({ ...named(name), members: [], columns: [] });
  const chart: Chart = {
    ...named(syntax.name),
    rows: axis(syntax.rowAxis),
    columns: axis(syntax.columnAxis),
    values: [],
  };
  const isDeclared = declare(context, { kind: 'chart', value: chart });
  noteDeclaration(
    context,
    chart,
    'chart',
    () => `table ${chart.name}[${chart.rows.name}][${chart.columns.name}]`,
  );

  schedule(context, 'members', () => {
    const [rows, columns] = [syntax.rowAxis, syntax.columnAxis].map(
      (name) => findGlobal(context, name, ['enumeration'])?.value,
    );
    if (rows && columns) {
      Object.assign(chart, { rows, columns });
      if (isDeclared) context.program.charts.push(chart);
      schedule(context, 'bodies', () => fillChart(context, chart, syntax));
    } else if (isDeclared) withdraw(context, chart.name);
  });
}

function fillChart(context: Context, chart: Chart, syntax: S.ChartDeclaration): void {
  const { rows, columns } = chart;
  if (rows.members.length * columns.members.length > MAX_CELLS) {
    report(context, chart.span, `${quote(chart.name)} has more cells than the limit of 1,000,000`);
    return;
  }
  const numberOf = (value: S.Expression): number => {
    const cell = checkConstant(topScope(context), value, NUMBER, 'a cell of a table');
    return cell?.kind === 'number' ? cell.value : 0;
  };
  const reported = context.diagnostics.length;
  const fallback = syntax.value && numberOf(syntax.value);
  const cells = rows.members.map(() => columns.members.map(() => fallback));

  const written = [...(syntax.source ? readChartRows(context, syntax, rows, columns) : []), ...syntax.rows];
  for (const [row, { values }] of byMember(context, rows, written)) {
    for (const [column, { key, value }] of byMember(context, columns, values)) {
      if (key) report(context, key.span, 'a cell has one value, so it takes no key');
      notePlace(chart, row.index * columns.members.length + column.index, value.span);
      cells[row.index]?.splice(column.index, 1, numberOf(value));
    }
  }
  chart.values = cells.map((row) => row.map((cell) => cell ?? 0));

  const gaps = rows.members.flatMap((row) =>
    columns.members.flatMap((column) =>
      cells[row.index]?.[column.index] === undefined ? `\`[${row.name}][${column.name}]\`` : [],
    ),
  );
  const isSound = context.diagnostics.slice(reported).every((each) => each.severity !== 'error');
  if (gaps.length > 0 && isSound && !isDamaged(context, syntax.span)) {
    report(context, chart.span, `${quote(chart.name)} has no value for ${listed(gaps)}`, {
      hint: `To give the rest a default, write \`table ${chart.name}[${rows.name}][${columns.name}] = 1\`.`,
    });
  }
}

function byMember<Line extends { name: S.Name }>(
  context: Context,
  of: Enumeration,
  lines: Line[],
): Map<Member, Line> {
  const found = new Map<Member, Line>();
  for (const line of lines) {
    const member = findRow(context, of, line.name);
    const earlier = member && found.get(member);
    if (earlier)
      reportDuplicate(context, `${quote(line.name.text)} is given twice`, line.name.span, earlier.name.span);
    else if (member) found.set(member, line);
  }
  return found;
}
