import { items, jobs, statuses } from './random-game/attachments.ts';
import { campaignDefinitions } from './random-game/campaigns.ts';
import { classes } from './random-game/classes.ts';
import { planGame, type KNOBS } from './random-game/game.ts';
import { lines } from './random-game/layout.ts';
import { lineups } from './random-game/lineups.ts';
import { listDefinitions } from './random-game/lists.ts';
import { pieceDefinitions } from './random-game/pieces.ts';
import { levels, missions } from './random-game/places.ts';
import { definitions, rules } from './random-game/rules.ts';
import { scenario } from './random-game/scenario.ts';
import { rage } from './random-game/stacks.ts';

export interface GameOptions {
  /** Other numbers to write into the file. The rest of the game stays as it is. */
  edits?: Partial<typeof KNOBS>;
  /** The scenario's `sweep` line, or '' for none. */
  sweep?: string;
  /** Only the core of the language: no lists that change, pieces, terrain, campaigns and the like. */
  core?: boolean;
}

/** Writes a well-typed game with one scenario. Between them, the seeds use all of the language. */
export function randomGame(seed: number, { edits = {}, sweep, core = false }: GameOptions = {}): string {
  const game = planGame(seed, edits, core);
  const { has } = game;
  return `${lines(
    definitions(game),
    has.lists && listDefinitions(),
    has.pieces && pieceDefinitions(game),
    classes(game),
    has.statuses && statuses(game),
    has.intensity && rage(game),
    has.items && items(game),
    has.jobs && jobs(game),
    lineups(game),
    rules(game),
    has.levels && levels(game),
    has.missions && missions(game),
    has.campaigns && campaignDefinitions(game),
    scenario(game, sweep),
  )}\n`;
}
