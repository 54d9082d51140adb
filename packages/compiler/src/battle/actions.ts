import { MAX_ROLL } from '@fray/abi';
import type { ActionName, Expression, Statement, Type } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { requireWhole } from '../emit/dice.ts';
import { asUnit, tell, trace, whenReal } from '../emit/notes.ts';
import { inner, isPresent, unwrap, wrap } from '../emit/representation.ts';
import { bearerOf, type Scope, type Unit } from '../emit/scope.ts';
import { forSharing } from '../emit/seats.ts';
import { countingUse } from '../figures/choices.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { bindAll, lowerBody } from '../lower/calls.ts';
import { lower, lowerUnit } from '../lower/expressions.ts';
import {
  actionScope,
  consider,
  cooldownCell,
  drawTargets,
  openTurnsCell,
  requireLegal,
  targetTexts,
  type Option,
} from './offers.ts';
import { isOnField } from './presence.ts';
import { forEachOfferNamed } from './repertoires.ts';
import { tallyCause } from './tallies.ts';

/** What to do with the action that a unit settles on: take it now, or keep it as a choice. It never gives 0. */
export type Settle = (option: Option, targets: Value[]) => Value;

/** Leaves with what settling gave. */
export type Settled = (result: Value) => void;

/** Targets that a policy or `perform` names. */
export type Given = { value: Value; type: Type }[];

export const takeAction: Settle = ({ action, holder, s: outer }, chosen) => {
  const { c } = outer;
  c.invoke(
    'action',
    { key: [action], span: action.span },
    [outer.self.at, outer.attachment, ...chosen],
    (at, attachment, ...targets) => {
      const s = actionScope(c, action, { at, of: bearerOf(holder) }, attachment);
      bindAll(
        s,
        action.targets.map(({ local }) => local),
        targets,
      );
      tallyCause(c, s.credit, 'uses');
      trace(c, 'action', () => ({
        unit: asUnit(at),
        action: action.name.name,
        shown: action.shown,
        targets: targetTexts(c, action, targets),
      }));
      if (action.cooldown) {
        const turns = v.max(v.min(lower(s, action.cooldown), MAX_ROLL), 0);
        const whole = v.convert(requireWhole(c, turns, 'a cooldown', action.cooldown.span), 'i32');
        const open = c.keep(v.select(whole, c.load(c.cells.unit.acting, at), 0));
        c.store(cooldownCell(c, action), v.add(whole, open), at);
        if (c.facts.features.has('interruptions')) c.store(openTurnsCell(c, action), open, at);
      }
      countingUse(s, action, targets, () => lowerBody(s, action.body));
    },
  );
  return v.TRUE;
};

export function lowerGiven(s: Scope, targets: Expression[]): Given {
  return targets.map((target) => ({ value: s.c.keep(lower(s, target)), type: target.type }));
}

export function areAlike(a: Type, b: Type | undefined): boolean {
  const [first, second] = [inner(a), b && inner(b)];
  return first.kind === second?.kind && traitsOf(first).at(-1) === traitsOf(second).at(-1);
}

/** As `c.share`, for code that either settles or falls through. */
export function shareAttempt(
  c: Context,
  name: string,
  key: unknown[],
  args: Value[],
  settled: Settled,
  write: (settled: Settled, ...args: Value[]) => void,
): void {
  if (c.copies) return write(settled, ...args);
  const outcome = c.invoke(name, { key, result: 'i32' }, args, (...values) => {
    const result = c.variable(v.ZERO);
    c.block((end) => {
      const leave: Settled = (value) => {
        c.set(result, value);
        c.jump(end);
      };
      write(leave, ...values);
    });
    return c.read(result);
  });
  c.when(outcome, () => settled(outcome));
}

/** All that `tryAction` asks of a target's type. */
function traitsOf(type: Type): unknown[] {
  const bare = inner(type);
  return [type.kind, bare.kind, (bare.kind === 'member' || bare.kind === 'piece') && bare.of];
}

/** Settles on the first legal action of that name. Falls through if there is none. */
export function tryAction(
  c: Context,
  actor: Unit,
  name: ActionName,
  named: Given,
  settle: Settle,
  done: Settled,
): void {
  const key = [name, settle, ...named.flatMap(({ type }) => traitsOf(type))];
  shareAttempt(
    c,
    'try',
    key,
    [actor.at, ...named.map(({ value }) => value)],
    done,
    (settled, at, ...values) => {
      const given = named.map(({ type }, position) => ({ type, value: values[position] ?? v.ZERO }));
      forEachOfferNamed(c, forSharing(c, { ...actor, at }), name, (offer, unit) => {
        const types = offer.action.targets.map(({ local }) => local.type);
        if (!given.every(({ type }, position) => areAlike(type, types[position]))) return;
        c.block((illegal) => {
          const targets = given.map(({ value, type }, position) => {
            if (type.kind === 'optional' && offer.action.targets[position]?.condition) return value;
            if (type.kind === 'optional') c.jumpIf(v.not(isPresent(value)), illegal);
            return c.keep(wrap(unwrap(value, type), types[position] ?? type));
          });
          const option = consider(c, offer, unit);
          settled(settle(option, drawTargets(option, requireLegal(option, targets, illegal))));
        });
      });
    },
  );
}

/** `perform u.attack(foe)`: acting out of turn, if that is legal. */
export function performNamed(s: Scope, statement: Statement & { kind: 'perform' }): void {
  const { c } = s;
  const unit = lowerUnit(s, statement.unit);
  const given = lowerGiven(s, statement.targets);
  c.block((done) => {
    c.when(isOnField(c, unit.at), () =>
      tryAction(c, unit, statement.action, given, takeAction, () => c.jump(done)),
    );
    // In a test's own lines this is the likeliest reason for an assert to fail.
    if (c.plan.test && s.special) whenReal(c, () => tell(c, 'not-performed', { span: statement.span }));
  });
}
