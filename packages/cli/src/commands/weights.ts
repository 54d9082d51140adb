import { weights, type WeightsOptions } from '@fray/analysis';
import { weightRecords, weightsText } from '@fray/report';
import { InvalidArgumentError, Option } from 'commander';
import { onTerminal, recordsText, type AnswerOptions } from '../analysis/answers.ts';
import { exitCodes } from '../exit-codes.ts';
import { dialectOptions, formatOf, formatOption } from '../format-options.ts';
import { loadFile } from '../load-games.ts';
import { repeatable, sharedOptions } from '../options.ts';
import type { Subcommand } from '../subcommand.ts';

type Options = AnswerOptions & Pick<WeightsOptions, 'stat' | 'step'>;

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
    ...sharedOptions('scenario', 'runs', 'precision', 'maxRuns', 'seed', 'set', 'workers'),
    formatOption(),
    ...dialectOptions(),
    ...sharedOptions('watch', 'quiet'),
  ],
  examples: ['fray weights squads.fray', 'fray weights squads.fray --stat power --step 10%'],
  async run([file = ''], options, terminal) {
    const format = formatOf(options, terminal);
    const found = await weights(loadFile(file, options, terminal), onTerminal(options, terminal));
    if (format === 'table') await terminal.print(weightsText(found, terminal.colors));
    else await terminal.write(recordsText(weightRecords(found), format, options));
    return exitCodes.done;
  },
};
