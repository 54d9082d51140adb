import type { Span } from '@fray/parser';
import type { Chart, Column } from '../program/index.ts';

// Tables and charts keep only their values. Where they are written is kept beside, to name a cell or to change it.
const places = new WeakMap<Column | Chart, Span[]>();

/** `index` is the row's, or in a chart counts the cells row by row. */
export function notePlace(owner: Column | Chart, index: number, span: Span): void {
  const own = places.get(owner) ?? [];
  places.set(owner, own);
  own[index] = span;
}

export function cellPlace(owner: Column | Chart, index: number): Span | undefined {
  return places.get(owner)?.[index];
}
