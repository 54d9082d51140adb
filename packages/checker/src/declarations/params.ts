import type * as S from '@fray/parser';
import { walk } from '../analysis/walk.ts';
import { topScope } from '../code/scope.ts';
import { checkFixed, declaredValue } from '../constants/check.ts';
import { defer, MAX_CHAIN, reportLongChain } from '../context/agenda.ts';
import { type Context, report, textOf } from '../context/context.ts';
import { declare } from '../context/globals.ts';
import { noteDeclaration } from '../context/symbols.ts';
import type { Expression, Param } from '../program/index.ts';
import { describeType } from '../types/describe.ts';
import { constantType, inferredType, resolveType } from '../types/resolve.ts';
import { ERROR } from '../types/types.ts';
import { named } from './clauses.ts';

export function declareParam(context: Context, syntax: S.ParamDeclaration): void {
  const param: Param = { ...named(syntax.name), type: ERROR, value: undefined };
  if (declare(context, { kind: 'param', value: param })) context.program.params.push(param);
  noteDeclaration(
    context,
    param,
    'param',
    () => `param ${param.name}: ${describeType(param.type)} = ${textOf(context, syntax.value.span)}`,
  );
  defer(context, param, { name: param.name, work: () => checkParam(context, param, syntax) });
}

function checkParam(context: Context, param: Param, syntax: S.ParamDeclaration): void {
  const declared =
    syntax.type && constantType(context, resolveType(context, syntax.type), syntax.type.span, 'a param');
  const value = checkFixed(topScope(context), syntax.value, declared, 'a param');
  const type = declared ?? inferredType(context, value, param.name);
  if (type.kind === 'list') {
    report(context, (syntax.type ?? value).span, 'a param holds one value, not a list', {
      hint: `To try several, write \`sweep ${param.name} in …\` in a scenario.`,
    });
  } else if (isShallow(context, param, value)) {
    param.type = type;
    param.value = value;
    context.ledger.paramValues.set(param, declaredValue(context, value));
  }
}

function isShallow(context: Context, param: Param, value: Expression): boolean {
  const { paramDepths } = context.ledger;
  let depth = 1;
  walk([value], (node) => {
    if (node.kind === 'param') depth = Math.max(depth, (paramDepths.get(node.param) ?? 0) + 1);
  });
  if (depth > MAX_CHAIN) reportLongChain(context, param.span, param.name);
  else paramDepths.set(param, depth);
  return depth <= MAX_CHAIN;
}
