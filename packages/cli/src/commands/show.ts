import { sheetOf } from '@fray/play';
import { exitCodes } from '../exit-codes.ts';
import { loadFile } from '../load-games.ts';
import { sharedOptions, type SharedOptions } from '../options.ts';
import { sourceOf } from '../play/source.ts';
import { streamLines } from '../replay/stream-lines.ts';
import type { Subcommand } from '../subcommand.ts';

export const command: Subcommand<SharedOptions> = {
  arguments: [
    ['<file>', 'a .fray file, or a bundled ruleset'],
    ['<name>', 'a unit, roster, group, class, table, row, piece, chart or level'],
  ],
  options: () => sharedOptions('seed', 'set', 'watch', 'quiet'),
  examples: [
    'fray show party.fray Sigrid',
    'fray show party.fray Sigrid --set Sigrid.hp=70',
    'fray show quest "Lantern Company"',
  ],
  async run([file = '', name = ''], options, terminal) {
    const sheet = sheetOf(loadFile(sourceOf(file), {}, terminal), name, options.seed ?? 1, options.set);
    await streamLines(terminal, (write) => sheet.forEach((line) => write(line)));
    return exitCodes.done;
  },
};
