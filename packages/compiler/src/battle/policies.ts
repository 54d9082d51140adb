import { lineage, type Class, type Statement, type Tactics } from '@fray/checker';
import type { Label, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lowerBody } from '../lower/calls.ts';
import type { Context } from '../lower/context.ts';
import { pickBelow, pickWeighted } from '../lower/dice.ts';
import { guarded, type List } from '../lower/lists/list.ts';
import { any } from '../lower/lists/queries.ts';
import { lowerWeight } from '../lower/randomly.ts';
import { scopeOf, type Scope, type Unit } from '../lower/scope.ts';
import { lowerGiven, tryAction, type Settle } from './actions.ts';
import { candidates, consider, drawTargets, isOpen, offersOf, type Option } from './offers.ts';
import { teamOf } from './seats.ts';

type Actor = Unit & { of: Class };

/** A team's tactics are 0 for none, a policy's id, or minus the number of playouts. */
export function tacticsId(c: Context, tactics: Tactics): number {
  if (tactics.kind === 'default') return 0;
  if (tactics.kind === 'policy') return c.facts.policies.add(tactics.policy);
  c.facts.features.add('lookahead');
  return -tactics.playouts;
}

interface Prospect {
  option: Option;
  legal: Value;
  weight: Value;
  firstTargets: List | undefined;
}

function assess(option: Option): Prospect {
  const { action, s } = option;
  const { c } = s;
  const open = isOpen(option);
  const firstTargets =
    action.targets.length > 0 ? guarded(c, open, () => candidates(s, action, 0)) : undefined;
  const legal = firstTargets
    ? c.keep(
        v.and(
          open,
          guarded(c, open, () => c.keep(any(s, firstTargets, action.span))),
        ),
      )
    : open;
  const { weight: written } = action;
  if (!written) return { option, legal, weight: v.number(1), firstTargets };
  const weight = guarded(c, legal, () => lowerWeight(s, written));
  return { option, legal: c.keep(v.and(legal, v.gt(weight, 0))), weight, firstTargets };
}

/** The default: a legal action at random by weight, then its targets at random. */
function tryAny(c: Context, unit: Actor, settle: Settle, done: Label): void {
  const prospects = offersOf(c, unit).map((offer) => assess(consider(c, offer, unit)));
  const count = prospects.reduce((sum, { legal }) => c.keep(v.add(sum, legal)), v.ZERO);
  const isWeighted = prospects.some(({ option }) => option.action.weight);
  const weights = (): Value[] => prospects.map(({ legal, weight }) => v.select(legal, weight, 0));
  // Weighted, this is a position among all the actions; otherwise among the legal ones.
  const picked =
    prospects.length <= 1
      ? v.ZERO
      : isWeighted
        ? c.either(
            v.gt(count, 1),
            'i32',
            () => pickWeighted(c, weights()),
            () => 0,
          )
        : pickBelow(c, count);
  let before = v.ZERO;
  prospects.forEach(({ option, legal, firstTargets }, at) => {
    const isReached = at === prospects.length - 1 ? v.TRUE : v.le(picked, isWeighted ? v.int(at) : before);
    c.when(v.and(legal, isReached), () => {
      settle(option, drawTargets(option, [], firstTargets));
      c.jump(done);
    });
    before = c.keep(v.add(before, legal));
  });
}

function nearest<T>(of: Class, pick: (each: Class) => T | undefined): T | undefined {
  return lineage(of)
    .map(pick)
    .findLast((each) => each !== undefined);
}

/** Chooses as the team's policy says, else as the class's does, else by default. Falls through to pass. */
export function chooseByPolicy(c: Context, unit: Actor, settle: Settle, done: Label): void {
  const special = (s: Scope, statement: Statement): void => {
    if (statement.kind !== 'try') return;
    if (statement.action)
      tryAction(s, unit, statement.action, lowerGiven(s, statement.targets), settle, done);
    else tryAny(c, unit, settle, done);
  };
  const follow = (body: Statement[] | undefined): void =>
    body ? lowerBody(scopeOf(c, { self: unit, special }), body) : tryAny(c, unit, settle, done);
  const cases = c.facts.policies.all().flatMap((policy) => {
    const body = nearest(unit.of, (each) => policy.forClass.get(each));
    return body ? [{ values: [c.facts.policies.add(policy)], body: () => follow(body) }] : [];
  });
  const tactics = cases.length > 0 ? c.load(c.cells.team.tactics, teamOf(c, unit)) : v.ZERO;
  c.switch(tactics, cases, () => follow(nearest(unit.of, (each) => each.policy)));
}
