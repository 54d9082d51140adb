import { join } from 'node:path';
import { largeGame, largeStyles } from '../large-game.ts';
import { run, scratch, scratchFile, type Usage } from '../measure.ts';
import { atMost, megabytes, seconds, type Section } from '../section.ts';

/** Whole processes: compiling is most of it. */
export const large: Section = {
  name: 'large',
  title: '10,000 battles with every table, of a game with all its content in play',
  columns: [
    'Style',
    'Size 1',
    'Size 10',
    'Peak memory',
    'Size 10',
    'Start at size 10',
    'Aim for start',
    'Aim for time',
    'Aim for memory',
  ],
  *rows() {
    for (const style of largeStyles) {
      const play = (size: number): Usage =>
        run(scratchFile(`${style}.fray`, largeGame(style, size)), 10_000, '--out', join(scratch, style));
      const start = run(scratchFile(`${style}.fray`, largeGame(style, 10)), 1);
      const [small, tenfold] = [play(1), play(10)];
      yield [
        style,
        seconds(small.cpu),
        seconds(tenfold.cpu),
        megabytes(small.megabytes),
        megabytes(tenfold.megabytes),
        seconds(start.cpu),
        atMost(6, start.cpu, ' s'),
        atMost(15, tenfold.cpu, ' s'),
        atMost(600, tenfold.megabytes, ' MB'),
      ];
    }
  },
};
