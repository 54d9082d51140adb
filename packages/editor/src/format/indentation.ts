import type { SourceToken } from '@fray/parser';
import type { Line } from './lines.ts';
import { isSymbol } from './spacing.ts';

/** An open bracket, or the file itself. */
interface Scope {
  isBlock: boolean;
  /** The level of its closer. What is inside stands one further in. */
  level: number;
  /** The first token of the statement or declaration being read in it. */
  item?: SourceToken;
  /** That statement has a `match` or `what_if` value, whose braces hang from their own line. */
  hasValueBlock: boolean;
}

/** Their heading may run over lines, which must not line up with the block below. */
const headings = new Set(['action', 'if', 'while', 'for']);

/** How many levels in each line starts. */
export function indentLevels(lines: Line[]): number[] {
  const outer: Scope[] = [];
  let scope: Scope = { isBlock: true, level: -1, hasValueBlock: false };
  const nextCode = followingCode(lines);

  return lines.map(({ tokens }, at) => {
    const first = nextCode[at];
    const isComment = tokens[0]?.role === 'comment';
    const level = !first || (isComment && isCloser(first)) ? scope.level + 1 : levelOf(first, scope);
    for (const token of tokens) {
      if (token.startsItem) Object.assign(scope, { item: token, hasValueBlock: false });
      else if (token.role === 'keyword' && /^(?:match|what_if)$/.test(token.text)) scope.hasValueBlock = true;

      if (isCloser(token)) scope = outer.pop() ?? scope;
      else if (isSymbol(token, '{', '(', '[')) {
        const isBlock = token.text === '{';
        const hangsFromItem = isBlock && scope.isBlock && !scope.hasValueBlock;
        if (isBlock) scope.hasValueBlock = false;
        outer.push(scope);
        scope = { isBlock, level: hangsFromItem ? scope.level + 1 : level, hasValueBlock: false };
      }
    }
    return level;
  });
}

function levelOf(first: SourceToken, { isBlock, level, item }: Scope): number {
  if (isCloser(first)) return level;
  if (first.startsItem || !isBlock || isSymbol(first, '{', ';')) return level + 1;
  const heading = item?.role === 'keyword' ? item.text : '';
  if (heading === 'if' && /^(?:then|else)$/.test(first.text)) return level + 1;
  return level + (headings.has(heading) ? 3 : 2);
}

function isCloser(token: SourceToken): boolean {
  return isSymbol(token, '}', ')', ']');
}

/** A comment is indented like the code it stands above. */
function followingCode(lines: Line[]): (SourceToken | undefined)[] {
  let next: SourceToken | undefined;
  return lines
    .toReversed()
    .map(({ tokens: [first] }) => (next = first?.role === 'comment' ? next : first))
    .reverse();
}
