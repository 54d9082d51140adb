import { counted } from '@fray/abi';
import { learn, type LearnOptions } from '@fray/analysis';
import { learningRecords, learningText } from '@fray/report';
import { Option } from 'commander';
import { onTerminal, recordsText, type AnswerOptions } from '../analysis/answers.ts';
import { exitCodes } from '../exit-codes.ts';
import { dialectOptions, formatOf, formatOption } from '../format-options.ts';
import { loadFile } from '../load-games.ts';
import { sharedOptions, wholeNumber } from '../options.ts';
import type { Subcommand } from '../subcommand.ts';

export const command: Subcommand<AnswerOptions & Pick<LearnOptions, 'fresh'>> = {
  arguments: [['<file>', 'a .fray file in which a side is `using learned`']],
  options: () => [
    new Option('--runs <n>', "battles to learn from (default: a few minutes' worth at most)").argParser(
      wholeNumber(1, 1e12),
    ),
    new Option('--fresh', 'start from nothing, in place of the player that is there'),
    ...sharedOptions('scenario', 'seed', 'set', 'workers'),
    formatOption(),
    ...dialectOptions(),
    ...sharedOptions('quiet'),
  ],
  examples: ['fray learn deck.fray', 'fray learn deck.fray --scenario Skill --runs 50_000 --fresh'],
  async run([file = ''], options, terminal) {
    const format = formatOf(options, terminal);
    const learnt = await learn(loadFile(file, options, terminal), {
      ...onTerminal(options, terminal),
      onInterrupted: (kept) =>
        terminal.note(
          `note: ${kept.file} has what "${kept.scenario}" learnt from ${counted(kept.runs, 'battle')}; \`fray learn\` without --fresh goes on from there`,
        ),
    });
    if (format === 'table') await terminal.print(learningText(learnt, terminal.colors));
    else await terminal.write(recordsText(learningRecords(learnt), format, options));
    for (const { scenario, notes } of learnt)
      for (const note of notes) terminal.note(`note: "${scenario}": ${note}`);
    return exitCodes.done;
  },
};
