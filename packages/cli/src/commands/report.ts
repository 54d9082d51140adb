import { writeReport } from '@fray/api';
import { nodeHost } from '@fray/node';
import { printable } from '@fray/parser';
import { exitCodes } from '../exit-codes.ts';
import { sharedOptions, type SharedOptions } from '../options.ts';
import type { Subcommand } from '../subcommand.ts';

export const command: Subcommand<SharedOptions> = {
  arguments: [['<folder>', 'a folder that `fray run --out` wrote']],
  options: () => sharedOptions('quiet'),
  examples: ['fray run duel.fray --out results && fray report results'],
  async run([folder = ''], options, terminal) {
    const page = await writeReport(nodeHost(), folder, (text) => terminal.note(`note: ${text}`));
    if (!options.quiet) await terminal.print(`Wrote ${printable(page)}`);
    return exitCodes.done;
  },
};
