import { planRun } from '@fray/api/run';
import { exitCodes } from '../exit-codes.ts';
import { loadPaths } from '../load-games.ts';
import { sharedOptions, type SharedOptions } from '../options.ts';
import { outputOptions, presentRun, type OutputOptions } from '../run/present.ts';
import type { Subcommand } from '../subcommand.ts';

export const command: Subcommand<SharedOptions & OutputOptions> = {
  arguments: [['<path...>', '.fray files, or folders of them']],
  options: () => [
    ...sharedOptions('scenario', 'runs', 'precision', 'maxRuns', 'seed', 'set'),
    ...outputOptions(),
    ...sharedOptions('workers', 'watch', 'quiet'),
  ],
  examples: [
    'fray run duel.fray',
    'fray run duel.fray --set Bo.attack=7 --precision 0.1%',
    'fray run studies --out results --excel',
  ],
  async run(paths, options, terminal) {
    await presentRun(planRun(loadPaths(paths, options, terminal), options), options, terminal);
    return exitCodes.done;
  },
};
