import stringWidth from 'string-width';
import type { Span } from '../syntax/basics.ts';
import { lineAt } from '../text/position.ts';

/** A source line fit for a terminal, and the columns that a span covers in it. */
export interface Excerpt {
  text: string;
  indent: number;
  width: number;
}

const longestWholeLine = 160;
const longestMark = 80;
const context = 40;

export function excerpt(source: string, span: Span): Excerpt {
  const line = lineAt(source, span.start);
  const start = Math.min(Math.max(span.start, line.start), line.end);
  const isLong = line.end - line.start > longestWholeLine;
  const reach = isLong ? context : longestWholeLine;
  const whole = (offset: number): number =>
    /[\udc00-\udfff]/.test(source.charAt(offset)) ? offset + 1 : offset;

  const end = whole(Math.min(Math.max(span.end, start), line.end, isLong ? start + longestMark : line.end));
  const from = whole(Math.max(line.start, start - reach));
  const to = whole(Math.min(line.end, end + reach));
  const before = (from > line.start ? '…' : '') + printable(source.slice(from, start));
  const marked = printable(source.slice(start, end));
  const after = printable(source.slice(end, to)) + (to < line.end ? '…' : '');
  return {
    text: before + marked + after,
    indent: stringWidth(before),
    width: Math.max(1, stringWidth(marked)),
  };
}

/** Tabs become spaces, and characters that would steer a terminal become visible. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    if (character === '\t') return '    ';
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
  });
}
