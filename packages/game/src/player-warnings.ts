import type { LearnedPlayer } from '@fray/abi';
import { placeOfLearned } from '@fray/checker';
import { CompileError, readPlayers } from '@fray/compiler';
import type { Diagnostic } from '@fray/parser';
import { programOf, type Game } from './game.ts';
import { rulesDigest } from './rules-digest.ts';

/** For each learned player that is unfinished, or older than the rules. A file that cannot be read is refused when it is used. */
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
  const rules = rulesDigest(game, playerFile);
  return scenarios.flatMap(({ name, contest }): Diagnostic[] => {
    const [player, span] = [players.get(name), placeOfLearned(contest)];
    if (!player || !span) return [];
    const warning = (message: string, hint: string): Diagnostic[] => [
      { severity: 'warning', message, span, hint },
    ];
    if (player.stoppedAt !== undefined)
      return warning(
        `this player's learning was interrupted at ${Math.floor(100 * player.stoppedAt)}%`,
        '`fray learn` goes on from there.',
      );
    if (player.rules === rules) return [];
    return warning(
      'this player was learnt before the files last changed',
      'It keeps the weights that still have a name, and knows nothing of what is new. `fray learn` brings it up to date.',
    );
  });
}
