import type * as S from '@fray/parser';
import { checkConstant } from '../constants/check.ts';
import { quote } from '../context/context.ts';
import { noteDeclaration, noteReference } from '../context/symbols.ts';
import type { Expression } from '../program/index.ts';
import { describeType, phraseType } from '../types/describe.ts';
import { BOOL, join, optional } from '../types/types.ts';
import { checkExpression } from './expressions.ts';
import { requireList } from './mismatch.ts';
import { fail, isMistake, mistake } from './nodes.ts';
import type { Scope } from './scope.ts';

export function checkPick(
  scope: Scope,
  team: Expression,
  { arguments: args, span }: S.CallExpression,
): Expression {
  const { context } = scope;
  const passing = args[1]?.name?.text === 'may_pass' ? args[1].value : undefined;
  const value = args.length === (passing ? 2 : 1) ? args[0]?.value : undefined;
  if (value?.kind !== 'binary' || value.operator !== 'in' || value.left.kind !== 'name') {
    return fail(
      scope,
      span,
      '`pick` takes a name for the decision and a list, as in `team.pick(actor in team.units)`',
    );
  }
  const { text: name, span: nameSpan } = value.left.name;
  const { list: options, element } = requireList(scope, checkExpression(scope, value.right));
  const known = context.ledger.picks.get(name);
  const pick = known ?? { name, span: nameSpan, type: element, mayPass: false };
  const allowed = passing && checkConstant(scope, passing, BOOL, '`may_pass`');
  const mayPass = allowed?.kind === 'bool' && allowed.value;
  pick.mayPass ||= mayPass;
  if (known) noteReference(context, nameSpan, known);
  else noteDeclaration(context, pick, 'action', () => `pick ${name}: ${describeType(pick.type)}`);
  if (!known) context.program.picks.push(pick);
  context.ledger.picks.set(name, pick);

  const shared = join(pick.type, element);
  if (!shared) {
    return fail(scope, options.span, `every \`pick\` of ${quote(name)} must choose among the same type`, {
      label: `this is ${phraseType(options.type)}`,
      related: [{ span: pick.span, label: `this one picks ${phraseType(pick.type)}` }],
    });
  }
  pick.type = shared;
  return isMistake(options)
    ? mistake(span)
    : { kind: 'pick', team, name, options, ...(mayPass && { mayPass }), type: optional(element), span };
}
