import type { Scenario } from '@fray/checker';
import { contentsOf, hostOf, type Game } from './game.ts';
import { escapeWord, isQuotable, shellWord } from './shell-words.ts';

export interface BattlePlace {
  /** From 0. Left out when the scenario has only one. */
  readonly variant?: number;
  readonly battle: number;
  /** Left out when it is the scenario's own. */
  readonly seed?: number;
}

/** The command that shows one battle, ready to paste into any shell, since reports travel between machines. */
export function replayCommand(game: Game, scenario: Scenario, place: BattlePlace): string {
  const { variant, battle, seed = scenario.seed } = place;
  const host = hostOf(game);
  const path = game.file.startsWith('-') ? `./${game.file}` : game.file;
  const file = host.isWindows ? path.replaceAll('\\', '/') : path;
  const words = ['fray', 'replay', file];
  if (game.scenarios.length > 1) words.push('--scenario', scenario.name);
  if (variant !== undefined) words.push('--variant', String(variant + 1));
  words.push('--battle', String(battle));
  if (seed !== scenario.seed) words.push('--seed', String(seed));
  for (const override of contentsOf(game).overrides) words.push('--set', override);
  const quotable = words.every(isQuotable) ? words : [...words.map(escapeWord), '--escaped'];
  return quotable.map((word) => shellWord(host, word)).join(' ');
}
