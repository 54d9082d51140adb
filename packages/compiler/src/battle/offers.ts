import { required } from '@fray/abi';
import type { Action } from '@fray/checker';
import type { Context, Shown } from '../emit/context.ts';
import { forEach, settle, type List } from '../emit/lists/list.ts';
import { any, drawFrom, includes } from '../emit/lists/queries.ts';
import { where } from '../emit/lists/transforms.ts';
import { asText, asTextIfAny } from '../emit/notes.ts';
import { blank } from '../emit/representation.ts';
import { bind, scopeOf, type Scope, type Unit } from '../emit/scope.ts';
import { teamOf } from '../emit/seats.ts';
import { isInert } from '../emit/source.ts';
import { isCauseBanned, withoutBanned } from '../figures/bans.ts';
import { optionTargetOf } from '../figures/decisions.ts';
import type { Label, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Holder } from '../layout/causes.ts';
import type { Member } from '../layout/cells.ts';
import { lower } from '../lower/expressions.ts';
import { isAmong, lowerList } from '../lower/lists/expressions.ts';
import { findAttached } from './attachments.ts';

/** An action, with the class, job, item or status that gives it. */
export interface Offer {
  action: Action;
  holder: Holder;
}

/** An offer being considered by one unit. */
export interface Option extends Offer {
  s: Scope;
  /** Whether the unit has the job, item or status just now. */
  held: Value;
}

export function cooldownCell(c: Context, action: Action): Member {
  return c.cells.unit.record.cellFor('cooldown', action, 'i32');
}

/** How many of the turns that its cooldown waits for were open when the action was used. */
export function openTurnsCell(c: Context, action: Action): Member {
  return c.cells.unit.record.cellFor('open turns of cooldown', action, 'i32');
}

/** Whoever gives the action, the unit that takes it gets the credit. */
export function actionScope(c: Context, action: Action, self: Unit, attachment: Value): Scope {
  return scopeOf(c, {
    self,
    attachment,
    credit: { source: self.at, cause: v.int(c.causes.idOf(action.name)) },
  });
}

export function consider(c: Context, offer: Offer, unit: Unit): Option {
  const { action, holder } = offer;
  const attachment =
    holder.kind === 'item' || holder.kind === 'status'
      ? findAttached(c, holder.kind, v.int(c.causes.idOf(holder)), unit.at)
      : undefined;
  const hasJob =
    holder.kind === 'job' ? v.eq(c.load(c.cells.unit.job, unit.at), c.causes.idOf(holder)) : v.TRUE;
  return {
    ...offer,
    s: actionScope(c, action, unit, attachment ?? v.ZERO),
    held: attachment ? v.ne(attachment, 0) : hasJob,
  };
}

export function isCooling({ action, s }: Option): Value {
  return action.cooldown ? v.ne(s.c.load(cooldownCell(s.c, action), s.self.at), 0) : v.ZERO;
}

/** Whether the action is legal as far as can be told without its targets. */
export function isOpen(option: Option): Value {
  const { action, s, held } = option;
  const isBarred = v.or(isCooling(option), isCauseBanned(s.c, s.credit.cause, s.self));
  const isAvailable = v.and(held, v.not(isBarred));
  const { when } = action;
  return s.c.keep(
    when && !when.usesTargets
      ? s.c.either(
          isAvailable,
          'i32',
          () => lower(s, when.condition),
          () => 0,
        )
      : isAvailable,
  );
}

/** With the earlier targets bound, all that this one is chosen from. */
function targetList(s: Scope, action: Action, position: number): List {
  const { among, local } = required(action.targets[position]);
  const target = optionTargetOf(s.c, action);
  const decision = target?.position === position ? target.decision : undefined;
  return withoutBanned(s, decision, () => teamOf(s.c, s.self), lowerList(s, among), {
    type: local.type,
    span: among.span,
  });
}

/** With the earlier targets bound, whether the rest can be chosen so that the action is legal. */
export function canComplete(s: Scope, action: Action, from: number): Value {
  if (from < action.targets.length) return any(s, candidates(s, action, from), action.span);
  return action.when?.usesTargets ? lower(s, action.when.condition) : v.TRUE;
}

/** With the earlier targets bound, the choices for this one that leave the action legal. */
export function candidates(s: Scope, action: Action, position: number): List {
  const { targets, when, span } = action;
  const target = targets[position];
  if (!target) throw new Error('there is no such target');
  const list = targetList(s, action, position);
  if (position === targets.length - 1 && !when?.usesTargets) return list;
  const later = [...targets.slice(position + 1).map(({ among }) => among), ...(when ? [when.condition] : [])];
  const apply = (element: Value, inner: Scope): Value => {
    bind(inner, target.local, element);
    return canComplete(inner, action, position + 1);
  };
  return where(s, list, { span, inert: later.every((each) => isInert(s.c.program, each)), apply });
}

/** Draws the targets not yet given, of an action known to be legal. */
export function drawTargets({ action, s }: Option, given: Value[], next?: List): Value[] {
  const targets = [...given];
  for (const [position, { local }] of action.targets.entries()) {
    if (position < given.length) continue;
    const list = (position === given.length ? next : undefined) ?? candidates(s, action, position);
    const target = s.c.keep(drawFrom(s, list, action.span));
    bind(s, local, target);
    targets.push(target);
  }
  return targets;
}

/** Leaves unless the action is legal with these as its first targets. Gives them, with `none` where it takes none. */
export function requireLegal(option: Option, given: Value[], illegal: Label): Value[] {
  const { action, s } = option;
  const { c } = s;
  c.jumpIf(v.not(isOpen(option)), illegal);
  if (given.length > action.targets.length) c.jump(illegal);
  const targets = action.targets.slice(0, given.length).map(({ local, among, condition }, position) => {
    const named = required(given[position]);
    const target = condition ? c.keep(v.select(lower(s, condition), named, blank(local.type))) : named;
    const isOffered = c.plan.bans
      ? includes(s, targetList(s, action, position), target, among.span)
      : isAmong(s, among, target);
    c.jumpIf(v.not(isOffered), illegal);
    bind(s, local, target);
    return target;
  });
  c.jumpIf(v.not(canComplete(s, action, given.length)), illegal);
  return targets;
}

/** For the log and for a player, who are not told of a target that the action does without. */
export function targetTexts(c: Context, { targets }: Action, chosen: Value[]): Shown<string>[] {
  return targets.map(({ local, condition }, at) =>
    (condition ? asTextIfAny : asText)(c, required(chosen[at]), local.type),
  );
}

/** Visits every legal choice of an action's first so many targets, with those bound. */
export function forEachLegal(
  { action, s }: Option,
  count: number,
  visit: (targets: Value[], copies: number) => void,
): void {
  const expand = (outer: Scope, targets: Value[]): void => {
    const next = targets.length < count ? action.targets[targets.length] : undefined;
    if (!next) return s.c.when(canComplete(outer, action, count), () => visit(targets, outer.copies));
    const { among, local } = next;
    forEach(
      outer,
      settle(s.c, targetList(outer, action, targets.length), among.span),
      among.span,
      1,
      (target, within) => {
        bind(within, local, target);
        expand(within, [...targets, target]);
      },
    );
  };
  expand(s, []);
}
