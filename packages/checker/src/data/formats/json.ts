import { withCommas } from '@fray/abi';
import { maxNesting, type Span } from '@fray/parser';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '../../context/context.ts';
import type { SheetCell } from '../sheet.ts';
import { countOf } from './count.ts';
import { Unreadable } from './unreadable.ts';

/** Each value is a cell, and `null` an empty one. */
export type Json = SheetCell;
export type JsonObject = Json & { keys: string[]; items: Json[] };

export const MAX_VALUES = 5_000_000;
const TOO_LARGE = { message: 'this number is too large', hint: 'The limit is about 1.8 × 10³⁰⁸.' };

const FAULTS: Record<string, string> = {
  InvalidSymbol: 'this is no value, and text needs double quotes',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a `:` is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a `}` is missing',
  CloseBracketExpected: 'a `]` is missing',
  EndOfFileExpected: 'it goes on after its one value, as JSON Lines do',
  UnexpectedEndOfString: 'this quote is not closed on its line',
};

/** Comments and trailing commas, which many games allow, are passed over. */
export function parseJson(file: string, text: string): Json {
  refuseTooMany(file, text);
  const spanAt = (start: number, length: number): Span => ({ file, start, end: start + length });
  const top: Json = { text: '', span: spanAt(0, 0), items: [] };
  const open = [top];
  const lastKeys: string[][] = [];
  let inner = top;
  const begin = (value: Json): void => {
    if (open.length > maxNesting)
      throw new Unreadable(`${quote(file)} is nested past the limit of ${maxNesting}`, { span: value.span });
    inner.items?.push(value);
    open.push((inner = value));
  };
  const end = (offset: number): void => {
    inner.span.end = offset + 1;
    // A list that has grown has room to spare, and rows mostly have the same keys as the one before.
    inner.items = inner.items?.slice();
    const { keys } = inner;
    if (keys) {
      const last = lastKeys[open.length];
      inner.keys = lastKeys[open.length] =
        last?.length === keys.length && last.every((key, at) => key === keys[at]) ? last : keys.slice();
    }
    open.pop();
    inner = open.at(-1) ?? top;
  };
  // Rows repeat their keys, so each is kept once.
  const keys = new Map<string, string>();
  visit(
    text,
    {
      onObjectBegin: (offset) => begin({ text: '{…}', span: spanAt(offset, 1), items: [], keys: [] }),
      onArrayBegin: (offset) => begin({ text: '[…]', span: spanAt(offset, 1), items: [] }),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key) {
        if (!keys.has(key)) keys.set(key, key.normalize('NFC'));
        inner.keys?.push(keys.get(key) ?? key);
      },
      onLiteralValue: (value: unknown, offset, length) =>
        void inner.items?.push(cellOf(value, spanAt(offset, length))),
      onError(code, offset, length) {
        const cause =
          offset + length >= text.length && open.length > 1
            ? 'it breaks off'
            : FAULTS[printParseErrorCode(code)];
        throw new Unreadable(`this is not sound JSON: ${cause ?? 'a number or text is wrongly written'}`, {
          span: spanAt(offset, length),
        });
      },
    },
    { allowTrailingComma: true },
  );
  return top.items?.[0] ?? top;
}

function cellOf(value: unknown, span: Span): Json {
  if (typeof value === 'number')
    return Number.isFinite(value)
      ? { text: String(value), span, number: value }
      : { text: '∞', span, fault: TOO_LARGE };
  if (typeof value !== 'string') return { text: value === null ? '' : String(value), span };
  span.start += 1;
  span.end -= 1;
  return { text: value.trim().normalize('NFC'), span };
}

function refuseTooMany(file: string, text: string): void {
  if (countOf(',', text) >= MAX_VALUES)
    throw new Unreadable(`${quote(file)} holds more values than the limit of ${withCommas(MAX_VALUES)}`);
}

export function isObject(value: Json | undefined): value is JsonObject {
  return value?.keys !== undefined;
}

export function isList(value: Json | undefined): boolean {
  return value?.items !== undefined && !value.keys;
}

/** The value under exactly this key. */
export function member(object: Json | undefined, key: string): Json | undefined {
  return object?.keys && object.items?.[object.keys.indexOf(key)];
}
