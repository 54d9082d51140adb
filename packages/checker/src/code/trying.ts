import type * as S from '@fray/parser';
import { didYouMean, quote, report, warn } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import type { TeamPick } from '../context/ledger.ts';
import { noteReference, offer } from '../context/symbols.ts';
import { findPolicy } from '../declarations/policies.ts';
import type { Expression, Local, Statement, Type } from '../program/index.ts';
import { BOOL, ERROR, fits, join, listOf, optional } from '../types/types.ts';
import { checkTarget, checkUse, findActions, reportTargetCount } from './acting.ts';
import { checkArguments, skipArguments } from './arguments.ts';
import { checkAs } from './expressions.ts';
import { isAllowed, isEnclosed } from './jumps.ts';
import { checkKeys } from './lists.ts';
import { assuming } from './narrowing.ts';
import { isMistake, listOperation, read, unnamedLocal } from './nodes.ts';
import { declareLocal, innerScope, type Body, type Scope } from './scope.ts';
import { checkBlock } from './statements.ts';

const POLICIES: Body[] = ['unit-policy', 'team-policy', 'advice'];

function mayDecide(scope: Scope, syntax: S.Statement): boolean {
  return (
    isAllowed(scope, syntax, POLICIES, 'a policy, or in a function that only policies call') &&
    !isEnclosed(scope, syntax)
  );
}

/** A function that is no unit's may answer a pick or choose an action, so there the name decides. */
function isAboutPick({ body, context, self }: Scope, name: S.Name | undefined): boolean {
  if (body !== 'advice') return body === 'team-policy';
  return !self && name !== undefined && !context.actionNames.has(name.text);
}

/** False, with an error, where a function that holds a `try` cannot be called. */
export function mayConsult(scope: Scope, name: S.Name, receiver: Expression | undefined): boolean {
  const { context, body, enclosure } = scope;
  const what = `${quote(name.text)} holds a \`try\``;
  if (!POLICIES.includes(body)) report(context, name.span, `${what}, so only a policy can call it`);
  else if (enclosure)
    report(context, name.span, `${what}, so it cannot be called inside ${quote(enclosure.keyword)}`);
  else if (receiver && receiver.kind !== 'self')
    report(context, name.span, `${what}, so only the unit that is deciding can call it`);
  else return true;
  return false;
}

export function checkTry(scope: Scope, syntax: S.TryStatement): Statement[] {
  const { action: name, arguments: args = [], span } = syntax;
  if (!mayDecide(scope, syntax)) {
    skipArguments(scope, args);
    return [];
  }
  if (isAboutPick(scope, name)) return checkTryPick(scope, syntax);
  if (!name) return [{ kind: 'try', action: undefined, targets: [], span }];
  const use = checkUse(scope, scope.self?.class, name, args, 'try');
  return use ? [{ kind: 'try', ...use, span }] : [];
}

function findPick({ context }: Scope, name: S.Name): TeamPick | undefined {
  const { picks } = context.ledger;
  const pick = picks.get(name.text);
  offer(context, name.span, () => picks.values());
  if (pick) noteReference(context, name.span, pick);
  else if (!isExcused(context, name)) {
    report(context, name.span, `no rule picks ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () => picks.keys()),
      hint: `A policy for Team answers the decisions that rules ask for with \`team.pick(${name.text} in list)\`.`,
    });
  }
  return pick;
}

function choose(scope: Scope, pick: TeamPick, syntax: S.Expression, span: S.Span): Statement[] {
  const choice = checkTarget(scope, syntax, [pick.type]);
  if (choice.kind === 'constant' && choice.value.kind === 'none' && !isMistake(choice) && !pick.mayPass) {
    warn(scope.context, choice.span, `a team cannot pass on ${quote(pick.name)}, so this does nothing`, {
      hint: `To allow it, write \`team.pick(${pick.name} in list, may_pass: true)\`.`,
    });
  }
  return [{ kind: 'try-pick', name: pick.name, choice, span }];
}

function checkTryPick(
  scope: Scope,
  { action: name, arguments: args = [], span }: S.TryStatement,
): Statement[] {
  const pick = name && findPick(scope, name);
  const [argument] = args;
  if (pick && argument && args.length === 1) return choose(scope, pick, argument.value, span);
  skipArguments(scope, args);
  if (!name || pick)
    report(
      scope.context,
      span,
      `a policy for Team names a pick and its choice, as in \`try ${pick?.name ?? 'name'}(choice)\``,
    );
  return [];
}

export function checkOnPick(scope: Scope, syntax: S.OnPickStatement): Statement[] {
  if (!isAllowed(scope, syntax, ['team-policy', 'advice'], 'a policy for Team') || isEnclosed(scope, syntax))
    return [];
  const { span } = syntax;
  const pick = findPick(scope, syntax.pick);
  const inner = innerScope(scope, { pick: pick?.name });
  const type = listOf(pick?.type ?? ERROR);
  const options = syntax.options ? declareLocal(inner, syntax.options, type) : unnamedLocal(type, span);
  return [{ kind: 'on-pick', pick: syntax.pick.text, options, body: checkBlock(inner, syntax.body), span }];
}

export function checkTryOption(scope: Scope, syntax: S.TryOptionStatement): Statement[] {
  const pick = scope.pick === undefined ? undefined : scope.context.ledger.picks.get(scope.pick);
  return pick && mayDecide(scope, syntax) ? choose(scope, pick, syntax.choice, syntax.span) : [];
}

export function checkTryBest(scope: Scope, syntax: S.TryBestStatement): Statement[] {
  if (!mayDecide(scope, syntax)) return [];
  const { action: name, targets: names, span } = syntax;
  const pick = isAboutPick(scope, name) ? findPick(scope, name) : undefined;
  const actions = isAboutPick(scope, name) ? undefined : findActions(scope, scope.self?.class, name);
  const misfit = actions?.find(({ targets }) => targets.length < names.length);
  if (misfit) reportTargetCount(scope.context, name, misfit, names.length);
  if (pick && names.length !== 1)
    report(scope.context, name.span, `a pick has one choice, as in \`try best ${pick.name}(choice) by …\``);

  const typeAt = (at: number): Type =>
    pick?.type ??
    actions
      ?.map(({ targets }) => targets[at]?.local.type ?? ERROR)
      .reduce((a, b) => (fits(b, a) || fits(a, b) ? (join(a, b) ?? a) : a)) ??
    ERROR;
  const inner = innerScope(scope);
  const locals = names.map((each, at) => declareLocal(inner, each, typeAt(at)));
  const where = syntax.where && checkAs(inner, syntax.where, BOOL);
  const keys = checkKeys(where ? assuming(inner, where, true) : inner, syntax.key);
  if (actions?.[0]) return [{ kind: 'try-best', action: actions[0].name, locals, where, keys, span }];
  return pick && locals[0] ? [bestOption(pick, locals[0], where, keys, span)] : [];
}

function bestOption(
  { name, type }: TeamPick,
  parameter: Local,
  where: Expression | undefined,
  keys: Expression[],
  span: S.Span,
): Statement {
  const options = unnamedLocal(listOf(type), span);
  const all = read(options, span);
  const allowed = where
    ? listOperation(all, { operation: 'where', lambda: { parameter, body: where } }, all.type)
    : all;
  const choice = listOperation(allowed, { operation: 'max_by', parameter, keys }, optional(type));
  return { kind: 'on-pick', pick: name, options, body: [{ kind: 'try-pick', name, choice, span }], span };
}

export function checkFollow(scope: Scope, syntax: S.FollowStatement): Statement[] {
  const { name, arguments: written = [] } = syntax.policy;
  if (!mayDecide(scope, syntax)) return [];
  if (name.text === 'lookahead' && !scope.context.policies.has(name.text)) {
    report(scope.context, name.span, 'only a written policy, or `default`, can be followed', {
      hint: 'A side looks ahead with `using lookahead(20)`.',
    });
    return [];
  }
  const policy = findPolicy(scope.context, syntax.policy);
  const arranged = policy && checkArguments(scope, name, written, policy.parameters);
  if (!arranged && name.text !== 'default') return [];
  return [
    ...(arranged?.prelude ?? []),
    { kind: 'follow', policy, args: arranged?.args ?? [], span: syntax.span },
  ];
}
