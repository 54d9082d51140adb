import type { Extent, Problem } from '../diagnostics/reporter.ts';

/** Offsets are in the scanned text. `content` leaves the quotes out, and a hole its braces. */
export interface Quote {
  end: number;
  content: Extent;
  holes: Extent[];
  fault?: { at: Extent; problem: Problem; spoilsLine: boolean };
}

export const openingQuotes = '"“”„«\'‘’';

/** After a fault, the rest of a line is read again only if it is this short, which keeps the time linear. */
const longestRetry = 200;

/** Reads the quote that opens at `start`. Only the text of a `say` has holes. */
export function scanQuote(text: string, start: number, withHoles: boolean): Quote {
  const opener = text.charAt(start);
  const closers = opener === '"' ? '"' : "'‘’".includes(opener) ? "'’" : '"”“»';
  const holes: Extent[] = [];
  let fault: Quote['fault'];
  let at = start + 1;
  for (; !endsLine(text, at); at += 1) {
    const character = text.charAt(at);
    if (closers.includes(character)) {
      if (opener !== '"') fault = wrongQuotes(text, start, at + 1);
      return { end: at + 1, content: { start: start + 1, end: at }, holes, fault };
    }
    if (character === '\\' && !endsLine(text, at + 1)) at += 1;
    else if (character === '{' && withHoles && !fault) {
      const close = text[at + 1] === '{' ? at + 1 : holeEnd(text, at);
      if (close === undefined && isLongLine(text, at)) break;
      if (close === undefined) fault = unclosedHole(at);
      else if (text[at + 1] !== '{') holes.push({ start: at + 1, end: close });
      at = close ?? at;
    }
  }
  while (!endsLine(text, at)) at += 1;
  return unclosedQuote(text, start, at, withHoles);
}

/** Only `\"`, `\\` and `\n` are escapes: any other backslash is itself. */
export function unescape(content: string): string {
  return content.replace(/\\(["\\n])/g, (_, character: string) => (character === 'n' ? '\n' : character));
}

function endsLine(text: string, at: number): boolean {
  return at >= text.length || text[at] === '\n' || text[at] === '\r';
}

function isLongLine(text: string, from: number): boolean {
  return from + longestRetry < text.length && !/[\r\n]/.test(text.slice(from, from + longestRetry));
}

function holeEnd(text: string, open: number): number | undefined {
  let depth = 0;
  let quoted = false;
  for (let at = open; !endsLine(text, at); at += 1) {
    const character = text[at];
    if (character === '\\' && !endsLine(text, at + 1)) at += 1;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && character === '{') depth += 1;
    else if (!quoted && character === '}' && --depth === 0) return at;
  }
  return undefined;
}

function unclosedHole(at: number): Quote['fault'] {
  const problem = {
    message: 'this `{` is never closed',
    hint: 'in a `say`, braces hold a value, and `{{` is a plain brace',
  };
  return { at: { start: at, end: at + 1 }, problem, spoilsLine: false };
}

function wrongQuotes(text: string, start: number, end: number): Quote['fault'] {
  const problem: Problem =
    text[start] === "'"
      ? { message: 'names and text go in double quotes', label: 'use " at both ends' }
      : {
          message: 'these are curly quotes',
          label: 'use a straight " at both ends',
          hint: 'word processors change quotes as you type; a code editor does not',
        };
  return { at: { start, end }, problem, spoilsLine: false };
}

/** Guesses where the quote was meant to end, so that the braces after it still count. */
function unclosedQuote(text: string, start: number, lineEnd: number, withHoles: boolean): Quote {
  const rest = isLongLine(text, start) ? '' : text.slice(start + 1, lineEnd);
  const curly = rest.search(/[“”]/);
  if (curly >= 0) {
    const end = start + curly + 2;
    return {
      end,
      content: { start: start + 1, end: end - 1 },
      holes: [],
      fault: wrongQuotes(text, start, end),
    };
  }
  const brace = rest.search(withHoles ? /\s\}/ : /[{}]/);
  const end = brace < 0 ? lineEnd : start + 1 + brace;
  const problem: Problem = {
    message: 'this quote is never closed',
    label: 'a closing " is missing on this line',
    hint: rest.includes('\\"') ? '`\\"` is a quote inside the text; a backslash is `\\\\`' : undefined,
  };
  const fault = { at: { start, end: start + 1 }, problem, spoilsLine: true };
  return { end, content: { start: start + 1, end }, holes: [], fault };
}
