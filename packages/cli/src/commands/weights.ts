import { bans, weights, type BanOptions, type WeightsOptions } from '@fray/analysis';
import { banRecords, bansText, weightRecords, weightsText } from '@fray/report';
import { InvalidArgumentError, Option } from 'commander';
import { onTerminal, recordsText, type AnswerOptions } from '../analysis/answers.ts';
import { exitCodes } from '../exit-codes.ts';
import { dialectOptions, formatOf, formatOption } from '../format-options.ts';
import { loadFile } from '../load-games.ts';
import { repeatable, sharedOptions } from '../options.ts';
import type { Subcommand } from '../subcommand.ts';

type Options = AnswerOptions &
  Pick<WeightsOptions, 'stat' | 'step'> &
  Pick<BanOptions, 'only' | 'team'> & { ban?: boolean };

function step(text: string): WeightsOptions['step'] {
  const [, digits, percent] = /^([+-]?\d*\.?\d+)(%?)$/.exec(text) ?? [];
  if (!Number(digits))
    throw new InvalidArgumentError('It must be an amount such as 5, or a share such as 10%.');
  return percent ? { share: Number(digits) / 100 } : Number(digits);
}

export const command: Subcommand<Options> = {
  arguments: [['<file>', 'a .fray file']],
  options: () => [
    new Option(
      '--stat <name>',
      "only this stat, unit or cells, such as 'Cards.*.power'; may be repeated",
    ).argParser(repeatable(String)),
    new Option('--step <size>', 'how much to raise each stat, such as 5 or 10% (default: 1)').argParser(step),
    new Option('--ban', 'weigh options in place of stats, by taking each away in turn').conflicts([
      'stat',
      'step',
    ]),
    new Option('--only <name>', 'ban only this option, or those of this table or decision; may be repeated')
      .argParser(repeatable(String))
      .implies({ ban: true }),
    new Option('--team <name>', 'the team that goes without (default: the first)').implies({ ban: true }),
    ...sharedOptions('scenario', 'runs', 'precision', 'maxRuns', 'seed', 'set', 'workers'),
    formatOption(),
    ...dialectOptions(),
    ...sharedOptions('watch', 'quiet'),
  ],
  examples: [
    'fray weights squads.fray',
    'fray weights squads.fray --stat power --step 10%',
    'fray weights deck.fray --ban',
  ],
  async run([file = ''], options, terminal) {
    const format = formatOf(options, terminal);
    const game = loadFile(file, options, terminal);
    if (options.ban) {
      const found = await bans(game, onTerminal(options, terminal));
      if (format === 'table') await terminal.print(bansText(found, terminal.colors));
      else await terminal.write(recordsText(banRecords(found), format, options));
      for (const note of found.notes) terminal.note(`note: ${note}`);
      return exitCodes.done;
    }
    const found = await weights(game, onTerminal(options, terminal));
    if (format === 'table') await terminal.print(weightsText(found, terminal.colors));
    else await terminal.write(recordsText(weightRecords(found), format, options));
    return exitCodes.done;
  },
};
