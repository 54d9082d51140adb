import { splitSheetSource, type Span } from '@fray/parser';
import type { Chart, Column } from '../program/index.ts';

// Tables and charts keep only their values. Where a workbook has them is kept beside, for `diff` to name the cell.
const places = new WeakMap<Column | Chart, { file: string; starts: number[] }>();

/** `index` is the row's, or in a chart counts the cells row by row. */
export function notePlace(owner: Column | Chart, index: number, { file, start }: Span): void {
  const own = places.get(owner) ?? (splitSheetSource(file) && { file, starts: [] });
  if (own?.file !== file) return;
  places.set(owner, own);
  own.starts[index] = start;
}

export function cellPlace(owner: Column | Chart, index: number): Span | undefined {
  const own = places.get(owner);
  const start = own?.starts[index];
  return own && start !== undefined ? { file: own.file, start, end: start } : undefined;
}
