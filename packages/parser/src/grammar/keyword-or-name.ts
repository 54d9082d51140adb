import { isName, type Kind, type Token } from '../lexer/tokens.ts';
import { demote, peek } from './cursor.ts';
import { endsItem } from './lists.ts';
import { isInfix } from './precedence.ts';

/** Keywords wherever a value may stand. A stat or row of such a name is written in quotes there. */
export const valueKeywords: ReadonlySet<Kind> = new Set(['true', 'false', 'none', 'self', 'super', 'not']);

const followsName: ReadonlySet<Kind> = new Set(['=', '+=', '-=', '*=', '/=', '.', '?.']);
const opensBlock: ReadonlySet<Kind> = new Set(['match', 'repeat', 'while']);

/** These are never calls, however tightly the bracket follows. */
const takesValue: ReadonlySet<Kind> = new Set([
  ...(['if', 'return', 'assert', 'perform', 'require', 'value', 'ease', 'lasts', 'takes'] as const),
  ...(['runs', 'precision', 'max_rounds', 'tolerance', 'expect', 'aim'] as const),
]);

/**
 * Decides whether the word that starts a line is a keyword, from what follows it: `record = 3`,
 * `team.gold += 1` and `play(card)` all start with a user's name.
 */
export function settleFirstWord(): void {
  if (!startsWithKeyword()) demote();
}

function startsWithKeyword(): boolean {
  const [word, next] = [peek(), peek(2)];
  if (valueKeywords.has(word.kind)) return true;
  if (followsName.has(next.kind)) return false;
  if (next.kind === '[' && next.start === word.end && followsName.has(afterBracket().kind)) return false;
  if (next.kind === '(' && opensBlock.has(word.kind)) return !endsItem(afterBracket());
  if (next.kind === '(' && next.start === word.end) return takesValue.has(word.kind);
  switch (word.kind) {
    case 'break':
    case 'continue':
    case 'restart':
    case 'together':
    case 'randomly':
      return next.kind !== '(' && next.kind !== '[';
    case 'with':
      return next.image === 'dice';

    case 'secret':
    case 'private':
    case 'active':
    case 'show':
    case 'follow':
      return isName(next) && !isInfix(next);
    case 'battle':
    case 'crawl':
      return (
        isName(next) ||
        endsItem(next) ||
        next.kind === 'a dice roll' ||
        (next.kind === '[' && next.start > word.end)
      );
    case 'let':
    case 'var':
    case 'record':
    case 'team':
      return isName(next) || next.kind === 'a dice roll' || endsItem(next);
    default:
      return true;
  }
}

/** The token after the bracket that the second token opens. */
function afterBracket(): Token {
  const { partner } = peek(2);
  let distance = 2;
  while (partner && peek(distance) !== partner && peek(distance).kind !== 'file end') distance += 1;
  return peek(distance + 1);
}
