import type { Token } from '../lexer/tokens.ts';
import type { MatchArm } from '../syntax/expressions.ts';
import { at, continueLine, peek, report, separated, skip, spanFrom, take } from './cursor.ts';
import { rule } from './engine.ts';
import { expression } from './expressions.ts';
import { braced } from './lists.ts';

const patterns = rule(() => separated(',', expression));

/** The braces of a `match`, whose arms are values or statements. */
export function matchArms<Body>(body: () => Body): { arms: MatchArm<Body>[]; otherwise?: Body } {
  let otherwise: Body | undefined;
  let elseToken: Token | undefined;
  const arm = (): MatchArm<Body> | undefined => {
    const first = peek();
    if (elseToken) report(first, { message: 'nothing can follow the `else` of a `match`' });
    if (first.image === '_' && peek(2).kind === '=>')
      report(first, { message: 'Fray has no `_` pattern', label: 'write `else`' });
    const tests = at('else') || first.image === '_' ? undefined : patterns();
    if (!tests) elseToken = skip();
    take('=>');
    continueLine();
    const result = body();
    if (tests) return { patterns: tests, body: result, span: spanFrom(first) };
    otherwise ??= result;
    return undefined;
  };
  return { arms: braced(arm, { commas: true }), otherwise };
}
