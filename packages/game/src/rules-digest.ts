import { parse, sourceTokens, type Declaration, type ScenarioLine, type Span } from '@fray/parser';
import { digestOf } from './digest.ts';
import { programOf, type Game } from './game.ts';
import { recordedName, rulesetAt } from './rulesets.ts';

const DIGITS = 10;
/** The lines of a scenario that change none of its battles. */
const ONLY_ASKING = ['runs', 'precision', 'seed', 'measure', 'expect', 'track', 'tolerance', 'tune', 'aim'];

type Omitted = (file: string, text: string) => Span[];

/** Tells whether a game's files have changed, other than in their place, line endings, comments or layout. */
export function rulesDigest(game: Game): string {
  return digestWithout(game, undefined, () => []);
}

/** Where a line may say how a side plays. */
function tacticsOn(line: ScenarioLine): Span[] {
  if (line.kind === 'sweep') return [line.span];
  if (line.kind === 'goal') return [];
  const sides = 'sides' in line ? line.sides : 'side' in line ? [line.side] : 'policy' in line ? [line] : [];
  return sides.flatMap(({ policy }) => policy?.span ?? []);
}

/** The same for what one scenario's learner has to know: not tests, other scenarios, what is asked, or how it is used. */
export function playDigest(game: Game, scenario: string): string {
  const { file: own, playerFile } = programOf(game);
  const asides = (file: string, text: string, declaration: Declaration): Span[] => {
    if (declaration.kind !== 'scenario') return declaration.kind === 'test' ? [declaration.span] : [];
    const { name, lines, span } = declaration;
    if (file !== own || name.text !== scenario) return [span];
    const ownPlay = lines
      .flatMap(tacticsOn)
      .filter(({ start, end }) => /\blearned\b/.test(text.slice(start, end)));
    return [
      name.span,
      ...lines.flatMap((line) => (ONLY_ASKING.includes(line.kind) ? line.span : [])),
      ...ownPlay,
    ];
  };
  return digestWithout(game, playerFile, (file, text) =>
    parse(file, text).tree.declarations.flatMap((declaration) => asides(file, text, declaration)),
  );
}

function digestWithout(game: Game, except: string | undefined, omitted: Omitted): string {
  const contents = [...programOf(game).sources]
    .filter(([file]) => !file.startsWith('--set') && file !== except)
    .map(([file, text]) => contentOf(game, file, text.replaceAll('\r\n', '\n'), omitted));
  return digestOf(JSON.stringify(contents)).slice(0, DIGITS);
}

function contentOf(game: Game, file: string, text: string, omitted: Omitted): string | string[] {
  // A bundled ruleset plays the same battles in every version.
  if (rulesetAt(game, file) !== undefined) return recordedName(game, file);
  if (!file.toLowerCase().endsWith('.fray')) return text;
  const isOmitted = new Uint8Array(text.length);
  for (const { start, end } of omitted(file, text)) isOmitted.fill(1, start, end);
  return sourceTokens(file, text)
    .tokens.filter(({ role, text, start }) => role !== 'comment' && text !== ';' && !isOmitted[start])
    .map(({ text, startsItem }) => (startsItem ? `\n${text}` : text));
}
