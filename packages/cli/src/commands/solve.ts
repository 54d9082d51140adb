import { solveScenario, type ExactTables } from '@fray/analysis';
import { diagnosisOf, InputError, selectScenarios } from '@fray/game';
import {
  exactDistributionRecords,
  exactDistributionText,
  exactMeasureRecords,
  exactMeasureText,
  exactRecords,
  exactText,
  type Records,
} from '@fray/report';
import { InvalidArgumentError, Option } from 'commander';
import { onTerminal, recordsText, type AnswerOptions } from '../analysis/answers.ts';
import { exitCodes } from '../exit-codes.ts';
import { dialectOptions, formatOf, formatOption } from '../format-options.ts';
import { loadFile } from '../load-games.ts';
import { sharedOptions } from '../options.ts';
import type { Subcommand } from '../subcommand.ts';
import type { Terminal } from '../terminal/terminal.ts';

interface Options extends AnswerOptions {
  table?: keyof ExactTables;
  effort?: number;
}

interface Renderer<Row> {
  records(rows: Row[]): Records;
  text(rows: Row[], styles: Terminal['colors'], stopsOnPurpose?: boolean): string;
}

const RENDERERS: { [Table in keyof ExactTables]: Renderer<ExactTables[Table]> } = {
  summary: { records: exactRecords, text: exactText },
  measures: { records: exactMeasureRecords, text: exactMeasureText },
  distribution: { records: exactDistributionRecords, text: exactDistributionText },
};

function effort(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) < Infinity) return Number(text);
  throw new InvalidArgumentError('It must be a number above 0, such as 10.');
}

async function solveAll<Table extends keyof ExactTables>(
  file: string,
  table: Table,
  options: Options,
  terminal: Terminal,
): Promise<boolean> {
  const format = formatOf(options, terminal);
  const selected = selectScenarios([loadFile(file, options, terminal)], options.scenario);
  const { records, text } = RENDERERS[table];
  const solved: ExactTables[Table][][] = [];
  for (const each of selected) {
    try {
      const rows = await solveScenario(each, { ...onTerminal(options, terminal), table });
      const gap = solved.length > 0 ? '\n' : '';
      if (format === 'table')
        await terminal.print(gap + text(rows, terminal.colors, each.scenario.stopsOnPurpose));
      solved.push(rows);
    } catch (error) {
      // One scenario that is too large does not cost the answers to the others.
      if (!(error instanceof InputError)) throw error;
      terminal.report(diagnosisOf(error));
    }
  }
  if (format !== 'table' && solved.length > 0)
    await terminal.write(recordsText(records(solved.flatMap((rows) => rows)), format, options));
  return solved.length === selected.length;
}

export const command: Subcommand<Options> = {
  arguments: [['<file>', 'a .fray file']],
  options: () => [
    ...sharedOptions('scenario', 'set'),
    new Option('--table <name>', 'what to work out (default: summary)').choices(Object.keys(RENDERERS)),
    new Option('--effort <n>', 'work n times as long before refusing (default: 1)').argParser(effort),
    formatOption(),
    ...dialectOptions(),
    ...sharedOptions('watch', 'quiet'),
  ],
  examples: [
    'fray solve duel.fray',
    'fray solve duel.fray --set die_sides=8 --format csv',
    'fray solve duel.fray --table distribution',
  ],
  async run([file = ''], options, terminal) {
    const isDone = await solveAll(file, options.table ?? 'summary', options, terminal);
    return isDone ? exitCodes.done : exitCodes.badInput;
  },
};
