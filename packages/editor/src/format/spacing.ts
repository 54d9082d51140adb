import type { SourceToken } from '@fray/parser';

export function isSymbol(token: SourceToken | undefined, ...texts: string[]): boolean {
  return token?.role === 'symbol' && texts.includes(token.text);
}

function endsValue(token: SourceToken | undefined): boolean {
  return token?.role === 'name' || token?.role === 'literal' || isSymbol(token, ')', ']', '}');
}

/** Two tokens on one line, with what is around them. */
export interface Neighbours {
  beforeLeft: SourceToken | undefined;
  left: SourceToken;
  right: SourceToken;
  /** The first token of the statement or declaration that they are in. */
  item: SourceToken | undefined;
}

export function hasSpaceBetween({ beforeLeft, left, right, item }: Neighbours): boolean {
  if (isSymbol(right, ',', ';', ':', ')', ']', '.', '?.', '?', '..')) return false;
  if (isSymbol(left, '(', '[', '.', '?.', '..')) return false;
  if (isSymbol(left, '{') && isSymbol(right, '}')) return false;
  if (isSymbol(left, '-')) return !left.startsItem && endsValue(beforeLeft);
  if (isSymbol(right, '(', '[')) return right.startsItem || !endsValue(left);
  // In `columns first/second` the stroke joins two names.
  const inColumns = item?.role === 'keyword' && item.text === 'units';
  return !(inColumns && (isSymbol(left, '/') || isSymbol(right, '/')));
}
