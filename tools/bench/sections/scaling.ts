import { paceOf, run, type Usage } from '../measure.ts';
import { atMost, gameFile, megabytes, seconds, type Section } from '../section.ts';
import { crowdedLevel, longRange, longSource, sweptDuel } from '../workloads.ts';

/** Whole processes, start-up included. */
export const scaling: Section = {
  name: 'scaling',
  title: 'Ten times the work',
  columns: [
    'Work',
    'Time',
    'Ten times',
    'Ratio',
    'Peak memory',
    'Ten times',
    'Aim for time',
    'Aim for memory',
  ],
  *rows() {
    const squads = gameFile('squads');
    const battles = Number((paceOf(squads).runsPerSecond / 2).toPrecision(1));
    yield tenfold(`${battles.toLocaleString('en-US')} squads battles`, noMore, (times) =>
      run(squads, times * battles),
    );
    yield tenfold('10,000 variants of 100 duels', noMore, (times) => run(sweptDuel(times), 100));
    yield tenfold('One range of 100,000 values, 10 duels each, two workers', noMore, (times) =>
      run(longRange(100_000 * times), 10, '--workers', '2'),
    );
    yield tenfold('1,000 source lines', modest, (times) => run(longSource(1_000 * times), 1_000));
    yield tenfold('50 monsters on 200 × 200 tiles, hero walled in', modest, (times) =>
      run(crowdedLevel(50 * times, 'walled in'), 500),
    );
    yield tenfold('The same, hero roaming', modest, (times) => run(crowdedLevel(50 * times, 'roaming'), 20));
  },
};

/** The most megabytes allowed, given those of a tenth of the work. */
type MemoryAim = (before: number) => number;

/** A peak moves by about a tenth with when the collector happens to run. */
const noMore: MemoryAim = (before) => Math.round(1.1 * before);
const modest: MemoryAim = () => 500;

function tenfold(work: string, aim: MemoryAim, attempt: (times: number) => Usage): string[] {
  const [small, large] = [attempt(1), attempt(10)];
  const ratio = large.cpu / small.cpu;
  return [
    work,
    seconds(small.cpu),
    seconds(large.cpu),
    ratio.toFixed(1),
    megabytes(small.megabytes),
    megabytes(large.megabytes),
    atMost(10, ratio),
    atMost(aim(small.megabytes), large.megabytes, ' MB'),
  ];
}
