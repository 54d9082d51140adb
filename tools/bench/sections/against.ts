import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { programOf } from '@fray/game';
import { expandPaths } from '@fray/node';
import { load } from '@fray/node/library';
import type { Sources } from '@fray/parser';
import {
  best,
  column,
  emptyCache,
  inTurn,
  node,
  paceOf,
  runArguments,
  run,
  scratch,
  type Usage,
} from '../measure.ts';
import { options } from '../options.ts';
import { builtCommit } from '../other-commit.ts';
import { perSecond, ratioText, seconds, type Section } from '../section.ts';
import { firstScenario, type Study } from './games.ts';

const USUAL_GAMES = options.quick
  ? ['cards', 'campaign']
  : ['cards', 'encounter', 'campaign', 'battler', 'autobattler'];

/** Bundled games are taken from the other commit, since this one can run its files and it may not run ours. */
function studiesOf(other: string): (Study & { name: string })[] {
  return (options.game.length > 0 ? options.game : USUAL_GAMES).map((game) => {
    const path = /[./\\]/.test(game)
      ? resolve(process.env.INIT_CWD ?? '', game)
      : join(other, 'scenarios', game);
    return { name: basename(path), ...firstScenario(path) };
  });
}

function runIn(other: string, file: string, runs: number, ...args: string[]): Usage {
  return node(join(other, 'dist', 'fray.js'), ...runArguments(file, runs), ...args);
}

function speed(revision: string): Section {
  return {
    name: 'speed',
    title: `One worker against ${revision}, in battles a second`,
    columns: ['Game', 'This', 'That', 'Ratio', 'Same results'],
    *rows() {
      const other = builtCommit(revision);
      const ratios: number[] = [];
      for (const { name, file, scenario, variants } of studiesOf(other)) {
        const args = ['--scenario', scenario];
        const { fixed, runsPerSecond } = paceOf(file, ...args);
        const theirFixed = best(4, () => runIn(other, file, 1, ...args));
        const runs = (options.quick ? 1 : 3) * runsPerSecond;
        const timed = (usage: Usage, { cpu }: Usage): { rate: number; results: string } => ({
          rate: (variants * runs) / (usage.cpu - cpu),
          results: String(['win_rate', 'mean_rounds'].map((heading) => column(usage, heading))),
        });
        const compared = inTurn(
          5,
          [
            () => timed(run(file, runs, ...args), fixed),
            () => timed(runIn(other, file, runs, ...args), theirFixed),
          ],
          (ours, theirs) => ours.rate / theirs.rate,
        );
        const [ours, theirs] = compared.pair;
        ratios.push(compared.ratio);
        yield [
          name,
          perSecond(ours.rate),
          perSecond(theirs.rate),
          ratioText(compared),
          ours.results === theirs.results ? 'yes' : 'NO',
        ];
      }
      const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
      yield ['geometric mean', '', '', mean.toFixed(2), ''];
    },
  };
}

/** Adds one to the first whole number that a file of the folder gives a name, among the files that the game reads. */
function changeNumber(folder: string, sources: Sources): void {
  const setting = /(?<=^ *(?:param |stat |life )?\w+ = )\d+$/m;
  const file = expandPaths([folder]).find(
    (each) => sources.has(each) && setting.test(readFileSync(each, 'utf8')),
  );
  if (!file) throw new Error(`No file in ${folder} has a number to change.`);
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace(setting, (number) => String(Number(number) + 1)),
  );
}

function firstBattle(revision: string): Section {
  return {
    name: 'first-battle',
    title: `A run of one battle against ${revision}, by the clock and over an empty node`,
    columns: ['Game', 'This, from cold', 'That', 'From cold', 'Nothing changed', 'A number changed'],
    *rows() {
      const other = builtCommit(revision);
      for (const { name, file: original, scenario } of studiesOf(other)) {
        const folder = join(scratch, 'edited', name);
        cpSync(dirname(original), folder, { recursive: true });
        const [file, args] = [join(folder, basename(original)), ['--scenario', scenario]];
        const empty = best(5, () => node('--eval', '')).wall;
        const compare = (prepare: () => void): ReturnType<typeof inTurn<number>> =>
          inTurn(
            7,
            [
              () => (prepare(), run(file, 1, ...args).wall - empty),
              () => runIn(other, file, 1, ...args).wall - empty,
            ],
            (ours, theirs) => ours / theirs,
          );
        const cold = compare(emptyCache);
        // Only a run that is long enough leaves optimised code in the cache.
        paceOf(file, ...args);
        const { sources } = programOf(load(file));
        const later = [compare(() => {}), compare(() => changeNumber(folder, sources))];
        yield [name, ...cold.pair.map(seconds), ...[cold, ...later].map(ratioText)];
      }
    },
  };
}

export function sectionsAgainst(revision: string): Section[] {
  return [speed(revision), firstBattle(revision)];
}
