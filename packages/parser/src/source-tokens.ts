import type { Diagnostic } from './diagnostics/diagnostic.ts';
import { valueKeywords } from './grammar/keyword-or-name.ts';
import { isKeyword, type Token } from './lexer/tokens.ts';
import { parseWithTokens } from './parse.ts';

/** A token as the grammar understood it: `level` is a keyword in one place and a name in another. */
export interface SourceToken {
  role: 'keyword' | 'name' | 'literal' | 'symbol' | 'comment';
  /** As written. The text of a `say`, holes and all, is one literal, and so is a map. */
  text: string;
  start: number;
  end: number;
  /** The first of a declaration, member or statement. */
  startsItem: boolean;
}

/** All of a file but its white space, in order. Roles are only sure where there are no diagnostics. */
export function sourceTokens(
  file: string,
  text: string,
): { tokens: SourceToken[]; diagnostics: Diagnostic[] } {
  const itemStarts = new Set<Token>();
  const parsed = parseWithTokens(file, text, { item: (first) => itemStarts.add(first) });
  const tokens = parsed.comments.map(({ text: written, span }): SourceToken => ({
    role: 'comment',
    text: written,
    start: span.start,
    end: span.end,
    startsItem: false,
  }));
  let covered = 0;
  for (const token of parsed.tokens) {
    if (token.kind === 'line break' || token.start < covered) continue;
    const { start } = token;
    const end = token.kind === 'say start' ? (token.partner?.end ?? token.end) : token.end;
    tokens.push({
      role: roleOf(token),
      text: text.slice(start, end),
      start,
      end,
      startsItem: itemStarts.has(token),
    });
    covered = end;
  }
  return { tokens: tokens.sort((a, b) => a.start - b.start), diagnostics: parsed.diagnostics };
}

function roleOf({ kind }: Token): SourceToken['role'] {
  if (kind === 'a word' || kind === 'a quote') return 'name';
  if (isKeyword(kind)) return valueKeywords.has(kind) && kind !== 'not' ? 'literal' : 'keyword';
  return /^(?:a number|a dice roll|a map|say start)$/.test(kind) ? 'literal' : 'symbol';
}

/** The keywords that could start a line or clause in place of the word that touches `offset`. */
export function keywordsAt(text: string, offset: number): string[] {
  const found = new Set<string>();
  parseWithTokens('', text, {
    choice: ({ start, end }, keywords) => {
      if (start <= offset && offset <= end) keywords.forEach((keyword) => found.add(keyword));
    },
  });
  return [...found];
}
