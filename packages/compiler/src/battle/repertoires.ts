import { entryOf } from '@fray/abi';
import { actionsOf, lineage, type Action, type ActionName, type Class } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { anyUnit, bearerOf, type Unit } from '../emit/scope.ts';
import { byClass, byExactClass } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import type { Holder } from '../layout/causes.ts';
import { holdersFor } from './attachments.ts';
import { consider, type Offer, type Option } from './offers.ts';

// Which actions a unit has: those of its class, where a replacement keeps its parent's place, then those of its
// job, items and statuses.

/** The action of this name that a class has, its own or inherited. */
function classOffer(c: Context, of: Class | undefined, name: ActionName): Offer | undefined {
  if (!of) return undefined;
  const own = c.facts.once('own actions', of, () => new Map(of.actions.map((each) => [each.name, each])));
  const action = own.get(name);
  return action ? { action, holder: of } : classOffer(c, of.parent, name);
}

export function grantedOffers(c: Context, unit: Unit): Offer[] {
  const holders = holdersFor(c, unit);
  return c.once(['granted', holders], () =>
    holders.flatMap((holder) => holder.actions.map((action) => ({ action, holder }))),
  );
}

/** Every action that a unit of just this class can have, in the one order that choices go by. */
export function offersOf(c: Context, unit: Unit & { of: Class }): Offer[] {
  return [
    ...actionsOf(unit.of).flatMap(({ name }) => classOffer(c, unit.of, name) ?? []),
    ...grantedOffers(c, unit),
  ];
}

/** Every declared action, under its name. */
export function declaredOffers({ facts, program }: Context): Map<ActionName, Offer[]> {
  return facts.once('offers', program, () => {
    const offers = new Map<ActionName, Offer[]>();
    for (const holder of [...program.classes, ...program.jobs, ...program.items, ...program.statuses])
      for (const action of holder.actions) entryOf(offers, action.name, () => []).push({ action, holder });
    return offers;
  });
}

/** Branches on which action of this name the unit's class has, if it has one. */
function byClassOffer(
  c: Context,
  unit: Unit,
  name: ActionName,
  visit: (offer: Offer, unit: Unit) => void,
): void {
  const known = classOffer(c, unit.of, name);
  if (known && declaredOffers(c).get(name)?.length === 1) return visit(known, unit);
  const partsOf = (each: Class): [Action, Holder] | [] => {
    const offer = classOffer(c, each, name);
    return offer ? [offer.action, offer.holder] : [];
  };
  byClass(c, unit, partsOf, ([action, holder]) => {
    if (action && holder) visit({ action, holder }, { at: unit.at, of: bearerOf(holder) });
  });
}

/** Visits the unit's actions of one name, in order. */
export function forEachOfferNamed(
  c: Context,
  unit: Unit,
  name: ActionName,
  visit: (offer: Offer, unit: Unit) => void,
): void {
  if (c.copies) {
    return byExactClass(c, unit, (exact) => {
      for (const offer of offersOf(c, exact)) if (offer.action.name === name) visit(offer, exact);
    });
  }
  byClassOffer(c, unit, name, visit);
  for (const offer of grantedOffers(c, unit))
    if (offer.action.name === name) visit(offer, { at: unit.at, of: bearerOf(offer.holder) });
}

/**
 * Visits all the unit's actions, in order. Where classes share their code, `visit` is written once for each action,
 * in routines called `purpose`, and so gets what else it needs through `args`.
 */
export function forEachOption(
  c: Context,
  actor: Unit,
  purpose: string,
  args: Value[],
  visit: (option: Option, ...args: Value[]) => void,
): void {
  if (c.copies) {
    return byExactClass(c, actor, (unit) => {
      for (const offer of offersOf(c, unit)) visit(consider(c, offer, unit), ...args);
    });
  }
  const namesAddedBy = (each: Class): ActionName[] =>
    c.facts.once('names added', each, () =>
      each.actions.map(({ name }) => name).filter((name) => !classOffer(c, each.parent, name)),
    );
  const visitAddedBy = (of: Class, given: Value[]): void =>
    void c.invoke(purpose, { key: [of] }, given, (at, ...values) => {
      for (const name of namesAddedBy(of))
        byClassOffer(c, { at, of }, name, (offer, unit) => visit(consider(c, offer, unit), ...values));
    });
  c.invoke(purpose, {}, [actor.at, ...args], (at, ...values) => {
    byClass(
      c,
      anyUnit(at),
      (each) => lineage(each).filter((ancestor) => namesAddedBy(ancestor).length > 0),
      (ancestors) => ancestors.forEach((ancestor) => visitAddedBy(ancestor, [at, ...values])),
    );
    for (const offer of grantedOffers(c, anyUnit(at)))
      visit(consider(c, offer, { at, of: bearerOf(offer.holder) }), ...values);
  });
}
