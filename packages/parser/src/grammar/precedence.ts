import type { Kind, Token } from '../lexer/tokens.ts';

/** How tightly operators bind, loosest first. */
export const Binding = {
  or: 1,
  and: 2,
  not: 3,
  comparison: 4,
  fallback: 5,
  cast: 6,
  range: 7,
  sum: 8,
  product: 9,
  sign: 10,
} as const;

export const bindings = new Map<Kind, number>([
  ['or', Binding.or],
  ['and', Binding.and],
  ...(['==', '!=', '<', '<=', '>', '>=', 'in', 'is'] as const).map((kind): [Kind, number] => [
    kind,
    Binding.comparison,
  ]),
  ['??', Binding.fallback],
  ['as', Binding.cast],
  ['..', Binding.range],
  ['+', Binding.sum],
  ['-', Binding.sum],
  ['*', Binding.product],
  ['/', Binding.product],
  ['mod', Binding.product],
]);

export function isInfix(token: Token): boolean {
  return bindings.has(token.kind);
}
