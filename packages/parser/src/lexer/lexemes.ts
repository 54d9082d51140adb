import { createToken, Lexer, type CustomPatternMatcherReturn, type IToken } from 'chevrotain';
import { numberPattern } from './numbers.ts';
import { openingQuotes, scanQuote } from './quotes.ts';
import { symbols, type Kind } from './tokens.ts';

/** What other languages and word processors write, and what Fray has for it. */
export const foreignSymbols: ReadonlyMap<string, Kind> = new Map([
  ['===', '=='],
  ['!==', '!='],
  ['<>', '!='],
  ['~=', '!='],
  ['=<', '<='],
  ['≠', '!='],
  ['≤', '<='],
  ['≥', '>='],
  ['&&', 'and'],
  ['&', 'and'],
  ['||', 'or'],
  ['|', 'or'],
  ['!', 'not'],
  [':=', '='],
  ['->', '=>'],
  ['...', '..'],
  ['…', '..'],
  ['÷', '/'],
  ['−', '-'],
  ['–', '-'],
  ['—', '-'],
]);

/** Chevrotain sorts first characters past 255 into buckets of 255; this names every bucket. */
const anyStart = Array.from({ length: 513 }, (_, at) => (at <= 256 ? at : (at - 255) * 255)).map((at) =>
  Math.min(at, 0xffff),
);

function unicode(pattern: RegExp): (text: string, offset: number) => RegExpExecArray | null {
  return (text, offset) => {
    pattern.lastIndex = offset;
    return pattern.exec(text);
  };
}

function matchQuote(text: string, offset: number, before: IToken[]): CustomPatternMatcherReturn | null {
  if (!openingQuotes.includes(text.charAt(offset))) return null;
  const isSay = before.at(-1)?.image === 'say' && /^(?:[\r\n;{}]|=>)/.test(before.at(-2)?.image ?? '');
  const quote = scanQuote(text, offset, isSay);
  return Object.assign<[string], object>([text.slice(offset, quote.end)], { payload: { quote, isSay } });
}

const symbolPattern = [...symbols, ...foreignSymbols.keys()]
  .sort((a, b) => b.length - a.length)
  .map((symbol) => symbol.replace(/[{}()[\].?+*|]/g, '\\$&'))
  .join('|');

/** The shapes of text, in the order they are tried. `tokenize` turns them into the grammar's tokens. */
export const lexemes = {
  space: createToken({
    name: 'space',
    pattern: /[ \t\f\v\u0085\u00a0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]+/,
    group: Lexer.SKIPPED,
  }),
  lineBreak: createToken({ name: 'lineBreak', pattern: /[\r\n]+/ }),
  comment: createToken({ name: 'comment', pattern: /(?:#|\/\/)[^\r\n]*/ }),
  blockComment: createToken({ name: 'blockComment', pattern: /\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/ }),
  map: createToken({ name: 'map', pattern: /"""[\s\S]*?(?:"""|(?![\s\S]))/ }),
  quote: createToken({ name: 'quote', pattern: matchQuote, start_chars_hint: [...openingQuotes] }),
  number: createToken({ name: 'number', pattern: numberPattern }),
  symbol: createToken({ name: 'symbol', pattern: new RegExp(symbolPattern) }),
  word: createToken({
    name: 'word',
    pattern: unicode(/[\p{ID_Start}_]\p{ID_Continue}{0,9999}/uy),
    start_chars_hint: anyStart,
  }),
  unknown: createToken({ name: 'unknown', pattern: unicode(/[^]/uy), start_chars_hint: anyStart }),
};

let lexer: Lexer | undefined;

export function scan(text: string): IToken[] {
  lexer ??= new Lexer(Object.values(lexemes), { positionTracking: 'onlyOffset', skipValidations: true });
  return lexer.tokenize(text).tokens;
}
