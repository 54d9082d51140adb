import { required, type Diagnostic, type Site } from '@fray/abi';
import type { Machine } from './machine.ts';
import { readValue, textOf } from './notes.ts';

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

/** Narrow code gave up: a whole number outgrew its 32 bits, or a rule failed. The wide code plays on, or says why. */
export class Bailout extends Error {}

const MOST_CALLS_SHOWN = 8;

type Related = NonNullable<Diagnostic['related']>;

/** The designer's calls that were open at a site, the innermost first, as far as the code kept track. */
function callsLeadingTo(machine: Machine, site: Site): Related {
  const calls = new Set<Site>();
  for (let at: Site | undefined = site; at?.calledFrom !== undefined;) {
    at = machine.build.sites[machine.word(at.calledFrom)];
    if (!at || calls.has(at)) break;
    calls.add(at);
  }
  return [...calls]
    .flatMap(({ span }) => (span ? [{ span, label: 'reached from here' }] : []))
    .slice(0, MOST_CALLS_SHOWN);
}

export function faultAt(reader: Machine, site: Site, details: number[]): Fault {
  const blamed = site.blamesUnit ? reader.build.templates[required(details[0]) - 1] : undefined;
  let at = 0;
  const next = (): number => required(details[at++]);
  const message = site.message
    .map((part) => (typeof part === 'string' ? part : textOf(readValue(reader, part, next))))
    .join('');
  const calls = callsLeadingTo(reader, site);
  const place = blamed
    ? {
        span: blamed.span,
        ...(site.span && { related: [{ span: site.span, label: 'the rule that it breaks' }] }),
      }
    : { span: site.span, ...(calls.length > 0 && { related: calls }) };
  return new Fault(
    { severity: 'error', message, ...place, ...(site.hint && { hint: site.hint }) },
    site.isAssertion,
  );
}

/** What the WebAssembly engine's own errors mean. */
export function asFault(error: unknown): unknown {
  if (error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message)) return new Bailout();
  // Calls within the limit of depth can still outgrow the thread's stack, if each holds thousands of values.
  if (!(error instanceof Error) || !/call stack/.test(error.message)) return error;
  return new Fault({
    severity: 'error',
    message: 'the calls that are open at once need more than the stack that Node allows, about 1 MB',
    span: undefined,
    hint: 'have the rules call themselves less deeply, or keep fewer values in those that do',
  });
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
