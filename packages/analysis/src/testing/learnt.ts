import type { Program } from '@fray/checker';
import { writePlayers } from '@fray/compiler';
import { buildOf, programOf } from '@fray/engine/testing';
import { required } from '@fray/abi';
import { Training } from '../learning/training.ts';

/** The text of a `.player` file for a game's first scenario and variant. */
export function playerFor(game: string, runs: number): string {
  const program = programOf(game);
  const { name } = required(program.scenarios[0]);
  const build = buildOf(program, { players: 'learning' });
  const training = new Training({
    build,
    variantOf: () => 0,
    seed: 99,
    runs,
    earlier: undefined,
  });
  while (training.fraction < 1) training.playBattle();
  Array.from(training.trySharpness());
  return writePlayers(new Map([[name, training.player({ rules: '' })]]));
}

export function withPlayer(game: string, player: string): Program {
  const program = programOf(game);
  return { ...program, sources: new Map(program.sources).set('game.player', player) };
}
