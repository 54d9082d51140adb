import type { Site } from '@fray/compiler';
import type { Diagnostic } from '@fray/parser';
import { readValue, textOf, type Reader } from './notes.ts';

export interface Failure {
  diagnostic: Diagnostic;
  variant: number;
  battle: number | undefined;
}

/** A rule went wrong while it ran: a division by zero, say, or a unit that breaks a `require`. */
export class RuleFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.diagnostic.message);
  }
}

/** What the code throws, before anyone has said which battle it was in. */
export class Fault extends Error {
  constructor(
    readonly diagnostic: Diagnostic,
    readonly isAssertion = false,
  ) {
    super(diagnostic.message);
  }
}

/** A whole number outgrew the 32 bits that the code was holding it in. */
export class Overflow extends Error {}

export function faultAt(reader: Reader, site: Site, details: number[]): Fault {
  const blamed = site.blamesUnit ? reader.build.templates[(details[0] ?? 0) - 1] : undefined;
  let at = 0;
  const next = (): number => details[at++] ?? 0;
  const message = site.message
    .map((part) => (typeof part === 'string' ? part : textOf(readValue(reader, part, next))))
    .join('');
  const place = blamed
    ? {
        span: blamed.span,
        ...(site.span && { related: [{ span: site.span, label: 'the rule that it breaks' }] }),
      }
    : { span: site.span };
  return new Fault(
    { severity: 'error', message, ...place, ...(site.hint && { hint: site.hint }) },
    site.isAssertion,
  );
}

/** Runs code, and says where a fault in it happened. */
export function locating<T>(
  run: () => T,
  variant: number,
  battle: () => number | undefined = () => undefined,
): T {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new RuleFailure({ diagnostic: error.diagnostic, variant, battle: battle() });
  }
}
