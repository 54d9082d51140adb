import type { Sink } from '@fray/api';
import type { Planned } from '@fray/game';
import { printable } from '@fray/parser';
import { plainTable } from '@fray/report';
import {
  cellOf,
  CsvLines,
  csvText,
  jsonObject,
  layoutOf,
  type CsvColumn,
  type Dialect,
  type Row,
  type TableName,
} from '@fray/tables';
import type { Format } from '../format-options.ts';
import type { Terminal } from '../terminal/terminal.ts';

/** A sink that writes to standard output. */
export interface Printer extends Sink {
  finish(): Promise<void>;
}

/** Each part gives the text that is ready to print. */
interface Notation {
  start: string;
  row(row: Row): string;
  /** What it has held back instead. */
  held?: Pick<CsvLines, 'size' | 'take'>;
  endScenario?(): string;
  end?(): string;
}

const bufferedCharacters = 1 << 16;
const patienceMilliseconds = 200;
/** Columns are aligned a page at a time, so that a table of any length can stream. */
const pageRows = 500;

export function tablePrinter(
  plan: readonly Planned[],
  { table, format, dialect }: { table: TableName; format: Format; dialect: Dialect },
  terminal: Terminal,
): Printer {
  const layout = layoutOf(table, plan);
  const notation = {
    csv: () => csv(layout, dialect),
    json: () => json(layout),
    table: () => text(layout, terminal),
  }[format]();

  let buffered = notation.start;
  let flushedAt = performance.now();
  const flush = (ending = ''): Promise<void> => {
    const ready = buffered + (notation.held?.take() ?? '') + ending;
    [buffered, flushedAt] = ['', performance.now()];
    return terminal.write(ready);
  };
  const isDue = (): boolean =>
    buffered.length + (notation.held?.size ?? 0) >= bufferedCharacters ||
    performance.now() - flushedAt > patienceMilliseconds;
  return {
    wants: () => [table],
    add({ row }) {
      buffered += notation.row(row);
    },
    drain: () => (isDue() ? flush() : undefined),
    async end({ name, findings }) {
      await flush(notation.endScenario?.());
      for (const { text, replay } of findings)
        terminal.note(`note: "${name}": ${text}${replay ? `\n  ${replay}` : ''}`);
    },
    finish: () => flush(notation.end?.()),
  };
}

function csv(layout: readonly CsvColumn[], dialect: Dialect): Notation {
  const held = new CsvLines(layout, dialect);
  return {
    start: csvText([layout.map(({ name }) => name)], dialect),
    row: (row) => (held.add(row), ''),
    held,
  };
}

function json(layout: readonly CsvColumn[]): Notation {
  let rows = 0;
  const objectOf = (row: Row): string =>
    jsonObject(layout.map((column) => [column.name, cellOf(row, column)]));
  return { start: '[', row: (row) => `${rows++ === 0 ? '' : ','}\n${objectOf(row)}`, end: () => '\n]\n' };
}

function text(layout: readonly CsvColumn[], { colors }: Terminal): Notation {
  let page: Row[] = [];
  let pages = 0;
  const turnPage = (): string => {
    const rows = page;
    page = [];
    if (!rows[0]) return '';
    const heading = colors.bold(printable(rows[0].scenario));
    return `${pages++ === 0 ? '' : '\n'}${heading}\n${plainTable(rows, layout, colors)}\n`;
  };
  return {
    start: '',
    row: (row) => (page.push(row) < pageRows ? '' : turnPage()),
    endScenario: turnPage,
    end: () => (pages === 0 ? 'The table has no rows.\n' : ''),
  };
}
