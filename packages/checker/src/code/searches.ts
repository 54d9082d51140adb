import type * as S from '@fray/parser';
import { requirePure } from '../analysis/purity.ts';
import { quote, report } from '../context/context.ts';
import type { Expression } from '../program/index.ts';
import { listOf, NUMBER, optional, required, TILE } from '../types/types.ts';
import { skipArguments } from './arguments.ts';
import type { Native } from './built-ins.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { brief, coerce } from './mismatch.ts';
import { asTile } from './native-calls.ts';
import { fail } from './nodes.ts';
import { newLocal, withLocal, type Scope } from './scope.ts';
import { changesOuterList } from './shown.ts';

type Search = Expression & { kind: 'search' };

/** `reachable`, `path` and `path_cost`. */
export function checkSearch(
  scope: Scope,
  gives: Search['gives'],
  native: Native,
  { arguments: args, span }: S.CallExpression,
): Expression {
  const { context } = scope;
  const [first, second, third] = args.map(({ value }) => value);
  if (!first || !second || third?.kind !== 'lambda' || args.length > 3 || args.some(({ name }) => name)) {
    skipArguments(scope, args);
    return fail(scope, span, `${quote(gives)} is called as ${quote(native.symbol.detail)}`, {
      hint: 'The cost is for entering a tile, and `none` bars it: `t => if t.free then 1 else none`.',
    });
  }
  const tileOf = (value: Expression): Expression => coerce(scope, asTile(scope, value, TILE), TILE);
  const from = tileOf(checkExpression(scope, first, TILE));
  const goal = gives === 'reachable' ? undefined : checkExpression(scope, second, TILE);
  const until = goal ? tileOf(goal) : checkAs(scope, second, NUMBER);
  const parameter = newLocal(context, third.parameter, TILE);
  const cost = checkExpression(withLocal(scope, parameter), third.body, optional(NUMBER));
  if (cost.type.kind === 'bool') {
    return fail(scope, cost.span, 'the cost of a tile is a number, or `none` to bar it', {
      hint: `Write \`if ${brief(scope, cost)} then 1 else none\`.`,
    });
  }
  const body = coerce(scope, cost, optional(NUMBER));
  requirePure(context, body, 'the cost of a tile');
  if (changesOuterList(body)) report(context, body.span, 'the cost of a tile may not change a list');
  const endsAtUnit = goal !== undefined && required(goal.type).kind === 'unit';
  const type = gives === 'path_cost' ? optional(NUMBER) : listOf(TILE);
  return { kind: 'search', gives, from, until, endsAtUnit, lambda: { parameter, body }, type, span };
}
