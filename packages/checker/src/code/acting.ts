import type * as S from '@fray/parser';
import { didYouMean, howMany, quote, report, type Context } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteReference, offer } from '../context/symbols.ts';
import { actionForms, possibleActions } from '../declarations/actions.ts';
import { isOrphan } from '../declarations/fields.ts';
import type { Action, ActionName, Class, Expression, Statement, Type } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { anyUnit } from '../types/resolve.ts';
import { CHOICE, ERROR, join, optional, required, VOID } from '../types/types.ts';
import { skipArguments } from './arguments.ts';
import { checkObject, guardedStatements, type Guards } from './chains.ts';
import { checkAs, checkExpression, checkSelf } from './expressions.ts';
import { coerce, reportMaybeNone } from './mismatch.ts';
import { findVariable } from './names.ts';
import { narrow } from './narrowing.ts';
import { builtIn, fail, isMistake, noneOf } from './nodes.ts';
import type { Scope } from './scope.ts';

export function checkPerform(scope: Scope, { value, span }: S.PerformStatement): Statement[] {
  const { context } = scope;
  const [head, args] = value.kind === 'call' ? [value.callee, value.arguments] : [value, []];
  const isAction =
    head.kind === 'member'
      ? context.actionNames.has(head.name.text) || !declaresMethod(context, head.name.text)
      : head.kind === 'name' &&
        context.actionNames.has(head.name.text) &&
        (head !== value || !findVariable(scope, head.name.text));
  if (!isAction || (head.kind !== 'member' && head.kind !== 'name')) {
    const choice = checkAs(scope, value, optional(CHOICE));
    return [{ kind: 'expression', value: builtIn('perform', [choice], VOID, span), span }];
  }

  const guards: Guards = [];
  const actor = head.kind === 'member' ? checkObject(scope, head, guards) : checkSelf(scope, head.span);
  const unit = coerce(scope, actor, anyUnit(context));
  if (unit.type.kind !== 'unit') {
    skipArguments(scope, args);
    return [];
  }
  const use = checkUse(scope, unit.type.of, head.name, args, 'perform');
  return use ? guardedStatements(guards, [{ kind: 'perform', unit, ...use, span }], span) : [];
}

/** Whether `x.name(…)` may be a call that gives a choice, as `choices.first()` is. */
function declaresMethod(context: Context, name: string): boolean {
  return (
    ['first', 'last', 'random', 'min_by', 'max_by'].includes(name) || context.ledger.methodNames.has(name)
  );
}

/** The actions of a name that the unit might have, one for each way of taking targets. Undefined after a mistake. */
export function findActions(scope: Scope, actor: Class | undefined, name: S.Name): Action[] | undefined {
  const { context } = scope;
  const available = (): ActionName[] =>
    [...context.actionNames.values()].filter((each) => possibleActions(context, actor, each).length > 0);
  offer(context, name.span, available);
  const action = context.actionNames.get(name.text);
  if (action) noteReference(context, name.span, action);
  const candidates = action ? actionForms(context, actor, action, name.span) : [];
  if (candidates?.length !== 0) return candidates;
  if (!isExcused(context, name) && !isOrphan(context, actor)) {
    report(context, name.span, `${actor?.name ?? 'a unit'} has no action ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () => available().map((each) => each.name)),
    });
  }
  return undefined;
}

/** An action by name, with targets that suit every action of that name the unit might have. */
export function checkUse(
  scope: Scope,
  actor: Class | undefined,
  name: S.Name,
  args: S.Argument[],
  verb: 'try' | 'perform',
): { action: ActionName; targets: Expression[] } | undefined {
  const { context } = scope;
  const candidates = findActions(scope, actor, name);
  if (!candidates?.[0]) {
    skipArguments(scope, args);
    return undefined;
  }
  const action = candidates[0].name;
  const misfit = candidates.find(
    ({ targets }) =>
      args.length > targets.length ||
      (verb === 'perform' && targets.slice(args.length).some(({ condition }) => !condition)),
  );
  const named = args.find((each) => each.name);
  if (misfit || named) {
    if (misfit) reportTargetCount(context, name, misfit, args.length);
    else report(context, named?.span, 'targets are given in order, without names');
    skipArguments(scope, args);
    return undefined;
  }
  const targets = args.map(({ value }, at) => {
    const target = checkTarget(
      scope,
      value,
      candidates.map((each) => each.targets[at]?.local.type ?? ERROR),
    );
    if (verb === 'try' || candidates.every((each) => each.targets[at]?.condition)) return target;
    const known = narrow(scope, target);
    return known.type.kind === 'optional' ? reportMaybeNone(scope, target) : known;
  });
  // What `perform` leaves out is absent, and not left to chance.
  const absent = verb === 'perform' ? candidates[0].targets.slice(args.length) : [];
  return { action, targets: [...targets, ...absent.map(({ local }) => noneOf(local.type, name.span))] };
}

export function reportTargetCount(context: Context, name: S.Name, action: Action, given: number): void {
  report(
    context,
    name.span,
    `${quote(name.text)} takes ${howMany(action.targets.length, 'target')}, not ${given}`,
    {
      related: [{ span: action.span, label: 'declared here' }],
    },
  );
}

/** Whether it is on offer is known only in battle, so it need only be the same kind of thing. */
export function checkTarget(scope: Scope, syntax: S.Expression, types: Type[]): Expression {
  const [first = ERROR] = types;
  const value = checkExpression(scope, syntax, first);
  if (value.type.kind === 'none') return noneOf(first, value.span);
  const other = types.find((type) => !join(required(value.type), type));
  if (!other || isMistake(value)) return value;
  return fail(scope, value.span, `expected ${phraseType(other)}, but this is ${phraseType(value.type)}`);
}
