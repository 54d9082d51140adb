import type { Scenario } from '@fray/checker';
import { contentsOf, type Game } from '../game/index.ts';

export interface BattlePlace {
  /** From 0. Left out when the scenario has only one. */
  readonly variant?: number;
  readonly battle: number;
  /** Left out when it is the scenario's own. */
  readonly seed?: number;
}

/** The command that shows one battle, ready to paste into a shell. */
export function replayCommand(game: Game, scenario: Scenario, place: BattlePlace): string {
  const { variant, battle, seed = scenario.seed } = place;
  const file = game.file.startsWith('-') ? `./${game.file}` : game.file;
  const words = ['fray', 'replay', file];
  if (game.scenarios.length > 1) words.push('--scenario', scenario.name);
  if (variant !== undefined) words.push('--variant', String(variant + 1));
  words.push('--battle', String(battle));
  if (seed !== scenario.seed) words.push('--seed', String(seed));
  for (const override of contentsOf(game).overrides) words.push('--set', override);
  return words.map(shellWord).join(' ');
}

/** Double quotes work in every shell, so they are used wherever nothing inside them would be expanded. */
export function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_./=:+-]+$/u.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
