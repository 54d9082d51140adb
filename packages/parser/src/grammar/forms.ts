import { code, eitherOf } from '../diagnostics/reporter.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { isWord, type Keyword, type Kind } from '../lexer/tokens.ts';
import type { Node } from '../syntax/basics.ts';
import { expected, peek, reading, report, spanFrom, take } from './cursor.ts';
import { oneOf, rule } from './engine.ts';

/** A construct that starts with a token of its own. */
export type Form<T> = (() => T) & { first: Kind };

type Unplaced<T> = T extends Node ? Omit<T, 'span'> : never;

/** `rest` reads what follows the first token; the node gets its span here. */
export function form<T extends Node>(first: Kind, rest: () => Unplaced<T>): Form<T> {
  const read = rule(() => {
    const start = peek();
    take(first);
    const node = rest() as unknown as T;
    node.span = spanFrom(start);
    return node;
  });
  return Object.assign(read, { first });
}

/** The forms that one kind of block may hold. */
export interface Forms<T> {
  read: () => T | undefined;
  keywords: () => Kind[];
}

export function forms<T>(list: () => Form<T>[]): Forms<T> {
  const choose = oneOf(list);
  const keywords = (): Kind[] => list().map(({ first }) => first);
  const read = (): T | undefined => {
    reading.observer?.choice?.(peek(), keywords());
    return choose();
  };
  return { read, keywords };
}

const foreignWords = new Map<string, Keyword | 'else if'>([
  ['const', 'let'],
  ['local', 'let'],
  ['def', 'fn'],
  ['func', 'fn'],
  ['function', 'fn'],
  ['elif', 'else if'],
  ['elseif', 'else if'],
  ['elsif', 'else if'],
  ['foreach', 'for'],
  ['switch', 'match'],
  ['print', 'say'],
  ['log', 'say'],
  ['import', 'use'],
  ['include', 'use'],
]);

export function meantKeyword(word: string, keywords: readonly string[]): string | undefined {
  const foreign = foreignWords.get(word);
  return foreign && keywords.includes(foreign.replace('else ', '')) ? foreign : suggest(word, keywords);
}

/** Reports a line that `place` (“a class”) cannot hold, and lists what it can. */
export function notAForm(place: string, keywords: readonly string[], others: string[] = []): undefined {
  const token = peek();
  const hint = `a line in ${place} starts with ${eitherOf([...keywords.map(code), ...others])}`;
  if (!isWord(token)) return void expected(`a line of ${place}`, { hint });
  const meant = meantKeyword(token.image, keywords);
  const message = `${code(token.image)} cannot start a line in ${place}`;
  report(token, meant ? { message, label: `did you mean \`${meant}\`?` } : { message, hint });
  return undefined;
}

/** Reads one line of a block that holds only these forms. */
export function only<T>(place: string, list: () => Form<T>[]): () => T | undefined {
  const { read, keywords } = forms(list);
  return () => read() ?? notAForm(place, keywords());
}
