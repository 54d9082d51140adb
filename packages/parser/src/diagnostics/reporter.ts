import { maxErrors } from '../limits.ts';
import type { Span } from '../syntax/basics.ts';
import type { Diagnostic } from './diagnostic.ts';

export interface Extent {
  start: number;
  end: number;
}

/** An error that has yet to be given its place. */
export type Problem = Omit<Diagnostic, 'severity' | 'span'>;

/** Collects the errors of one text that starts at `offset` in its file. */
export class Reporter {
  readonly #errors: Diagnostic[] = [];
  readonly #file: string;
  readonly #offset: number;
  #overflowed = false;

  constructor(file: string, offset: number) {
    this.#file = file;
    this.#offset = offset;
  }

  get count(): number {
    return this.#errors.length;
  }

  get isFull(): boolean {
    return this.#overflowed;
  }

  span(start: number, end: number): Span {
    return { file: this.#file, start: this.#offset + start, end: this.#offset + end };
  }

  /** The inverse of `span`. */
  extent(span: Span): Extent {
    return { start: span.start - this.#offset, end: span.end - this.#offset };
  }

  error(at: Extent, problem: Problem): void {
    if (this.#errors.length >= maxErrors) this.#overflowed = true;
    else this.#errors.push({ severity: 'error', span: this.span(at.start, at.end), ...problem });
  }

  /** In the order of the file. */
  diagnostics(): Diagnostic[] {
    const errors = this.#errors.toSorted((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0));
    const message = `${this.#file} has more errors than the ${maxErrors} shown`;
    return this.#overflowed ? [...errors, { severity: 'note', message }] : errors;
  }
}

/** A piece of the user's text, short enough for a message. */
export function code(text: string): string {
  const [line = ''] = text.slice(0, 41).split(/[\r\n]/);
  const shown = line.slice(0, 40).replace(/[\ud800-\udbff]$/, '');
  return `\`${shown}${shown.length < text.length ? '…' : ''}\``;
}

/** `a`, `a or b`, `a, b or c`. */
export function eitherOf(choices: readonly string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` : choices.join('');
}
