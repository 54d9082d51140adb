import type { Span } from '../syntax/basics.ts';
import { lineAt, positionOf, type LineAndColumn } from './position.ts';

// A workbook is not text, so each sheet that is read stands among the sources as `book.xlsx:Sheet`, with a line for each
// row and a tab between cells. No sheet's name can hold a colon or a stroke.
const SHEET_SOURCE = /^(.*\.xl[st][xm]):([^:/\\]+)$/is;

export function sheetSourceName(book: string, sheet: string): string {
  return `${book}:${sheet.replace(/[:/\\]/g, '_')}`;
}

/** Undefined for any other source. */
export function splitSheetSource(file: string): { book: string; sheet: string } | undefined {
  const [, book, sheet] = SHEET_SOURCE.exec(file) ?? [];
  return book && sheet ? { book, sheet } : undefined;
}

/** Where a span starts. In a sheet, the line is the row and the column counts cells. */
export function placeOf(text: string, { file, start }: Span): LineAndColumn {
  if (!SHEET_SOURCE.test(file)) return positionOf(text, start);
  const line = lineAt(text, start);
  return { line: line.number, column: text.slice(line.start, start).split('\t').length };
}

/** Such as `C2`, if the span lies in a sheet. */
export function cellAt(text: string, span: Span): string | undefined {
  return SHEET_SOURCE.test(span.file) ? cellName(placeOf(text, span)) : undefined;
}

export function cellName({ line, column }: LineAndColumn): string {
  let letters = '';
  for (let rest = column; rest > 0; rest = Math.floor((rest - 1) / 26))
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  return `${letters}${line}`;
}
