import { code } from '../diagnostics/reporter.ts';
import { isName, type Token } from '../lexer/tokens.ts';
import type { Name, Text, TypeSyntax } from '../syntax/basics.ts';
import {
  at,
  demote,
  expected,
  gap,
  has,
  isRecording,
  peek,
  reading,
  report,
  separated,
  skip,
  spanFrom,
  take,
} from './cursor.ts';
import { ascend, descend } from './depth.ts';
import { rule } from './engine.ts';

export function nameOf(token: Token): Name {
  const quoted = token.kind === 'a quote';
  const text = quoted ? String(token.value) : token.image;
  return { text: text.normalize('NFC'), quoted, span: reading.reporter.span(token.start, token.end) };
}

/** Any word, keywords included, or text in quotes. */
export function name(wanted = 'a name'): Name {
  const token = peek();
  if (token.kind === 'a dice roll') {
    report(token, {
      message: `${code(token.image)} is a roll of dice`,
      label: `as a name, write ${code(`"${token.image}"`)}`,
    });
    return nameOf(skip());
  }
  if (token.kind === 'a quote' && token.value === '') {
    report(skip(), { message: 'a name cannot be empty' });
    return { ...nameOf(token), quoted: false };
  }
  demote();
  take(at('a quote') ? 'a quote' : 'a word', wanted);
  return isName(token) ? nameOf(token) : { text: '', quoted: false, span: gap() };
}

export function names(wanted: string): Name[] {
  return separated(',', () => name(wanted));
}

/** A name and the `]` after it. */
export function key(): Name {
  const inside = name();
  take(']');
  return inside;
}

export function text(wanted: string): Text {
  const token = take('a quote', `${wanted} in double quotes`);
  return token
    ? { text: String(token.value).normalize('NFC'), span: spanFrom(token) }
    : { text: '', span: gap() };
}

/** A path is left as its file is named, and `levels\new` holds no line break. */
export function path(wanted: string): Text {
  const { image, kind } = peek();
  const read = text(wanted);
  return kind === 'a quote' ? { ...read, text: image.slice(1, -1).replace(/\\(["\\])/g, '$1') } : read;
}

export const type: () => TypeSyntax = rule(() => {
  const first = peek();
  const inner = at('[') ? listType() : namedType();
  return has('?') ? { kind: 'optional', inner, span: spanFrom(first) } : inner;
});

function namedType(): TypeSyntax {
  if (!isRecording() && !isName(peek()))
    expected('a type', { hint: 'such as `number`, `bool` or the name of a class' });
  const typeName = name('a type');
  return { kind: 'named', name: typeName, span: typeName.span };
}

function listType(): TypeSyntax {
  const first = skip();
  const beside = descend(true);
  const element = type();
  ascend(true, beside);
  take(']');
  return { kind: 'list', element, span: spanFrom(first) };
}
