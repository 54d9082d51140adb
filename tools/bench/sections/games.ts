import { join, relative } from 'node:path';
import { programOf } from '@fray/game';
import { bundledGames, expandPaths, rulesetNames, scenariosFolder } from '@fray/node';
import { load } from '@fray/node/library';
import { best, column, first, fromCold, inTurn, paceOf, run, type Usage } from '../measure.ts';
import { atMost, megabytes, perSecond, seconds, type Section } from '../section.ts';
import { busyTavern, marchingHorde } from '../workloads.ts';

export const training: Section = {
  name: 'training',
  title: 'Training on 100 missions, 1,000 times',
  columns: ['Time', 'Success rate', 'Peak memory'],
  *rows() {
    const usage = run(busyTavern(100), 1_000);
    yield [seconds(usage.cpu), String(first(usage, 'win_rate')), megabytes(usage.megabytes)];
  },
};

export const routes: Section = {
  name: 'routes',
  title: '1,999 units that `route` to one foe on 500 × 500 tiles',
  columns: ['Level', 'The first round, with start-up', 'Each of the next ten', 'Peak memory', 'Aim'],
  *rows() {
    for (const walls of [0, 0.2]) {
      const play = (rounds: number): Usage => fromCold(() => run(marchingHorde(walls, rounds), 1));
      const {
        pair: [one, eleven],
        ratio: each,
        lowest,
        highest,
      } = inTurn(5, [() => play(1), () => play(11)], (a, b) => (b.cpu - a.cpu) / 10);
      yield [
        `${100 * walls}% walls`,
        seconds(one.cpu),
        `${seconds(each)} (${lowest.toFixed(2)} to ${highest.toFixed(2)})`,
        megabytes(eleven.megabytes),
        atMost(1, each, ' s'),
      ];
    }
  },
};

export const largerGames: Section = {
  name: 'larger-games',
  title: 'The larger games on one worker',
  columns: ['File', 'Scenario', 'Battles a second', 'Rounds a battle', 'Start-up', 'Peak memory'],
  *rows() {
    for (const name of bundledGames().filter((game) => !rulesetNames().includes(game))) {
      const { file, scenario, variants } = firstScenario(join(scenariosFolder, name));
      const { fixed, runsPerSecond } = paceOf(file, '--scenario', scenario);
      const runs = 3 * runsPerSecond;
      const usage = best(2, () => run(file, runs, '--scenario', scenario));
      const lengths = column(usage, 'mean_rounds');
      yield [
        relative(scenariosFolder, file),
        scenario,
        perSecond((variants * runs) / (usage.cpu - fixed.cpu)),
        (lengths.reduce((sum, length) => sum + length) / lengths.length).toFixed(1),
        seconds(best(4, () => fromCold(() => run(file, 1, '--scenario', scenario))).wall),
        megabytes(usage.megabytes),
      ];
    }
  },
};

export interface Study {
  file: string;
  scenario: string;
  variants: number;
}

/** Each game's first study is its typical one, unless it compares tactics, some of which look ahead. */
export function firstScenario(game: string): Study {
  for (const file of expandPaths([game])) {
    const { scenarios } = programOf(load(file));
    const plain = scenarios.find(
      ({ sweeps, contest }) => contest.kind !== 'league' && sweeps.every(({ kind }) => kind !== 'tactics'),
    );
    const variants = plain?.sweeps.reduce((count, { values }) => count * values.length, 1) ?? 1;
    if (plain) return { file, scenario: plain.name, variants };
  }
  throw new Error(`${game} has no scenario.`);
}
