import { join } from 'node:path';
import { shareInC } from '../c-program.ts';
import {
  best,
  column,
  fray,
  fromCold,
  inTurn,
  middleOf,
  node,
  paceOf,
  run,
  scratch,
  triesOf,
  type Usage,
} from '../measure.ts';
import {
  atLeast,
  atMost,
  baselineGames,
  gameFile,
  perSecond,
  ratioText,
  seconds,
  type Section,
} from '../section.ts';
import { sweptDuel } from '../workloads.ts';

export const tables: Section = {
  name: 'tables',
  title: 'All tables against the summary alone',
  columns: ['Game', 'Summary', 'All tables', 'Ratio', 'Aim'],
  *rows() {
    const row = (name: string, file: string, runs: number, fixed: Usage): string[] => {
      const timeOf = (...args: string[]): number => run(file, runs, ...args).cpu - fixed.cpu;
      const compared = inTurn(
        5,
        [timeOf, () => timeOf('--out', join(scratch, 'tables'))],
        (summary, all) => all / summary,
      );
      return [name, ...compared.pair.map(seconds), ratioText(compared), atMost(1.5, compared.ratio)];
    };
    for (const game of baselineGames) {
      const { fixed, runsPerSecond } = paceOf(gameFile(game));
      yield row(game, gameFile(game), 3 * runsPerSecond, fixed);
    }
    // Here the cost is that of 70,000 rows, and says nothing of tallying.
    yield row('arena, 10,000 variants of 1,000', sweptDuel(1), 1_000, paceOf(gameFile('arena')).fixed);
  },
};

export const workers: Section = {
  name: 'workers',
  title:
    'What a second worker gains on a run of two seconds, against what a second process gains in C, by the clock',
  columns: ['Game', 'Fray', 'C', 'Ratio', 'Aim'],
  async *rows() {
    for (const game of ['arena', 'crawl']) {
      const file = gameFile(game);
      const { fixed, runsPerSecond } = paceOf(file);
      const runs = 2 * runsPerSecond;
      const secondsOn = (count: string): number => run(file, runs, '--workers', count).wall - fixed.wall;
      const gains: [number, number][] = [];
      while (gains.length < triesOf(9))
        gains.push([
          secondsOn('1') / secondsOn('2'),
          (await shareInC(game, runs, 1)) / (await shareInC(game, runs, 2)),
        ]);
      const compared = middleOf(gains, (inFray, inC) => inFray / inC);
      yield [
        game,
        ...compared.pair.map((gain) => gain.toFixed(2)),
        ratioText(compared),
        atLeast(0.85, compared.ratio),
      ];
    }
  },
};

export const startUp: Section = {
  name: 'start-up',
  title: 'Start-up, by the clock',
  columns: ['Command', 'Time', 'Over an empty node', 'Aim'],
  *rows() {
    const empty = best(5, () => node('--eval', '')).wall;
    const row = (label: string, ...args: string[]): string[] => {
      const { wall } = best(5, () => fromCold(() => fray(...args)));
      return [label, seconds(wall), seconds(wall - empty), atMost(0.5, wall - empty, ' s')];
    };
    yield row('fray check', 'check', gameFile('arena'));
    yield row('fray run, 10,000 duels', 'run', gameFile('arena'), '--runs', '10000');
  },
};

/** Variants differ in how long their battles are, so the two are compared in rounds. */
export const sweep: Section = {
  name: 'sweep',
  title: '10,000 variants of 1,000 battles against one variant of as many, in rounds a second',
  columns: ['Workers', 'One variant', 'Sweep', 'Ratio', 'Aim'],
  *rows() {
    yield sweepRow('One', '1', 'cpu');
    yield sweepRow('Two, by the clock', '2', 'wall');
  },
};

function sweepRow(label: string, workers: string, time: 'cpu' | 'wall'): string[] {
  const battles = 10_000_000;
  const [file, sweptFile] = [gameFile('arena'), sweptDuel(1)];
  const { fixed } = paceOf(file);
  const roundsPerSecond = (played: string, runs: number) => (): number => {
    const usage = run(played, runs, '--workers', workers);
    const lengths = column(usage, 'mean_rounds');
    const meanLength = lengths.reduce((sum, length) => sum + length) / lengths.length;
    return (battles * meanLength) / (usage[time] - fixed[time]);
  };
  const compared = inTurn(
    11,
    [roundsPerSecond(file, battles), roundsPerSecond(sweptFile, 1_000)],
    (one, many) => many / one,
  );
  return [label, ...compared.pair.map(perSecond), ratioText(compared), atLeast(0.7, compared.ratio)];
}
