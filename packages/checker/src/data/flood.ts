import type { Diagnostic } from '@fray/parser';
import type { Context } from '../context/context.ts';

export const MAX_MISTAKES = 25;

/** One fault of a data file may be in every row. The first errors of each file stay, and the first warnings. */
export function withoutFloods({ ledger: { data } }: Context, diagnostics: Diagnostic[]): Diagnostic[] {
  const counts = new Map<string, number>();
  return diagnostics.flatMap((diagnostic): Diagnostic[] => {
    const { severity, span } = diagnostic;
    if (!span || !(data.files.has(span.file) || data.sheetRequests.has(span.file))) return [diagnostic];
    const count = (counts.get(severity + span.file) ?? 0) + 1;
    counts.set(severity + span.file, count);
    if (count <= MAX_MISTAKES) return [diagnostic];
    const message = `there are more ${severity}s from here on; only the first ${MAX_MISTAKES} are shown`;
    return count === MAX_MISTAKES + 1 ? [{ severity: 'note', span, message }] : [];
  });
}
