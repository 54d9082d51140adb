import type { Judged, Shift } from '@fray/analysis';
import type { AnswerStyles } from './figures.ts';

function looksReal({ distinguishable, low, high }: Shift & Judged): boolean {
  return !distinguishable && (low > 1e-10 || high < -1e-10);
}

export function judgementOf(shift: Shift & Judged, styles: AnswerStyles): string {
  return shift.distinguishable ? '' : styles.dim(`not distinguishable${looksReal(shift) ? '*' : ''}`);
}

/** Explains the rows whose own interval misses zero, but which are not called a change. */
export function footnoteOn(
  shown: readonly (Shift & Judged)[],
  compared: number,
  styles: AnswerStyles,
): string[] {
  if (!shown.some(looksReal)) return [];
  return [
    styles.dim(`* Its interval misses 0, but among ${compared} comparisons that can happen by chance.`),
  ];
}
