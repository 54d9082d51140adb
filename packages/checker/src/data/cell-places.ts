import { splitSheetSource, type Span } from '@fray/parser';
import type { Chart, Column } from '../program/index.ts';

// Tables and charts keep only their values. Where a workbook has them is kept beside, for `diff` to name the cell.
const places = new WeakMap<Column | Chart, Map<string, Span>>();

/** `names` are the row's, and in a chart then the column's. */
export function notePlace(owner: Column | Chart, names: string[], span: Span): void {
  if (!splitSheetSource(span.file)) return;
  places.set(owner, (places.get(owner) ?? new Map<string, Span>()).set(names.join('\n'), span));
}

export function cellPlace(owner: Column | Chart, names: string[]): Span | undefined {
  return places.get(owner)?.get(names.join('\n'));
}
