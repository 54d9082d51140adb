import { warn } from '../context/context.ts';
import type { DataFile, Parts } from './data-file.ts';
import type { Vocabulary } from './header.ts';
import { looksNumeric, numberIn } from './numbers.ts';
import { filled, fold, type Row } from './sheet.ts';

const TOTALS = /^(totals?|grandtotal|sum|average|mean)$/;
/** These may be names too, so they count only beside another summary. */
const OTHER_SUMMARIES = /^(avg|median|stdev|stddev|count|max|maximum|min|minimum)$/;
const TYPE_NAME =
  /^(u?int(eger|\d+)?|long|short|byte|float\d*|double|number|bool(ean)?|str(ing)?|text|(list|array)<.*>)(\[\]|\?)*$/i;

/** The rows under a header that are data, without those that describe, switch off or sum up others. */
export function withoutAsides(file: DataFile, parts: Parts, vocabulary: Vocabulary): Row[] {
  return withoutSummaries(file, withoutSwitchedOff(file, withoutTypeRows(parts)), vocabulary);
}

/** Games that generate code from a sheet give each column's type under its heading, and may mark such rows with `#`. */
function withoutTypeRows({ header, body }: Parts): Row[] {
  if (!header) return body;
  const isMarked = (row: Row): boolean => /^#+[a-z]*$/.test(row.cells[0]?.text ?? '');
  const isTypes = (row: Row): boolean => {
    const types = row.cells.filter(({ text }) => TYPE_NAME.test(text)).length;
    return types > 1 && types * 2 > filled(row).length && !row.cells.some(({ text }) => looksNumeric(text));
  };
  const first = body.findIndex((row) => !isTypes(row) && !(isMarked(header) && isMarked(row)));
  return first < 0 ? [] : body.slice(first);
}

/** `# Reed Cat,14,0`. Where every row starts so, the mark is part of the data. */
function withoutSwitchedOff(file: DataFile, body: Row[]): Row[] {
  const isOff = ({ cells: [first] }: Row): boolean =>
    /^(#|\/\/)\s*\p{L}/u.test(first?.text ?? '') && !first?.fault;
  const off = body.filter(isOff);
  if (off.length === 0 || off.length === body.length) return body;
  passOver(file, off, 'a remark', 'remarks');
  return body.filter((row) => !isOff(row));
}

/** A spreadsheet often ends in rows of sums, which would otherwise be read as more entries. */
function withoutSummaries(file: DataFile, body: Row[], vocabulary: Vocabulary): Row[] {
  const labelOf = (row: Row): string => {
    const [label, ...figures] = filled(row);
    const isFigures = figures.length > 0 && figures.every(({ text, fault }) => fault ?? looksNumeric(text));
    return label && isFigures && !vocabulary.isHeading(label.text) ? fold(label.text) : '';
  };
  let end =
    body.findLastIndex((row) => !TOTALS.test(labelOf(row)) && !OTHER_SUMMARIES.test(labelOf(row))) + 1;
  if (end === 0) return body;
  const isSummary = (row: Row): boolean => {
    const label = labelOf(row);
    if (TOTALS.test(label)) return true;
    return (
      body.length - end > 1 &&
      (!/^m(ax|in)/.test(label) || holdsExtremes(file, row, body.slice(0, end), label))
    );
  };
  for (let row = body[end]; row && !isSummary(row); row = body[end]) end += 1;
  passOver(file, body.slice(end), 'a summary', 'summaries');
  return body.slice(0, end);
}

function holdsExtremes(file: DataFile, row: Row, above: Row[], label: string): boolean {
  const pick = label.startsWith('max') ? Math.max : Math.min;
  const valueAt = ({ cells }: Row, at: number): number[] => {
    const reading = cells[at] && numberIn(cells[at], file.marks);
    return reading?.kind === 'number' ? [reading.value] : [];
  };
  return row.cells.every((_, at) =>
    valueAt(row, at).every((own) => {
      const others = above.flatMap((other) => valueAt(other, at));
      return own === others.reduce((best, value) => pick(best, value), others[0] ?? NaN);
    }),
  );
}

function passOver(file: DataFile, [first, ...more]: Row[], one: string, several: string): void {
  if (!first) return;
  warn(
    file.context,
    first.span,
    more.length === 0
      ? `row ${first.number} is taken for ${one} and passed over`
      : `row ${first.number} and ${more.length} more are taken for ${several} and passed over`,
  );
}
