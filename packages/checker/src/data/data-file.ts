import { withCommas } from '@fray/abi';
import { writeName, writeText, type DataSource, type Span } from '@fray/parser';
import { listed, quote, report, type Context, type Details } from '../context/context.ts';
import { warnOfOtherCodePage } from './code-pages.ts';
import { MAX_MISTAKES } from './flood.ts';
import { sheetOf } from './formats/open-sheet.ts';
import { openFile } from './formats/open.ts';
import { attempt } from './formats/unreadable.ts';
import { decimalMarksOf, type DecimalMarks } from './numbers.ts';
import { MAX_COLUMNS, widthOf, type Row, type Sheet, type SheetCell } from './sheet.ts';

/** A file of rows being read. Once its header has been found, that is its `header`. */
export interface DataFile extends Sheet {
  context: Context;
  source: DataSource;
  marks: DecimalMarks;
  mistakes: number;
  /** The headings that `where`, `named by` and `key` use, which are therefore not unused. */
  spokenFor: Set<SheetCell>;
  /** What has been said once for a column, and need not be said again. */
  said: Set<string>;
}

export interface Parts {
  header: Row | undefined;
  body: Row[];
}

export function openDataFile(context: Context, source: DataSource): DataFile | undefined {
  const { path } = source;
  const sheet = attempt(context, path.span, () => {
    const opened = openFile(context, path);
    return opened && sheetOf(context, opened, source);
  });
  if (!sheet) return undefined;
  if (Math.max(widthOf(sheet.rows), sheet.header?.width ?? 0) > MAX_COLUMNS) {
    report(
      context,
      path.span,
      `${quote(path.text)} has more columns than the limit of ${withCommas(MAX_COLUMNS)}`,
    );
    return undefined;
  }
  warnOfOtherCodePage(context, sheet);
  if (sheet.rows.length > 0)
    return {
      ...sheet,
      context,
      source,
      marks: decimalMarksOf(sheet),
      mistakes: 0,
      spokenFor: new Set(),
      said: new Set(),
    };
  const { text, span } = source.sheet ?? source.at ?? path;
  report(context, span, `${quote(text)} is empty`);
  return undefined;
}

/** Reports a mistake, until there are more than will be shown. */
export function complain(file: DataFile, span: Span, message: string, details?: Details): undefined {
  file.mistakes += 1;
  if (file.mistakes <= MAX_MISTAKES + 1) report(file.context, span, message, details);
  return undefined;
}

/** For a cell that makes its row unusable, which its owner may not want to change for Fray's sake. */
export function complainOfCell(
  file: DataFile,
  row: Row,
  cell: SheetCell,
  message: string,
  details: Details = {},
): undefined {
  const heading = file.header?.cells[row.cells.indexOf(cell)]?.text;
  const clause =
    heading && cell.text.length <= 40 && !cell.items && !cell.fault
      ? leavingOutHint(heading, cell.text)
      : undefined;
  const hint = [details.hint, clause].filter(Boolean).join('\n') || undefined;
  return complain(file, cell.span, `row ${row.number}: ${message}`, { ...details, hint });
}

/** False, with an error, if the cell has no value, or has several where one is needed. */
export function holdsOneValue(file: DataFile, row: Row, cell: SheetCell, what: string): boolean {
  const { fault, items, keys, span } = cell;
  if (fault) complain(file, span, `row ${row.number}: ${fault.message}`, { hint: fault.hint });
  else if (items) {
    const heading = file.source.reading.find(({ target }) => target && what === quote(target.text))?.heading;
    const path = (heading ?? file.header?.cells[row.cells.indexOf(cell)])?.text;
    complain(file, span, `row ${row.number}: ${what} needs one value, not ${keys ? 'an object' : 'a list'}`, {
      hint:
        path &&
        `Choose one by its path, such as ${quote(writeText(path + (keys ? `.${keys[0] ?? 'key'}` : '[0]')))}.`,
    });
  }
  return !fault && !items;
}

export function isFirstTime(file: DataFile, remark: string): boolean {
  return !file.said.has(remark) && Boolean(file.said.add(remark));
}

/** Makes the check that a row has no more cells than there are columns. */
export function widthCheck(file: DataFile, { header, body }: Parts, columns: number): (row: Row) => boolean {
  // A stray comma pushes the rest of its row along, even if only an empty cell falls off the end.
  const narrowest = body.reduce((least, row) => Math.min(least, row.width), Infinity);
  const usual = file.separator === ',' ? Math.max(columns, header?.width ?? 0, narrowest) : Infinity;
  return (row) => {
    const extra = row.cells.slice(columns).find((cell) => cell.text !== '');
    if (!extra && (row.width <= usual || !row.cells.some((cell) => /^\d+$/.test(cell.text)))) return true;
    const count = extra ? row.cells.length : row.width;
    complain(
      file,
      extra?.span ?? row.span,
      `row ${row.number} has ${count} cells, but there are ${columns} columns`,
      {
        hint:
          file.separator === ','
            ? 'Look for a cell too many. A name or number with a comma in it must be in quotes.'
            : 'Look for a cell too many.',
      },
    );
    return false;
  };
}

/** A cell's text for a message: on one line, and short. */
export function shown(cell: SheetCell): string {
  const text = cell.text.replace(/\s+/g, ' ');
  return quote(text.length > 40 ? `${[...text.slice(0, 80)].slice(0, 39).join('')}…` : text);
}

/** Names that a broken file may have meant to declare. Using one is not a second mistake. */
export function excuseNamesIn(file: DataFile, rows: Row[]): void {
  const { broken, globals } = file.context;
  for (const { name, cells } of rows)
    for (const { text } of name ? [name] : cells) if (!globals.has(text)) broken.add(text);
}

/** The name in a row's name cell. */
export function rowName(file: DataFile, row: Row, column: number): SheetCell | undefined {
  const cell = row.name ?? row.cells[column];
  if (cell && !holdsOneValue(file, row, cell, 'the name')) return undefined;
  if (!cell || cell.text === '') {
    const heading = row.name ? undefined : file.header?.cells[column]?.text;
    return complain(file, row.span, `row ${row.number} has no name`, {
      hint: heading && leavingOutHint(heading, ''),
    });
  }
  if (!/[\r\n]/.test(cell.text)) return cell;
  return complain(file, cell.span, `the name in row ${row.number} runs over several lines`, {
    hint: 'Look for a quote that is not closed on its own line.',
  });
}

/** After `reading`, other columns are passed over without a word. What they might have given is still named. */
export function noteDefaults(file: DataFile, names: string[]): void {
  const message = `no column gives ${listed(names.map(quote), 'or')}, so every row takes the default`;
  if (names.length > 0)
    file.context.diagnostics.push({ severity: 'note', span: file.source.path.span, message });
}

/** How to give something that has no column under its own name. */
export function readingHint(name: string): string {
  return `If it has another heading, add ${quote(`reading ${writeName(name)} from "heading"`)} after the file's path.`;
}

export function leavingOutHint(heading: string, value: string): string {
  return `To leave such rows out, add ${quote(`where ${writeText(heading.replace(/\s+/g, ' '))} is not ${writeText(value)}`)} after the file's path.`;
}
