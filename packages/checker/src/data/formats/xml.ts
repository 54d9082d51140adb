// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- An import cannot bring in the types of a library.
/// <reference path="./saxen.d.ts" />
import { maxNesting } from '@fray/parser';
import { Parser } from 'saxen';
import { quote } from '../../context/context.ts';
import { Unreadable } from './unreadable.ts';

export type Attributes = Record<string, string | undefined>;

/** Names come without their prefixes. The attributes can be asked for only during the call. */
export interface XmlHooks {
  open?(name: string, attributes: () => Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

export interface XmlStream {
  write(chunk: string): void;
  end(): void;
}

/** saxen reads an unfinished tag again with each chunk, so one that never ends must be refused. */
const MAX_STRETCH = 4_000_000;

/** Nothing is fetched, and only XML's own five entities and character numbers are replaced. */
export function xmlStream(file: string, hooks: XmlHooks): XmlStream {
  const fail = (cause: string): never => {
    throw new Unreadable(`${quote(file)} is damaged: ${cause}`);
  };
  let [depth, stretch, rest] = [0, 0, ''];
  let read: () => Attributes = () => ({});
  let decode = (text: string): string => text;
  // saxen's decoder cuts a character's number to 16 bits.
  const plain = (text: string): string =>
    text.includes('&') ? decode(text.replace(/&#(x[\da-f]{5}|\d{5,6});/gi, wide)) : text;
  const attributes = (): Attributes => {
    const found = read();
    for (const key in found) if (found[key]?.includes('&')) found[key] = plain(found[key]);
    return found;
  };
  const parser = new Parser()
    .on('openTag', (name, get, entities) => {
      if (++depth > maxNesting)
        throw new Unreadable(`${quote(file)} is nested past the limit of ${maxNesting}`);
      stretch = 0;
      read = get;
      decode = entities;
      hooks.open?.(withoutPrefix(name), attributes);
    })
    .on('closeTag', (name) => {
      depth -= 1;
      hooks.close?.(withoutPrefix(name));
    })
    .on('text', (text) => hooks.text?.(plain(text)))
    .on('cdata', (text) => hooks.text?.(text))
    .on('attention', (text) => {
      if (/<!ENTITY/i.test(text))
        throw new Unreadable(`${quote(file)} declares XML entities, which are never expanded`);
    })
    .on('error', ({ message }) => fail(`its XML is not sound (${message})`))
    .on('warn', ({ message }) => fail(`its XML is not sound (${message})`));
  return {
    write(chunk) {
      if (stretch > MAX_STRETCH) fail('its XML goes on for millions of characters without a tag');
      // saxen takes a `>` for the end of a tag if the chunk ends inside the same quotes.
      const text = rest + chunk;
      const cut = Math.max(0, text.lastIndexOf('<'));
      stretch += chunk.length;
      rest = text.slice(cut);
      parser.write(text.slice(0, cut));
    },
    end: () => parser.write(rest).end(),
  };
}

function wide(entity: string, digits: string): string {
  const code = Number(`0${digits}`);
  return code > 0xffff ? String.fromCodePoint(code) : entity;
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
