import { withCommas } from '@fray/abi';
import { CsvError, parse } from 'csv-parse/sync';
import { quote } from '../../context/context.ts';
import { MAX_CELLS, rowOf, withoutMargin, type Sheet, type SheetCell } from '../sheet.ts';
import { countOf } from './count.ts';
import { sampleOf, separatorOf } from './separator.ts';
import { Unreadable } from './unreadable.ts';

export function readCsv(file: string, text: string): Sheet {
  const { separator, start: first } = separatorOf(text);
  const lines = Math.max(countOf('\n', text), countOf('\r', text));
  if (countOf(separator, text) + lines > MAX_CELLS)
    throw new Unreadable(`${quote(file)} has more cells than the limit of ${withCommas(MAX_CELLS)}`);
  const enders = `${separator}\r\n`;
  let at = first;
  const endsCell = (): boolean => at >= text.length || enders.includes(text.charAt(at));

  // csv-parse gives no offsets into the text, so each value is found again where the last one ended.
  const locate = (value: string): SheetCell => {
    while (!endsCell() && /\s/.test(text.charAt(at))) at += 1;
    const quoted = text.charAt(at) === '"' ? `"${value.replaceAll('"', '""')}"` : undefined;
    const inQuotes = quoted !== undefined && text.startsWith(quoted, at);
    const start = at + (inQuotes ? 1 + value.length - value.trimStart().length : 0);
    at += inQuotes ? quoted.length : value.length;
    while (!endsCell()) at += 1;
    at += text.startsWith('\r\n', at) ? 2 : 1;
    const trimmed = value.trim();
    const end = start + trimmed.length + (inQuotes ? quoted.length - value.length - 2 : 0);
    return { text: trimmed.normalize('NFC'), span: { file, start, end } };
  };
  // csv-parse builds an error, slowly, for each row that is not as wide as the first. So a title must not come first.
  const usualRow = `${separator.repeat(usualWidth(sampleOf(text), separator) - 1)}\n`;
  const records = (count?: number): string[][] =>
    parse(usualRow + text.slice(first), {
      delimiter: separator,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
      from: 2,
      to: count && count + 1,
    });

  try {
    const rows = records().flatMap((record, index) => rowOf(index + 1, record.map(locate)) ?? []);
    return { format: 'text', separator, rows: withoutMargin(rows) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const sound = Number(error.records) - 1;
    if (sound > 0) for (const record of records(sound)) record.forEach(locate);
    const start = Math.max(at, text.indexOf('"', at));
    throw new Unreadable(
      error.code === 'CSV_QUOTE_NOT_CLOSED'
        ? `row ${sound + 1} opens a quote that is never closed`
        : `row ${sound + 1} goes on after a closing quote`,
      {
        span: { file, start, end: start + 1 },
        hint: 'Put the whole cell in quotes and double each quote inside it, as in `"Ana ""the Bold"""`.',
      },
    );
  }
}

function usualWidth(lines: string[], separator: string): number {
  const widths = lines.map((line) => line.split(separator).length).sort((a, b) => a - b);
  return widths[widths.length >> 1] ?? 1;
}
