import type { Span } from '@fray/parser';
import { type Context, listed, quote, report } from './context.ts';

/**
 * Declarations come in any order, so each is checked in stages: first all are named, then all get their
 * `rows`, then their `members`, and so on. Policies for teams wait until every `pick` is known.
 */
export type Stage = 'rows' | 'members' | 'bodies' | 'team-policies' | 'whole';

/** The longest chain of declarations that may rest on one another. */
export const MAX_CHAIN = 200;
/** Work is started from within other work only while the stack is this shallow. */
const MAX_DEPTH = 700;

interface Deferred {
  name: string;
  /** How to break a cycle. */
  hint?: string;
  work: () => void;
}

export interface Agenda {
  stages: Record<Stage, (() => void)[]>;
  deferred: Map<object, Deferred>;
  underWay: Deferred[];
  /** While work is being done provisionally, what must be done again. */
  provisional?: Map<object, Deferred>;
  /** How many expressions and statements are being checked, one within another. */
  depth: number;
}

export function createAgenda(): Agenda {
  const stages = { rows: [], members: [], bodies: [], 'team-policies': [], whole: [] };
  return { stages, deferred: new Map(), underWay: [], depth: 0 };
}

export function schedule(context: Context, stage: Stage, work: () => void): void {
  context.ledger.agenda.stages[stage].push(work);
}

export function runStage(context: Context, stage: Stage): void {
  for (const work of context.ledger.agenda.stages[stage]) work();
  context.ledger.agenda.stages[stage] = [];
}

/** Puts off work that others may need, such as inferring a type, until they `settle` it. */
export function defer(context: Context, subject: object, deferred: Deferred): void {
  context.ledger.agenda.deferred.set(subject, deferred);
  schedule(context, 'bodies', () => settle(context, subject, undefined));
}

/** Does the work put off for a subject. False, with an error at `usedAt`, if that work needs itself. */
export function settle(context: Context, subject: object, usedAt: Span | undefined): boolean {
  const { agenda } = context.ledger;
  const deferred = agenda.deferred.get(subject);
  if (!deferred) return true;

  const { name, hint, work } = deferred;
  if (agenda.underWay.includes(deferred)) {
    const through = agenda.underWay.slice(agenda.underWay.indexOf(deferred) + 1).map((each) => each.name);
    reportCycle(context, usedAt, [name, ...through], hint);
    return false;
  }
  if (agenda.underWay.length >= MAX_CHAIN || agenda.depth > MAX_DEPTH) {
    reportLongChain(context, usedAt, name);
    return false;
  }
  const reported = context.diagnostics.length;
  agenda.underWay.push(deferred);
  work();
  if (agenda.provisional?.set(subject, deferred)) context.diagnostics.length = reported;
  agenda.underWay.pop();
  agenda.deferred.delete(subject);
  return true;
}

/** Runs a step that needs inferred types before all names are known. What it settles is done again later. */
export function provisionally(context: Context, step: () => void): void {
  const { agenda } = context.ledger;
  const provisional = new Map<object, Deferred>();
  agenda.provisional = provisional;
  step();
  agenda.provisional = undefined;
  for (const [subject, deferred] of provisional) agenda.deferred.set(subject, deferred);
}

export function reportCycle(context: Context, span: Span | undefined, names: string[], hint?: string): void {
  const [first, ...others] = names.map(quote);
  const through = others.length > 0 ? `, through ${listed(others)}` : '';
  report(context, span, `${first} depends on itself${through}`, { hint });
}

export function reportLongChain(context: Context, span: Span | undefined, name: string): void {
  report(
    context,
    span,
    `${quote(name)} is in a chain of declarations past the nesting limit of ${MAX_CHAIN}`,
  );
}
