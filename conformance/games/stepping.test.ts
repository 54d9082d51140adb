import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { programOf } from '@fray/game';
import { scenariosFolder } from '@fray/node';
import { load, run, start } from '@fray/node/library';

const RUNS = 2;

/** Each game's first study stands for it, or with FRAY_EVERY_STUDY set, every one is played. */
const studies = readdirSync(scenariosFolder)
  .filter((name) => name !== 'gallery.json')
  .flatMap((name) => {
    const files = readdirSync(join(scenariosFolder, name)).filter((file) => file.endsWith('.baseline'));
    const all = files.flatMap((file) => {
      const game = load(join(scenariosFolder, name, file.replace('.baseline', '.fray')));
      return programOf(game).scenarios.map((scenario) => [name, scenario.name, game]);
    });
    return process.env.FRAY_EVERY_STUDY ? all : all.slice(0, 1);
  });

test.each(studies)(
  '%s, "%s": stepping through `start` plays the battles of the run',
  async (_, scenario, game) => {
    const { battles } = await run(game, { scenario, runs: RUNS, workers: 1, tables: ['battles'] });
    for (const row of battles.slice(0, RUNS)) {
      const match = start(game, { scenario, variant: 1, battle: row.battle });
      while (!match.result) {
        const [copy, choice] = [match.copy(), match.policyChoice];
        expect(JSON.stringify(copy.choose(choice))).toBe(JSON.stringify(match.choose(choice)));
        expect(copy.policyChoice).toBe(match.policyChoice);
      }
      const { outcome, winner = '', rounds, measures } = match.result;
      const sampled = [...row.measures].filter(([, sample]) => sample !== undefined);
      expect([outcome, winner, rounds, [...measures]]).toEqual([
        row.outcome,
        row.winner,
        row.rounds,
        sampled,
      ]);
    }
  },
);
