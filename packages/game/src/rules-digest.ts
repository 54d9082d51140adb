import { sourceTokens } from '@fray/parser';
import { digestOf } from './digest.ts';
import { programOf, type Game } from './game.ts';
import { recordedName, rulesetAt } from './rulesets.ts';

const DIGITS = 10;

/** Tells whether a game's files have changed, other than in their place, line endings, comments or layout. */
export function rulesDigest(game: Game, except?: string): string {
  const contents = [...programOf(game).sources]
    .filter(([file]) => !file.startsWith('--set') && file !== except)
    .map(([file, text]) => contentOf(game, file, text.replaceAll('\r\n', '\n')));
  return digestOf(JSON.stringify(contents)).slice(0, DIGITS);
}

function contentOf(game: Game, file: string, text: string): string | string[] {
  // A bundled ruleset plays the same battles in every version.
  if (rulesetAt(game, file) !== undefined) return recordedName(game, file);
  if (!file.toLowerCase().endsWith('.fray')) return text;
  return sourceTokens(file, text)
    .tokens.filter(({ role, text }) => role !== 'comment' && text !== ';')
    .map(({ text, startsItem }) => (startsItem ? `\n${text}` : text));
}
