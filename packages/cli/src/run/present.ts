import { dialectOf, executeRun, type DialectOptions, type Execution } from '@fray/api';
import { inputError, programOf, type Planned } from '@fray/game';
import { hasTable, tableNames, type TableName } from '@fray/tables';
import { Option } from 'commander';
import { dialectOptions, formatOf, formatOption, type Format } from '../format-options.ts';
import type { SharedOptions } from '../options.ts';
import { ClosedPipe, type Terminal } from '../terminal/terminal.ts';
import { rateObserver } from './observer.ts';
import { overviewPrinter } from './overview-printer.ts';
import { tablePrinter, type Printer } from './table-printer.ts';

export interface OutputOptions extends DialectOptions {
  out?: string;
  battles?: boolean;
  table?: TableName;
  format?: Format;
}

export function outputOptions(): Option[] {
  return [
    new Option('--out <dir>', 'write every table, and run.json, into this folder'),
    new Option('--battles', 'also write battles.csv, with a row for each battle'),
    new Option('--table <name>', 'the table to print').choices(tableNames),
    formatOption(),
    ...dialectOptions(),
  ];
}

const needs = new Map<TableName, string>([
  ['standings', 'a league'],
  ['stages', 'a crawl, a mission or a tavern'],
  ['attrition', 'a crawl, a mission or a tavern'],
  ['breakdowns', 'a `measure … by` or a `record … by`'],
  ['choices', 'an action or a pick that chooses among things with names, such as rows, pieces or items'],
  ['picks', 'teams that vary: drawn at random, swept or in a league, with units in common'],
]);

/** Plays a plan, and prints and writes its results as the options ask. */
export async function presentRun(
  plan: readonly Planned[],
  options: SharedOptions & OutputOptions,
  terminal: Terminal,
  runner?: Execution['runner'],
): Promise<void> {
  const { out: folder, battles = false } = options;
  const dialect = dialectOf(options);
  const table = chosenTable(plan, options);
  const format = formatOf(options, terminal);
  // Files are worth finishing even when nobody reads the output any more.
  const output = folder === undefined ? terminal : outlivingReader(terminal);
  const printer: Printer =
    format === 'table' && table === undefined
      ? overviewPrinter(output)
      : tablePrinter(plan, { table: table ?? 'summary', format, dialect }, output);

  await executeRun(plan, {
    sinks: options.watch ? [printer, rateObserver(terminal)] : [printer],
    out: folder === undefined ? undefined : { folder, battles, dialect, sampling: options },
    workers: options.workers,
    runner,
    ...listenersOn(terminal),
  });
  await printer.finish();
  if (folder !== undefined) terminal.note(`${format === 'table' ? '\n' : ''}Wrote the tables to ${folder}`);
}

export function listenersOn(
  terminal: Terminal,
): Required<Pick<Execution, 'signal' | 'onProgress' | 'onNote'>> {
  return {
    signal: terminal.signal,
    onProgress: ({ scenario, battles: done, fraction }) =>
      terminal.progress.update({ label: scenario, done, total: fraction > 0 ? done / fraction : undefined }),
    onNote: (text) => terminal.note(`note: ${text}`),
  };
}

function chosenTable(
  plan: readonly Planned[],
  { table, battles, out }: OutputOptions,
): TableName | undefined {
  if (battles && out === undefined) {
    if (table === undefined || table === 'battles') return 'battles';
    throw inputError(`--battles needs --out, since --table ${table} takes the output`);
  }
  if (table !== undefined && !plan.some(({ game, scenario }) => hasTable(programOf(game), scenario, table))) {
    throw inputError(
      `no scenario here has ${table === 'attrition' ? 'an' : 'a'} ${table} table`,
      `it takes ${needs.get(table)}`,
    );
  }
  return table;
}

function outlivingReader(terminal: Terminal): Terminal {
  const write = (text: string): Promise<void> =>
    terminal.write(text).catch((error: unknown) => {
      if (!(error instanceof ClosedPipe)) throw error;
    });
  return { ...terminal, write, print: (text) => write(`${text}\n`) };
}
