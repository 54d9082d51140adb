import { isName } from '../lexer/tokens.ts';
import type { PolicyReference, Side } from '../syntax/scenarios.ts';
import { after, at, peek, skip, spanFrom } from './cursor.ts';
import { rule } from './engine.ts';
import { callArguments } from './expressions.ts';
import { name, names } from './names.ts';

export const policyReference: () => PolicyReference = rule(() => {
  const first = peek();
  return { name: name('the name of a policy'), arguments: after('(', callArguments), span: spanFrom(first) };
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
