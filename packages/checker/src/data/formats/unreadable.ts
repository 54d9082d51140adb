import type { Span } from '@fray/parser';
import { report, type Context, type Details } from '../../context/context.ts';

/** A fault that ends the reading of a file. With no span of its own, it is shown where the file is asked for. */
export class Unreadable extends Error {
  readonly details: Details & { span?: Span };

  constructor(message: string, details: Details & { span?: Span } = {}) {
    super(message);
    this.details = details;
  }
}

/** Ends the reading of a file whose fault has been reported already. */
export class Reported extends Error {}

/** Undefined, with an error, if the file cannot be read. */
export function attempt<Result>(context: Context, askedAt: Span, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Reported) return undefined;
    if (!(error instanceof Unreadable)) throw error;
    const { span = askedAt, ...details } = error.details;
    report(context, span, error.message, details);
    return undefined;
  }
}
