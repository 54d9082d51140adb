import { entryOf } from '@fray/abi';
import type { ChartDeclaration, TableRow, ValueMember } from '@fray/parser';
import { didYouMean, listed, quote, warn, type Context } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import type { Enumeration, Member } from '../program/index.ts';
import { NUMBER } from '../types/types.ts';
import { cellReader, nameAt, nameFinder } from './cells.ts';
import {
  complain,
  holdsOneValue,
  openDataFile,
  rowName,
  shown,
  widthCheck,
  type DataFile,
  type Parts,
} from './data-file.ts';
import { looksNumeric } from './numbers.ts';
import { selectRows } from './select.ts';
import { fold, isBlank, looseLookup, widthOf, type Row, type SheetCell } from './sheet.ts';

/** The rows or the columns of a chart. */
interface Axis {
  of: Enumeration;
  /** By its name or its key. */
  find(cell: SheetCell): Member | undefined;
}

interface ChartFile {
  file: DataFile;
  down: Axis;
  across: Axis;
  valueOf(cell: SheetCell, row: Row, column: Member): ValueMember[];
}

const LINE_HEADINGS = ['row', 'column', 'value'];

/** A chart's file is a grid with the columns across its top, or has a line for each row, column and value. */
export function readChartRows(
  context: Context,
  declaration: ChartDeclaration,
  rows: Enumeration,
  columns: Enumeration,
): TableRow[] {
  const file = declaration.source && openDataFile(context, declaration.source);
  if (!file) return [];
  const read = cellReader(file, NUMBER, 'a chart');
  const chart: ChartFile = {
    file,
    down: axisOf(context, rows),
    across: axisOf(context, columns),
    valueOf: (cell, row, { name }) => {
      const { span } = cell;
      return isBlank(cell)
        ? []
        : [
            {
              kind: 'value',
              span,
              name: nameAt(span, name),
              value: read(cell, row) ?? { kind: 'missing', span },
            },
          ];
    },
  };
  const isColumn = looseLookup(columns.members);
  const isLines = holdsLines(chart);
  const [first] = file.rows;
  // Keys across the top look like any other row of numbers.
  if (
    !isLines &&
    !file.header &&
    first &&
    first.cells.length > 1 &&
    first.cells.slice(1).every((cell) => looksNumeric(cell.text) && chart.across.find(cell))
  ) {
    file.header = first;
    file.rows = file.rows.slice(1);
  }
  const parts = selectRows(file, {
    isHeading: (text) => (isLines ? LINE_HEADINGS.includes(fold(text)) : isColumn(text) !== undefined),
    isValue: () => false,
  });
  if (!parts) return [];
  if (isLines) return readLines(chart, parts);
  if (parts.header) return readGrid(chart, parts.header, parts.body);
  complain(file, first?.span ?? declaration.span, `the file of ${declaration.name.text} has no header`, {
    hint: `Start it with a row that has an empty corner and then the members of ${columns.name}.`,
  });
  return [];
}

function axisOf(context: Context, of: Enumeration): Axis {
  const namesOf = nameFinder(context, { kind: 'member', of });
  return {
    of,
    find(cell) {
      const [name, rival] = namesOf(cell);
      return name === undefined || rival !== undefined ? undefined : context.ledger.rows.get(of)?.get(name);
    },
  };
}

/** A grid of two columns is three cells wide too, but its header ends in a column. */
function holdsLines({ file, down, across }: ChartFile): boolean {
  const top = [...(file.header ? [file.header] : []), ...file.rows.slice(0, 30)];
  const isNamed = (headings: { text: string }[]): boolean =>
    LINE_HEADINGS.some((word) => headings.some(({ text }) => fold(text) === word));
  if (isNamed(file.source.reading.flatMap(({ target }) => target ?? []))) return true;
  if (top.some(({ cells }) => LINE_HEADINGS.every((word) => cells.some(({ text }) => fold(text) === word))))
    return true;
  const first = top.find(({ cells: [, second] }) => second && across.find(second));
  const [row, , value] = first?.cells ?? [];
  return (
    widthOf(top) === 3 &&
    !!row &&
    !!down.find(row) &&
    !!value &&
    (looksNumeric(value.text) || !across.find(value))
  );
}

function readLines(chart: ChartFile, parts: Parts): TableRow[] {
  const { file } = chart;
  const { header, body } = parts;
  const named = LINE_HEADINGS.map((word) => header?.cells.findIndex(({ text }) => fold(text) === word) ?? -1);
  const isNamed = named.every((at) => at >= 0);
  if (!isNamed && file.source.reading.length > 0) {
    const absent = LINE_HEADINGS.filter((_, at) => named[at] === -1).map(quote);
    complain(file, file.source.path.span, `this chart's lines have no ${listed(absent, 'or')}`, {
      hint: 'Name all three: `reading row from "…", column from "…", value from "…"`.',
    });
    return [];
  }
  if (!isNamed) {
    file.context.diagnostics.push({
      severity: 'note',
      span: (header ?? body[0])?.span,
      message: 'each line is read as a row, a column and a value, in that order',
      hint: '`reading row from "…", column from "…", value from "…"` says otherwise.',
    });
  }
  const fits = widthCheck(file, parts, header?.cells.length ?? 3);
  const rows = new Map<Member, TableRow>();
  const seen = new Map<string, Row>();
  for (const line of body.filter(fits)) {
    const [down, across, value] = (isNamed ? named : [0, 1, 2]).map(
      (at) => line.cells[at] ?? { text: '', span: line.span },
    );
    const row = down && memberIn(file, chart.down, down, line);
    const column = across && memberIn(file, chart.across, across, line);
    if (!down || !row || !column || !value) continue;
    const first = entryOf(seen, `${row.index} ${column.index}`, () => line);
    if (first !== line)
      complain(
        file,
        line.span,
        `rows ${first.number} and ${line.number} both give ${quote(`[${row.name}][${column.name}]`)}`,
      );
    else
      entryOf(rows, row, () => ({
        span: line.span,
        name: nameAt(down.span, row.name),
        values: [],
      })).values.push(...chart.valueOf(value, line, column));
  }
  return [...rows.values()];
}

function readGrid(chart: ChartFile, header: Row, body: Row[]): TableRow[] {
  const { file, down, across } = chart;
  // Some programs leave the corner out altogether.
  const [corner] = header.cells;
  const hasNoCorner =
    corner && across.find(corner) && !body.every(({ cells: [first] }) => !first || !down.find(first));
  const headings = hasNoCorner ? [{ text: '', span: header.span }, ...header.cells] : header.cells;
  const isNames = (heading: SheetCell, at: number): boolean =>
    !across.find(heading) && body.some(({ cells }) => cells[at] && down.find(cells[at]));
  const namesAt = Math.max(0, headings.findIndex(isNames));

  const notes = headings.filter(
    (heading, at) => at !== namesAt && !across.find(heading) && isNote(chart, heading, body, at),
  );
  const unused = notes.filter((heading) => heading.text !== '' && !file.spokenFor.has(heading));
  if (unused[0] && file.source.reading.length === 0)
    warn(
      file.context,
      unused[0].span,
      `${listed(unused.map(shown))} ${unused.length > 1 ? 'are' : 'is'} not used`,
    );
  const [findColumn, findRow] = [onceEach(file, across), onceEach(file, down)];
  const columns = headings.map((heading, at) =>
    at === namesAt || notes.includes(heading) ? undefined : findColumn(heading, header),
  );
  const fits = widthCheck(file, { header, body }, headings.length);
  return body.flatMap((row) => {
    const name = fits(row) ? rowName(file, row, namesAt) : undefined;
    const member = name && findRow(name, row);
    if (!name || !member) return [];
    const values = row.cells.flatMap((cell, at) =>
      columns[at] ? chart.valueOf(cell, row, columns[at]) : [],
    );
    return [{ span: row.span, name: nameAt(name.span, member.name), values }];
  });
}

/** Numbers under an unknown heading may belong to a misspelt column, unless the heading has been spoken for. */
function isNote({ file }: ChartFile, heading: SheetCell, body: Row[], at: number): boolean {
  const isWords =
    body.some(({ cells }) => cells[at]?.text) &&
    !body.some(({ cells }) => looksNumeric(cells[at]?.text ?? ''));
  const isEmpty = heading.text === '' && body.every(({ cells }) => !cells[at]?.text);
  return (
    isWords ||
    isEmpty ||
    file.spokenFor.has(heading) ||
    /^(id|total|sum|average|mean)$/.test(fold(heading.text))
  );
}

function memberIn(file: DataFile, { of, find }: Axis, cell: SheetCell, row: Row): Member | undefined {
  if (!holdsOneValue(file, row, cell, 'a name')) return undefined;
  const member = find(cell);
  if (member) noteReference(file.context, cell.span, member);
  const hint = /^\d+$/.test(cell.text)
    ? `If this is an id, ${of.name} needs \`key "id"\` after its file's path.`
    : undefined;
  return (
    member ??
    complain(file, cell.span, `${of.name} has no ${shown(cell)}`, {
      label: didYouMean(file.context, cell.text, () => of.members.map((each) => each.name)),
      hint,
    })
  );
}

function onceEach(file: DataFile, axis: Axis): (cell: SheetCell, row: Row) => Member | undefined {
  const seen = new Set<Member>();
  return (cell, row) => {
    const member = memberIn(file, axis, cell, row);
    if (member && seen.has(member)) return complain(file, cell.span, `${shown(cell)} is in this chart twice`);
    if (member) seen.add(member);
    return member;
  };
}
