import type { Reporter } from '../diagnostics/reporter.ts';
import { Token } from './tokens.ts';

interface OpenBrace {
  token: Token;
  /** How far the lines around the block, and those in it, are indented. */
  outerIndent: number;
  innerIndent?: number;
  isEmpty: boolean;
}

/**
 * Makes the braces balance, so that one slip costs one error. Counting alone would blame the end of
 * the file; indentation tells which brace is really missing or extra. A missing one is reported and
 * put in, and an extra one becomes a `stray }`.
 */
export function balanceBraces(tokens: Token[], reporter: Reporter): Token[] {
  let { missing, extra } = countUnbalanced(tokens);
  if (missing === 0 && extra === 0) return tokens;

  const balanced: Token[] = [];
  const open: OpenBrace[] = [];
  const closeMissing = (before?: Token): void => {
    const brace = open.pop();
    const lineBreaks: Token[] = [];
    while (balanced.at(-1)?.kind === 'line break') lineBreaks.push(...balanced.splice(-1));
    const last = balanced.at(-1);
    if (!brace || !last) return;
    missing -= 1;
    balanced.push(new Token('}', '', last.end), ...lineBreaks.slice(-1));
    if (last.faulty) return;
    const related = before && [
      { span: reporter.span(before.start, before.end), label: 'its `}` probably belongs before this line' },
    ];
    reporter.error(brace.token, { message: 'this `{` is never closed', related });
  };

  tokens.forEach((token, at) => {
    const previous = tokens[at - 1];
    if (previous?.kind === 'line break' && token.kind !== 'line break') {
      const indent = token.start - previous.end;
      while (missing > 0 && hasEnded(open.at(-1), token, indent)) closeMissing(token);
      const inner = open.at(-1);
      if (inner && token.kind !== '}') inner.innerIndent ??= indent;
      if (extra > 0 && token.kind === '}' && isIndentedAsContent(inner, indent)) token.kind = 'stray }';
    }

    const inner = open.at(-1);
    if (token.kind === '}' && !open.pop()) token.kind = 'stray }';
    if (token.kind === 'stray }') extra -= 1;
    if (inner && token.kind !== 'line break') inner.isEmpty = false;
    if (token.kind === '{') {
      open.push({ token, outerIndent: inner?.innerIndent ?? inner?.outerIndent ?? 0, isEmpty: true });
    }
    balanced.push(token);
  });
  while (open.length > 0) closeMissing();
  return balanced;
}

function countUnbalanced(tokens: Token[]): { missing: number; extra: number } {
  let missing = 0;
  let extra = 0;
  for (const { kind } of tokens) {
    if (kind === '{') missing += 1;
    else if (kind === '}' && missing > 0) missing -= 1;
    else if (kind === '}') extra += 1;
  }
  return { missing, extra };
}

const startsDeclaration = /^(?:class|unit|roster|scenario|test|rules|status|item|param|use|enum)$/;

function hasEnded(brace: OpenBrace | undefined, first: Token, indent: number): boolean {
  if (!brace || indent > brace.outerIndent) return false;
  if (indent < brace.outerIndent) return true;
  if (first.kind === '}') return false;
  const showsItsLayout = brace.innerIndent === undefined ? !brace.isEmpty : brace.innerIndent > indent;
  return showsItsLayout || startsDeclaration.test(first.kind);
}

function isIndentedAsContent(brace: OpenBrace | undefined, indent: number): boolean {
  return (
    brace?.innerIndent !== undefined && brace.innerIndent > brace.outerIndent && indent >= brace.innerIndent
  );
}
