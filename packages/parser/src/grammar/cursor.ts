import { Reporter, type Extent, type Problem } from '../diagnostics/reporter.ts';
import { isName, Token, type Kind } from '../lexer/tokens.ts';
import type { Span } from '../syntax/basics.ts';
import { engine } from './engine.ts';
import { unexpected } from './mistakes.ts';

/** What the grammar keeps track of while it reads one text. */
export interface Reading {
  text: string;
  reporter: Reporter;
  /** An error has been reported in this statement or member, so further ones would be its echoes. */
  hasReported: boolean;
  /** How many `stray }` tokens are still to come. */
  strays: number;
  nesting: number;
  descent: number;
  /** The depth of the deepest tree read so far at this level. */
  height: number;
  /** The name of the pick whose `on pick` block is being read. */
  pick?: string;
  observer?: Observer;
}

/** Lets editors learn from the grammar itself what the tree does not hold. */
export interface Observer {
  /** A statement, member or declaration starts at this token. */
  item?: (first: Token) => void;
  /** Any of these keywords could stand where this token does. */
  choice?: (token: Token, keywords: Kind[]) => void;
}

/** Thrown past a limit, when nothing after it is worth reading. */
export class Abandoned extends Error {}

const nowhere = new Token('file end', '', 0);

export let reading: Reading = newReading('', new Reporter('', 0));

export function newReading(text: string, reporter: Reporter): Reading {
  return { text, reporter, hasReported: false, strays: 0, nesting: 0, descent: 0, height: 0 };
}

export function beginReading(next: Reading, tokens: Token[]): void {
  engine().input = [...tokens, new Token('file end', '', next.text.length)];
  reading = next;
}

export function isRecording(): boolean {
  return engine().isRecording;
}

/** The next token; 2 is the one after it and 0 the one before. */
export function peek(distance = 1): Token {
  const token = isRecording() ? nowhere : engine().ahead(distance);
  return token instanceof Token ? token : nowhere;
}

export function at(kind: Kind): boolean {
  return peek().kind === kind;
}

/** Passes over the next token, whatever it is. */
export function skip(): Token {
  const token = peek();
  if (token.kind !== 'file end') engine().advance();
  if (token.faulty) reading.hasReported = true;
  return token;
}

/** Takes a token of this kind. If it is not there, says so and goes on as if it were. */
export function take(kind: Kind, wanted = `\`${kind}\``): Token | undefined {
  if (isRecording()) {
    engine().token(kind);
    return undefined;
  }
  if (!at(kind)) {
    expected(wanted);
    return undefined;
  }
  const token = engine().token(kind);
  if (token.faulty) reading.hasReported = true;
  return token;
}

/** If the next token is `first`, takes it and reads the rest. */
export function after<T>(first: Kind, rest: () => T): T | undefined {
  return engine().optional(first, () => {
    take(first);
    return rest();
  });
}

export function has(kind: Kind): boolean {
  return after(kind, () => true) ?? false;
}

/** Takes `first`, which must be there, and reads the rest. */
export function behind<T>(first: Kind, rest: () => T): T {
  take(first);
  return rest();
}

/** Reads `rest` after each `first`. */
export function eachAfter<T>(first: Kind, rest: () => T): T[] {
  const results: T[] = [];
  engine().repeated(first, () => {
    take(first);
    results.push(rest());
  });
  return results;
}

export function separated<T>(separator: Kind, item: () => T): T[] {
  const first = item();
  const rest = eachAfter(separator, () => {
    continueLine();
    return item();
  });
  return [first, ...rest];
}

/** Whichever of these comes next. */
export function takeEither<K extends Kind>(kinds: readonly [K, ...K[]], wanted: string): K {
  const kind = kinds.find(at) ?? kinds[0];
  take(kind, wanted);
  return kind;
}

const joinsValues =
  /^(?:and|or|mod|in|is|as|then|else|x|vs|using|wearing|on|at|through|when|step|starts|turns?|rounds?)$/;

/** After an operator or comma, goes on to the next line, unless that clearly starts something new. */
export function continueLine(): void {
  if (!at('line break')) return;
  const [first, second] = [peek(2), peek(3)];
  const startsAnew =
    /^(?:\}|stray \}|file end)$/.test(first.kind) ||
    /^[-+*/]?=$/.test(second.kind) ||
    (isName(first) &&
      isName(second) &&
      !/^(?:if|not|match|then)$/.test(first.kind) &&
      !joinsValues.test(second.kind));
  if (!startsAnew) skip();
}

/** Makes the next token a plain word, if it is spelt like a keyword. */
export function demote(): void {
  const token = peek();
  if (token.kind !== 'a quote' && isName(token)) token.kind = 'a word';
}

/** From the start of `first` to the last token taken. */
export function spanFrom(first: Extent): Span {
  const end = peek(0).end;
  return reading.reporter.span(Math.min(first.start, end), end);
}

/** The empty span where something should have stood. */
export function gap(): Span {
  const { end } = peek(0);
  return reading.reporter.span(end, end);
}

export function report(place: Extent | Span, problem: Problem): void {
  if (isRecording() || reading.hasReported) return;
  reading.hasReported = true;
  reportAndGoOn(place, problem);
}

/** For a slip whose meaning is plain, so that what follows it is still worth judging. */
export function reportAndGoOn(place: Extent | Span, problem: Problem): void {
  if (isRecording()) return;
  reading.reporter.error('file' in place ? reading.reporter.extent(place) : place, problem);
  if (reading.reporter.isFull) throw new Abandoned();
}

export function expected(wanted: string, advice: Omit<Problem, 'message'> = {}): void {
  if (isRecording() || reading.hasReported) return;
  const { place, problem } = unexpected(wanted, peek, advice);
  report(place, problem);
}
