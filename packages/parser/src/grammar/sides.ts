import { isName } from '../lexer/tokens.ts';
import type { Expression } from '../syntax/expressions.ts';
import type { PolicyReference, Side } from '../syntax/scenarios.ts';
import { after, at, peek, skip, spanFrom } from './cursor.ts';
import { rule } from './engine.ts';
import { nested } from './expressions.ts';
import { close } from './lists.ts';
import { name, names } from './names.ts';

function policyArgument(): Expression {
  const opener = peek(0);
  const argument = nested();
  close(opener, ')', '`)`');
  return argument;
}

export const policyReference: () => PolicyReference = rule(() => {
  const first = peek();
  return { name: name('the name of a policy'), argument: after('(', policyArgument), span: spanFrom(first) };
});

export const side: () => Side = rule(() => {
  const first = peek();
  const random =
    at('random') && isName(peek(2)) && !/^(?:vs|using|wearing|on|at|through)$/.test(peek(2).kind);
  if (random) skip();
  const entrant = name('a unit or roster');
  const before = after('using', policyReference);
  const wearing = after('wearing', () => names('the name of an item')) ?? [];
  const policy = before ?? (at('using') && skip() ? policyReference() : undefined);
  return { random, name: entrant, policy, wearing, span: spanFrom(first) };
});
