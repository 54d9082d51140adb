import { isName } from '../lexer/tokens.ts';
import type { Expression } from '../syntax/expressions.ts';
import type { Statement, Step } from '../syntax/statements.ts';
import { after, at, behind, peek, separated, skip } from './cursor.ts';
import { expression, nested } from './expressions.ts';
import { form, type Form } from './forms.ts';
import { text } from './names.ts';
import { Binding } from './precedence.ts';
import { policyReference } from './sides.ts';

const CLAUSES = /^(?:using|on|as|retry)$/;

/** It stops before `as`, which here names the step. */
function value(): Expression {
  return nested(Binding.range);
}

/** A roster may be called `on`, so a word starts a clause only if more than another clause follows it. */
function startsClause(): boolean {
  return CLAUSES.test(peek().kind) && isName(peek(2)) && !CLAUSES.test(peek(2).kind);
}

function ending(): Omit<Step, 'span'> {
  return {
    title: after('as', () => text('a name for the step')),
    retries: after('retry', () => behind('up', () => behind('to', expression))),
  };
}

const battle = form<Statement>('battle', () => {
  const random = at('random') && (peek(2).kind === '[' || (isName(peek(2)) && !CLAUSES.test(peek(2).kind)));
  if (random) skip();
  return {
    kind: 'battle',
    random,
    opponent: startsClause() ? undefined : value(),
    policy: after('using', policyReference),
    level: after('on', value),
    ...ending(),
  };
});

export const missionSteps: Form<Statement>[] = [
  form<Statement>('do', () => ({ kind: 'do', what: value(), ...ending() })),
  battle,
  form<Statement>('crawl', () => ({ kind: 'crawl', levels: separated(',', value), ...ending() })),
];
