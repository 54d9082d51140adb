import type { Span } from '@fray/parser';

/** A character with its accents and variation selectors. */
export const GLYPH = /\P{M}\p{M}*|\p{M}+/gu;

export interface MapLine {
  text: string;
  span: Span;
}

/** The rows of a map, without the empty lines around them, their shared indent or trailing spaces. */
export function mapLines(text: string, origin: Span): MapLine[] {
  const lines: { text: string; start: number }[] = [];
  // A file converted twice ends its lines in CR CR LF.
  for (const match of text.trimEnd().matchAll(/([^\r\n]*)(?:\r{0,2}\n|\r|$)/g)) {
    const line = (match[1] ?? '').trimEnd();
    if (match[0] !== '' && (line !== '' || lines.length > 0)) lines.push({ text: line, start: match.index });
  }
  let indent = /^\s*/.exec(lines[0]?.text ?? '')?.[0] ?? '';
  for (const line of lines) {
    if (line.text === '' || line.text.startsWith(indent)) continue;
    let shared = 0;
    while (line.text[shared] === indent[shared]) shared += 1;
    indent = indent.slice(0, shared);
  }
  return lines.map((line) => {
    const row = line.text.slice(indent.length);
    const start = origin.start + line.start + (row === '' ? 0 : indent.length);
    return { text: row, span: { file: origin.file, start, end: start + row.length } };
  });
}
