import type { Kind, Token } from './tokens.ts';

const openers = new Map<Kind, Kind>([
  [')', '('],
  [']', '['],
  ['}', '{'],
  ['hole end', 'hole start'],
]);
const openerKinds = new Set(openers.values());

/** Gives each opening bracket its partner. A `(` or `[` still open when its block ends has none. */
export function pairBrackets(tokens: Token[]): void {
  const open: Token[] = [];
  for (const token of tokens) {
    if (openerKinds.has(token.kind)) open.push(token);
    const wanted = openers.get(token.kind);
    if (!wanted) continue;
    if (wanted === '{' || wanted === 'hole start') {
      while (open.at(-1)?.kind === '(' || open.at(-1)?.kind === '[') open.pop();
    }
    const opener = open.at(-1);
    if (opener?.kind !== wanted) continue;
    opener.partner = token;
    open.pop();
  }
}

/**
 * Keeps only the line breaks that may end a statement. Those after an operator are left to the
 * grammar, since `mod` or `in` may be a name.
 */
export function joinLines(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  const open: Token[] = [];
  tokens.forEach((token, at) => {
    const inner = open.at(-1);
    if (token.kind === 'line break') {
      const inBrackets = inner?.kind === '(' || inner?.kind === '[';
      if (inBrackets || tokens[at + 1]?.kind === 'line break' || continuesLine(tokens, at + 1)) return;
    }
    if (token === inner?.partner) open.pop();
    else if (token.partner) open.push(token);
    joined.push(token);
  });
  return joined;
}

const followsName = /^(?:[-+*/]?=|=>|[.,;:}])$/;

function continuesLine(tokens: Token[], first: number): boolean {
  const second = tokens[first + 1]?.kind ?? 'line break';
  switch (tokens[first]?.kind) {
    case '.':
    case '?.':
    case '??':
    case '{':
      return true;
    case 'else':
      return !followsName.test(second);
    case 'and':
    case 'or':
    case 'then':
      return !followsName.test(second) && second !== 'line break';
    default:
      return false;
  }
}
