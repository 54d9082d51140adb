import { suggestDeclarations, type ImportChoice } from '@fray/checker';
import { diagnosedError } from '@fray/game';
import { nodeHost } from '@fray/node';
import { printable } from '@fray/parser';
import { Option } from 'commander';
import { exitCodes } from '../exit-codes.ts';
import { loadFile } from '../load-games.ts';
import type { Subcommand } from '../subcommand.ts';

/** What messages call the printed lines. Paths in them start from the current folder. */
const PRINTED = 'the lines above';

export const command: Subcommand<ImportChoice> = {
  arguments: [['<file>', 'a CSV file, a workbook, JSON, or a map from Tiled or LDtk']],
  options: () => [
    new Option('--sheet <name>', 'the sheet of a workbook'),
    new Option('--at <path>', 'the part of a JSON file, or the level of an LDtk project'),
    new Option('--as <kind>', 'what to make of it').choices(['units', 'table', 'level']),
  ],
  examples: [
    'fray import beasts.csv',
    'fray import balance.xlsx --sheet Moves --as table',
    'fray import ford.tmx > ford.fray',
  ],
  async run([file = ''], options, terminal) {
    const { text, diagnostics, sources } = suggestDeclarations(PRINTED, file, nodeHost().files, options);
    if (text === undefined) throw diagnosedError(diagnostics, sources);
    await terminal.print(text.split('\n').map(printable).join('\n'));
    // Loading them shows at once what is left to decide.
    loadFile({ text, file: PRINTED }, {}, terminal);
    return exitCodes.done;
  },
};
