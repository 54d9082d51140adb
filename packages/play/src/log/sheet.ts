import { plural, type Cause, type FieldView, type ShownView } from '@fray/abi';
import type { TeamView, UnitView } from '@fray/engine';
import stringWidth from 'string-width';
import { statusText } from './cast.ts';
import { logLine, type LogLine } from './line.ts';
import { listText } from './shown.ts';
import { amount, causeTitle } from './wording.ts';

/** How a stat gets from its base to its final value. */
export interface StatTrace {
  base: number;
  steps: { by: Cause; from: number; to: number }[];
  final: number;
}

function traceText({ base, steps, final }: StatTrace): string {
  const parts = steps
    .filter((step) => step.to !== step.from)
    .map(({ by, from, to }) => {
      const source = by.kind === 'item' ? by.name : causeTitle(by);
      return `${to > from ? '+' : '-'}${amount(Math.abs(to - from))} ${source}`;
    });
  if ((steps.at(-1)?.to ?? base) !== final) parts.push(`at least ${amount(final)}`);
  return parts.length > 0 ? [`base ${amount(base)}`, ...parts].join(', ') : '';
}

export function aligned(rows: SheetRow[], depth: number): LogLine[] {
  const widest = (cells: string[]): number =>
    cells.reduce((most, cell) => Math.max(most, stringWidth(cell)), 0);
  const names = widest(rows.map(([name]) => name));
  const isNumber = (cell: string): boolean => /^-?[\d./]+$/.test(cell);
  const values = widest(rows.map(([, value]) => value).filter(isNumber));
  return rows.map(([name, value, trace]) => {
    const gap = ' '.repeat(names - stringWidth(name) + 2);
    return logLine(
      `${name}${gap}${isNumber(value) ? value.padEnd(values) : value}  ${trace}`.trimEnd(),
      'plain',
      depth,
    );
  });
}

type SheetRow = [name: string, value: string, note: string];

function rowOf(field: ShownView & { max?: number }): SheetRow {
  const { name, value, max, length, hidden } = field;
  const text =
    length === undefined ? amount(value) + (max === undefined ? '' : `/${amount(max)}`) : listText(field);
  const notes = [length !== undefined && length > 1 && `${length} in all`, hidden].filter(Boolean);
  return [name, text, notes.length > 0 ? `(${notes.join(', ')})` : ''];
}

/** Most vars are the rules' bookkeeping. Lists, pieces, secrets and what `show` names are part of what their owner is. */
function varRows({ fields, shown }: UnitView | TeamView): SheetRow[] {
  const vars = fields.filter(
    ({ role, length, isPiece, hidden }) => role === 'var' && (length !== undefined || isPiece || hidden),
  );
  const told = [...fields.filter(({ role }) => role !== 'var'), ...vars].map(({ name }) => name);
  return [...vars, ...shown.filter(({ name }) => !told.includes(name))].map(rowOf);
}

/** A unit's sheet. `trace` explains a stat, or a pool's maximum. */
export function unitSheet(
  unit: UnitView,
  trace: (field: FieldView) => StatTrace | undefined,
  depth = 0,
): LogLine[] {
  const fieldRow = (field: FieldView): SheetRow => {
    const traced = trace(field);
    const [name, value] = rowOf(field);
    return [name, value, traced ? traceText(traced) : ''];
  };
  const listRow = (name: string, entries: string[]): SheetRow[] =>
    entries.length > 0 ? [[name, entries.join(', '), '']] : [];
  const rows = [
    ...listRow('job', unit.job === undefined ? [] : [unit.job]),
    ...listRow('wears', unit.items),
    ...listRow('statuses', unit.statuses.map(statusText)),
    ...unit.labels.flatMap(([label, text]) => listRow(label, [text])),
    ...unit.fields.filter((field) => field.role !== 'var').map(fieldRow),
    ...varRows(unit),
  ];
  const title = `${unit.name} (${unit.class}${unit.alive ? '' : ', dead'})`;
  return [logLine(title, 'heading', depth), ...aligned(rows, depth + 1)];
}

/** The head of a team's sheet, above its members' sheets. */
export function teamSheet(team: TeamView, members: number, leader: string | undefined): LogLine[] {
  const rows = [...team.fields.filter((field) => field.role !== 'var').map(rowOf), ...varRows(team)];
  if (leader !== undefined) rows.push(['leader', leader, '']);
  const size = members === 0 ? 'no members' : `${members} ${plural(members, 'member')}`;
  return [logLine(`${team.name} (${size})`, 'heading'), ...aligned(rows, 1)];
}
