import { join, relative } from 'node:path';
import { load } from '@fray/api';
import { expandPaths, rulesetNames } from '@fray/api/files';
import { programOf } from '@fray/api/game';
import { bundledGames } from '@fray/api/starter';
import { scenariosFolder } from '@fray/home';
import { first, paceOf, run } from '../measure.ts';
import { megabytes, perSecond, seconds, type Section } from '../section.ts';
import { busyTavern } from '../workloads.ts';

export const training: Section = {
  name: 'training',
  title: 'Training on 100 missions, 1,000 times',
  columns: ['Time', 'Success rate', 'Peak memory'],
  *rows() {
    const usage = run(busyTavern(100), 1_000);
    yield [seconds(usage.cpu), String(first(usage, 'win_rate')), megabytes(usage.megabytes)];
  },
};

export const largerGames: Section = {
  name: 'larger-games',
  title: 'The larger games on one worker',
  columns: ['File', 'Scenario', 'Battles a second', 'Rounds a battle', 'Start-up', 'Peak memory'],
  *rows() {
    for (const name of bundledGames().filter((game) => !rulesetNames().includes(game))) {
      const { file, scenario } = firstPlainScenario(name);
      const { fixed, runsPerSecond: runs } = paceOf(file, '--scenario', scenario);
      const usage = run(file, runs, '--scenario', scenario);
      yield [
        relative(scenariosFolder, file),
        scenario,
        perSecond(runs / (usage.cpu - fixed.cpu)),
        first(usage, 'mean_rounds').toFixed(1),
        seconds(fixed.wall),
        megabytes(usage.megabytes),
      ];
    }
  },
};

function firstPlainScenario(game: string): { file: string; scenario: string } {
  for (const file of expandPaths([join(scenariosFolder, game)])) {
    const { scenarios } = programOf(load(file));
    const plain = scenarios.find(({ sweeps, contest }) => sweeps.length === 0 && contest.kind !== 'league');
    if (plain) return { file, scenario: plain.name };
  }
  throw new Error(`${game} has no scenario of a single variant.`);
}
