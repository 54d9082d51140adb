import type { Span } from '../syntax/basics.ts';

export interface Diagnostic {
  severity: 'error' | 'warning' | 'note';
  message: string;
  span?: Span;
  /** Shown beside the underline. */
  label?: string;
  /** Other places that explain this one, such as an earlier declaration. */
  related?: { span: Span; label: string }[];
  /** Shown below, on how to put it right. */
  hint?: string;
}

/** The decoded text of each file, by the name that spans use. */
export type Sources = ReadonlyMap<string, string>;
