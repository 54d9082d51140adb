import { Option } from 'commander';
import type { Terminal } from './terminal/terminal.ts';

export type Format = 'table' | 'csv' | 'json';

export function formatOption(): Option {
  const description = 'a table by default on a terminal, else CSV';
  return new Option('--format <format>', description).choices(['table', 'csv', 'json']);
}

export function formatOf(options: { format?: Format }, terminal: Terminal): Format {
  return options.format ?? (terminal.io.stdout.isTTY ? 'table' : 'csv');
}

export function dialectOptions(): Option[] {
  return [
    new Option('--excel', 'start CSV with a byte-order mark'),
    new Option('--delimiter <mark>', "between CSV cells: ',', ';', '|' or tab").argParser((mark) =>
      mark === 'tab' || mark === '\\t' ? '\t' : mark,
    ),
    new Option('--decimal <mark>', 'the decimal mark in CSV').choices(['.', ',']),
  ];
}
