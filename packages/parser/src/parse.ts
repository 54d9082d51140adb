import type { Diagnostic } from './diagnostics/diagnostic.ts';
import { Reporter } from './diagnostics/reporter.ts';
import {
  Abandoned,
  at,
  beginReading,
  expected,
  newReading,
  peek,
  reading,
  skip,
  take,
  type Observer,
} from './grammar/cursor.ts';
import { declaration } from './grammar/declarations.ts';
import { engine, startRule } from './grammar/engine.ts';
import { expression } from './grammar/expressions.ts';
import { adviceOnLeftover, items } from './grammar/lists.ts';
import { knob } from './grammar/scenarios.ts';
import { balanceBraces } from './lexer/braces.ts';
import { joinLines, pairBrackets } from './lexer/lines.ts';
import { tokenize } from './lexer/tokenize.ts';
import type { Token } from './lexer/tokens.ts';
import { maxSourceLength } from './limits.ts';
import type { Comment } from './syntax/basics.ts';
import type { Declaration, SourceFile } from './syntax/declarations.ts';
import type { Expression } from './syntax/expressions.ts';
import type { Knob } from './syntax/scenarios.ts';

export interface Parsed {
  /** With errors, it holds whatever could be read. */
  tree: SourceFile;
  comments: Comment[];
  diagnostics: Diagnostic[];
}

/** Reads a whole file and reports all its syntax errors. It never throws. */
export function parse(file: string, text: string): Parsed {
  const { tree, comments, diagnostics } = parseWithTokens(file, text);
  return { tree, comments, diagnostics };
}

export function parseWithTokens(
  file: string,
  text: string,
  observer?: Observer,
): Parsed & { tokens: Token[] } {
  const reporter = new Reporter(file, 0);
  const declarations: Declaration[] = [];
  const read = run(text, reporter, () => {
    reading.observer = observer;
    items(declaration, 'file end', (item) => declarations.push(item));
  });
  return {
    ...read,
    tree: { declarations, span: reporter.span(0, text.length) },
    diagnostics: reporter.diagnostics(),
  };
}

/** Reads a value that stands alone, such as a CSV cell, whose `text` starts at `offset` in `file`. */
export function parseExpression(
  file: string,
  text: string,
  offset = 0,
): { expression: Expression; diagnostics: Diagnostic[] } {
  const reporter = new Reporter(file, offset);
  const read = fragment(text, reporter, expression, 'the end of the value');
  return {
    expression: read ?? { kind: 'missing', span: reporter.span(0, text.length) },
    diagnostics: reporter.diagnostics(),
  };
}

/** Reads what `set` would change, such as the `Bo.attack` of `--set Bo.attack=3`. */
export function parseKnob(file: string, text: string, offset = 0): { knob: Knob; diagnostics: Diagnostic[] } {
  const reporter = new Reporter(file, offset);
  const span = reporter.span(0, text.length);
  const read = fragment(text, reporter, knob, 'the end of the name');
  return {
    knob: read ?? { path: [{ text: '', quoted: false, span }], keys: [], span },
    diagnostics: reporter.diagnostics(),
  };
}

function fragment<T>(text: string, reporter: Reporter, read: () => T, end: string): T | undefined {
  let result: T | undefined;
  run(text, reporter, () => {
    while (at('line break')) skip();
    result = read();
    while (at('line break')) skip();
    if (!at('file end')) expected(end, adviceOnLeftover(peek(0), peek()));
  });
  return result;
}

let task: (() => void) | undefined;
const start = startRule(() => {
  task?.();
  if (task && at('file end')) take('file end');
});

function run(text: string, reporter: Reporter, read: () => void): { tokens: Token[]; comments: Comment[] } {
  if (!isReadable(text, reporter)) return { tokens: [], comments: [] };
  engine();
  const { tokens: all, comments } = tokenize(text, reporter);
  const balanced = balanceBraces(all, reporter);
  pairBrackets(balanced);
  const tokens = joinLines(balanced);
  const strays = tokens.filter(({ kind }) => kind === 'stray }').length;
  beginReading({ ...newReading(text, reporter), strays }, tokens);
  task = read;
  try {
    start();
  } catch (error) {
    if (!(error instanceof Abandoned)) throw error;
  } finally {
    // The parser outlives the call, and must not keep a large file's tokens alive.
    task = undefined;
    beginReading(newReading('', reporter), []);
  }
  return { tokens, comments };
}

function isReadable(text: string, reporter: Reporter): boolean {
  const zero = text.indexOf('\0');
  if (text.length > maxSourceLength) {
    const message = `this file is larger than the limit of ${maxSourceLength / 2 ** 20} MB`;
    reporter.error({ start: 0, end: 0 }, { message, hint: 'split it, and join the parts with `use`' });
  } else if (zero >= 0) {
    reporter.error(
      { start: zero, end: zero + 1 },
      { message: 'this is not a text file', hint: 'save it as plain text, in UTF-8' },
    );
  }
  return reporter.count === 0;
}
