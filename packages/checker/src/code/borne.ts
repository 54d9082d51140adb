import type * as S from '@fray/parser';
import { writeName } from '@fray/parser';
import { didYouMean, quote } from '../context/context.ts';
import { findGlobal, isExcused } from '../context/globals.ts';
import { noteReference, offer } from '../context/symbols.ts';
import { findField } from '../declarations/fields.ts';
import type { Expression } from '../program/index.ts';
import { anyUnit } from '../types/resolve.ts';
import { optional } from '../types/types.ts';
import { checkObject, type Guards } from './chains.ts';
import { checkSelf } from './expressions.ts';
import { coerce } from './mismatch.ts';
import { readField } from './names.ts';
import { builtIn, constant, fail, isMistake, mistake, unwrap } from './nodes.ts';
import type { Scope } from './scope.ts';
import { namesOf } from './visible.ts';

/** `u.status(Poison)?.power` and `u.item(Wand)?.charges`. Undefined for anything else. */
export function checkBorneField(
  scope: Scope,
  syntax: S.MemberExpression,
  guards: Guards,
): Expression | undefined {
  const { context } = scope;
  const { object: call, name, span } = syntax;
  if (call.kind !== 'call') return undefined;
  const { callee } = call;
  const word = callee.kind === 'member' || callee.kind === 'name' ? callee.name.text : '';
  const which = call.arguments.length === 1 ? call.arguments[0]?.value : undefined;
  if ((word !== 'status' && word !== 'item') || which?.kind !== 'name') return undefined;
  if (
    context.ledger.methodNames.has(word) ||
    (callee.kind === 'name' && context.globals.get(word)?.kind === 'fn')
  )
    return undefined;

  const bearer =
    callee.kind === 'member' ? checkObject(scope, callee, guards) : checkSelf(scope, callee.span);
  const unit = coerce(scope, bearer, anyUnit(context));
  const borne = findGlobal(context, which.name, [word]);
  if (!borne || isMistake(unit)) return mistake(span);
  const { fields } = borne.value;
  offer(context, name.span, () => fields);
  const field = findField(context, borne.value, name.text);
  if (!field) {
    if (isExcused(context, name)) return mistake(span);
    return fail(scope, name.span, `${borne.value.name} has no ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () => namesOf(fields)),
      hint: name.text === 'stacks' ? `Write \`.stacks(${writeName(borne.value.name)})\`.` : undefined,
    });
  }
  noteReference(context, name.span, field);
  if (!syntax.optional) {
    return fail(scope, call.span, `the unit may not bear ${quote(borne.value.name)}`, {
      hint: `Write \`?.${name.text}\`.`,
    });
  }
  const id = constant(borne, which.span);
  const { test, value } = unwrap(builtIn('attachment_of', [unit, id], optional(id.type), call.span));
  guards.push(test);
  return readField(scope, field, value, span);
}
