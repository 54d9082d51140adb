import type { IToken } from 'chevrotain';
import { code, type Extent, type Reporter } from '../diagnostics/reporter.ts';
import { maxTokens } from '../limits.ts';
import type { Comment } from '../syntax/basics.ts';
import { foreignSymbols, lexemes, scan } from './lexemes.ts';
import { diceToken, numberToken } from './numbers.ts';
import { unescape, type Quote } from './quotes.ts';
import { isKeyword, type Kind, Token } from './tokens.ts';

interface Output {
  text: string;
  tokens: Token[];
  comments: Comment[];
  reporter: Reporter;
}

/** The text's tokens, with every line break. Slips that have one reading are reported and read so. */
export function tokenize(text: string, reporter: Reporter): { tokens: Token[]; comments: Comment[] } {
  const output: Output = { text, tokens: [], comments: [], reporter };
  addTokens(output, { start: 0, end: text.length }, false);
  return output;
}

function addTokens(output: Output, part: Extent, inHole: boolean): void {
  const found = scan(output.text.slice(part.start, part.end)).reverse();
  if (output.tokens.length + found.length > maxTokens) {
    const message = `this file has more than ${maxTokens / 1e6} million words and symbols`;
    output.reporter.error(
      { start: part.start, end: part.start },
      { message, hint: 'split it, and join the parts with `use`' },
    );
    return;
  }
  // Each lexeme is let go as its token is made, which halves the peak of memory.
  for (let lexeme = found.pop(); lexeme; lexeme = found.pop()) {
    if (lexeme.tokenType === lexemes.quote) {
      addQuote(output, lexeme, part.start, inHole);
    } else if (inHole && lexeme.tokenType === lexemes.comment) {
      output.tokens.push(new Token('not known', lexeme.image.charAt(0), part.start + lexeme.startOffset));
    } else {
      const token = classify(output, lexeme, part.start + lexeme.startOffset);
      if (token) output.tokens.push(token);
    }
  }
}

function classify({ comments, reporter }: Output, lexeme: IToken, start: number): Token | undefined {
  const { image } = lexeme;
  switch (lexeme.tokenType) {
    case lexemes.word:
      if (/^d\d+$/.test(image)) return diceToken(image, start, reporter);
      return new Token(isKeyword(image) ? image : 'a word', image, start);
    case lexemes.symbol:
      return symbolToken(image, start, reporter);
    case lexemes.lineBreak:
      return new Token('line break', image, start);
    case lexemes.number:
      return (image.includes('d') ? diceToken : numberToken)(image, start, reporter);
    case lexemes.map:
      return mapToken(image, start, reporter);
    case lexemes.comment:
      comments.push({ text: image, span: reporter.span(start, start + image.length) });
      return undefined;
    case lexemes.blockComment:
      reporter.error(
        { start, end: start + 2 },
        { message: 'a comment starts with `#` or `//` and ends with its line' },
      );
      return undefined;
    default:
      return new Token('not known', image, start);
  }
}

function symbolToken(image: string, start: number, reporter: Reporter): Token {
  const meant = foreignSymbols.get(image);
  const token = new Token(meant ?? (image as Kind), image, start);
  const message = meant === '-' ? 'this is a dash from a word processor' : `Fray has no ${code(image)}`;
  if (meant) reporter.error(token, { message, label: `write \`${meant}\`` });
  return token;
}

function mapToken(image: string, start: number, reporter: Reporter): Token {
  const token = new Token('a map', image, start);
  token.faulty = image.length < 6 || !image.endsWith('"""');
  token.value = image.slice(3, token.faulty ? undefined : -3);
  if (token.faulty) reporter.error({ start, end: start + 3 }, { message: 'this `"""` is never closed' });
  return token;
}

function addQuote(output: Output, lexeme: IToken, offset: number, inHole: boolean): void {
  const { text, tokens, reporter } = output;
  const { quote, isSay } = lexeme.payload as { quote: Quote; isSay: boolean };
  const placed = ({ start, end }: Extent): Extent => ({ start: start + offset, end: end + offset });
  const content = placed(quote.content);
  const add = (kind: Kind, start: number, end: number, value?: string): Token => {
    const token = new Token(kind, text.slice(start, end), start, value);
    token.faulty = quote.fault?.spoilsLine ?? false;
    tokens.push(token);
    return token;
  };
  if (quote.fault) reporter.error(placed(quote.fault.at), quote.fault.problem);
  if (!isSay || inHole) {
    add('a quote', content.start - 1, quote.end + offset, unescape(text.slice(content.start, content.end)));
    return;
  }

  const addText = (start: number, end: number): void => {
    if (end > start) add('say text', start, end, unescape(text.slice(start, end)).replace(/([{}])\1/g, '$1'));
  };
  const opener = add('say start', content.start - 1, content.start);
  let at = content.start;
  for (const hole of quote.holes.map(placed)) {
    addText(at, hole.start - 1);
    add('hole start', hole.start - 1, hole.start);
    addTokens(output, hole, true);
    at = add('hole end', hole.end, hole.end + 1).end;
  }
  addText(at, content.end);
  opener.partner = add('say end', content.end, quote.end + offset);
}
