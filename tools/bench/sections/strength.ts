import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { required } from '@fray/abi';
import { compileScenario } from '@fray/compiler';
import { createSimulator } from '@fray/engine';
import { loadGame, programOf } from '@fray/game';
import { commandFile, homeFolder, nodeHost } from '@fray/node';
import { ALPHA, rateEstimate } from '@fray/stats';
import { scratch } from '../measure.ts';
import type { Section } from '../section.ts';

interface Game {
  name: string;
  file: string;
  /** With `@` for the tactics. */
  lines: string;
  written: string;
  /** How many battles the quick players play, and how many those that think do. */
  battles: [quick: number, thinking: number];
  others?: string[];
}

const SEARCH = 'search(32, from: learned)';
const RANDOM = 'sloppy(default, 100%)';

// prettier-ignore
const GAMES: Game[] = [
  { name: 'tactics', file: 'tactics/tactics.fray', lines: 'send Company using @ on "The Salt Road"', written: 'careful(3)', battles: [400, 100], others: ['search(128, from: learned)'] },
  { name: 'deckbuilder', file: 'deckbuilder/rules.fray', lines: 'send Marit using @ on "The Drowned Stair"', written: 'steady', battles: [2000, 300] },
  { name: 'westeros', file: 'westeros/north.fray', lines: 'crawl Bronn using @ through North', written: 'default', battles: [1000, 200] },
  { name: 'encounter', file: 'encounter/cast.fray', lines: 'battle Company using @ vs Wardens on Ford', written: 'default', battles: [4000, 500] },
  { name: 'campaign', file: 'campaign/cast.fray', lines: 'send Wayfarers using @ on "The Hollow Hill"', written: 'default', battles: [4000, 500] },
  { name: 'cards', file: 'cards/rules.fray', lines: 'battle Player using @ vs Player using trade', written: 'trade', battles: [4000, 500], others: ['lookahead(10)', 'search(30)', 'search(30, from: trade)'] },
  { name: 'quest', file: 'quest/long-road.fray', lines: 'send Wayfarers using @ on "The Long Road"', written: 'default', battles: [10_000, 2000] },
  { name: 'battler', file: 'battler/studies.fray', lines: 'battle Meadow using @ vs Crag using hardest_hit', written: 'hardest_hit', battles: [20_000, 2000], others: ['lookahead(10)', 'search(30)', 'search(30, from: hardest_hit)'] },
  { name: 'squads', file: 'rulesets/squads.fray', lines: 'battle Humans using @ vs Aliens', written: 'focus', battles: [20_000, 2000], others: ['lookahead(10)', 'search(30)', 'search(30, from: focus)'] },
  { name: 'pig', file: 'classics/pig.fray', lines: 'battle Ada using @ vs Ben using hold_at(20)', written: 'hold_at(20)', battles: [40_000, 8000], others: ['search(30, from: hold_at(20))'] },
];

const folder = join(scratch, 'strength');
const fileOf = ({ file }: Game): string => join(folder, file.replace(/\.fray$/, '-strength.fray'));

function write(game: Game, tactics: string): void {
  writeFileSync(
    fileOf(game),
    `use "${game.file.replace(/.*\//, '')}"\nscenario Strength { ${game.lines.replace('@', tactics)} }\n`,
  );
}

/** Each game learns on one core, with nothing but the defaults. Gives the seconds that each took, by the clock. */
async function learnAll(): Promise<Map<Game, number>> {
  const [waiting, times] = [[...GAMES], new Map<Game, number>()];
  const work = async (): Promise<void> => {
    for (let game = waiting.shift(); game; game = waiting.shift()) {
      write(game, 'learned');
      const began = performance.now();
      await promisify(execFile)(process.execPath, [commandFile, 'learn', fileOf(game), '--workers', '1']);
      times.set(game, (performance.now() - began) / 1000);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return times;
}

/** The first fifth of the battles is not timed, since V8 is still compiling. */
function measured(game: Game, tactics: string, battles: number): string[] {
  write(game, tactics);
  const program = programOf(loadGame(nodeHost(), fileOf(game)));
  const simulator = createSimulator(compileScenario(program, required(program.scenarios[0])));
  const [warm, count] = [battles / 5, Math.max(1, battles / 100) | 0];
  let [wins, began] = [0, 0];
  for (let played = 0; played < battles; played += count) {
    if (played === warm) began = performance.now();
    wins += simulator
      .run({ variant: 0, seed: 1, first: played + 1, count })
      .outcomes.filter((outcome) => outcome === 0).length;
  }
  const each = (performance.now() - began) / (battles - warm);
  const { value, low, high } = rateEstimate(wins, battles, ALPHA);
  const percent = (rate: number): string => (100 * rate).toFixed(1);
  return [
    String(battles),
    `${percent(value)}% (${percent(low)} to ${percent(high)})`,
    `${Number(each.toPrecision(2))} ms`,
  ];
}

export const strength: Section = {
  name: 'strength',
  title: 'How well each player plays, and its time for a battle on one thread, by the clock',
  columns: ['Game', 'Player', 'Battles', 'Wins', 'Time', 'Learning'],
  async *rows() {
    cpSync(join(homeFolder, 'scenarios'), folder, { recursive: true });
    const times = await learnAll();
    for (const game of GAMES) {
      const {
        name,
        written,
        battles: [quick, thinking],
        others = [],
      } = game;
      const runs = /"runs":(\d+)/.exec(readFileSync(fileOf(game).replace(/fray$/, 'player'), 'utf8'))?.[1];
      yield [name, 'random play', ...measured(game, RANDOM, quick), ''];
      yield [name, written, ...measured(game, written, quick), ''];
      yield [
        name,
        'learned',
        ...measured(game, 'learned', quick),
        `${runs} battles in ${times.get(game)?.toFixed(0)} s`,
      ];
      for (const player of [SEARCH, ...others]) yield [name, player, ...measured(game, player, thinking), ''];
    }
  },
};
