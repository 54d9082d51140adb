import type { LearnedPlayer } from '@fray/abi';
import { placeOfLearned, type Scenario } from '@fray/checker';
import { CompileError, readPlayers } from '@fray/compiler';
import type { Diagnostic } from '@fray/parser';
import { contentsOf, programOf, type Game } from './game.ts';
import { playDigest } from './rules-digest.ts';

/** Why a learned player may be weaker than it could be. `cause` completes "this player …". */
export interface Doubt {
  cause: string;
  hint: string;
}

export function doubtAbout(player: LearnedPlayer, game: Game, { name }: Scenario): Doubt | undefined {
  const { stoppedAt, settings = [] } = player;
  if (stoppedAt !== undefined) {
    return {
      cause: `was interrupted at ${Math.floor(100 * stoppedAt)}% of its learning`,
      hint: '`fray learn`, without `--fresh`, goes on from there.',
    };
  }
  if (player.rules !== playDigest(game, name)) {
    return {
      cause: 'was learnt before the rules last changed',
      hint: 'It keeps the weights that still have a name, and knows nothing of what is new. `fray learn` brings it up to date.',
    };
  }
  const lacking = settings.filter((setting) => !contentsOf(game).overrides.includes(setting));
  if (lacking.length === 0) return undefined;
  return {
    cause: `was learnt with ${lacking.map((setting) => `--set ${setting}`).join(' ')}`,
    hint: 'Give the same here, or learn again without.',
  };
}

/** A file that cannot be read is refused when it is used. */
export function playerWarnings(game: Game): Diagnostic[] {
  const program = programOf(game);
  const { playerFile, scenarios, sources } = program;
  if (playerFile === undefined || !sources.has(playerFile)) return [];
  let players: Map<string, LearnedPlayer>;
  try {
    players = readPlayers(program);
  } catch (error) {
    if (error instanceof CompileError) return [];
    throw error;
  }
  return scenarios.flatMap((scenario): Diagnostic[] => {
    const [player, span] = [players.get(scenario.name), placeOfLearned(scenario.contest)];
    const doubt = player && span && doubtAbout(player, game, scenario);
    return doubt
      ? [{ severity: 'warning', message: `this player ${doubt.cause}`, span, hint: doubt.hint }]
      : [];
  });
}
