import { meta, type MetaOptions } from '@fray/analysis';
import { metaNotes, metaRecords, metaText } from '@fray/report';
import { Option } from 'commander';
import { onTerminal, recordsText, type AnswerOptions } from '../analysis/answers.ts';
import { exitCodes } from '../exit-codes.ts';
import { dialectOptions, formatOf, formatOption } from '../format-options.ts';
import { loadFile } from '../load-games.ts';
import { sharedOptions } from '../options.ts';
import type { Subcommand } from '../subcommand.ts';

export const command: Subcommand<AnswerOptions & Pick<MetaOptions, 'grow'>> = {
  arguments: [['<file>', 'a .fray file with a `league`']],
  options: () => [
    new Option('--grow', 'grow the league by best responses, as is done past 1,000 entrants'),
    ...sharedOptions('scenario', 'runs', 'precision', 'maxRuns', 'seed', 'set', 'workers'),
    formatOption(),
    ...dialectOptions(),
    ...sharedOptions('watch', 'quiet'),
  ],
  examples: ['fray meta ladder.fray', 'fray meta ladder.fray --set Ogre.health=50 --format csv'],
  async run([file = ''], options, terminal) {
    const format = formatOf(options, terminal);
    const found = await meta(loadFile(file, options, terminal), onTerminal(options, terminal));
    if (format === 'table') await terminal.print(metaText(found, terminal.colors));
    else {
      await terminal.write(recordsText(metaRecords(found), format, options));
      for (const note of metaNotes(found)) terminal.note(note);
    }
    return exitCodes.done;
  },
};
