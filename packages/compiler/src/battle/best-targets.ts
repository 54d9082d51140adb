import { required } from '@fray/abi';
import type { Statement } from '@fray/checker';
import { precedes } from '../emit/lists/sorting.ts';
import { blank, wrap } from '../emit/representation.ts';
import { bind, type Scope, type Unit } from '../emit/scope.ts';
import { forSharing } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { bindAll } from '../lower/calls.ts';
import { lower, lowerAll } from '../lower/expressions.ts';
import { areAlike, type Settle, type Settled } from './actions.ts';
import { consider, drawTargets, forEachLegal, isOpen, type Option } from './offers.ts';
import { forEachOfferNamed } from './repertoires.ts';

type TryBest = Statement & { kind: 'try-best' };

/** The first among equals is taken. */
function bestOf(
  s: Scope,
  option: Option,
  { locals, where, keys }: TryBest,
): { isFound: Value; targets: Value[] } {
  const { c } = s;
  const types = option.action.targets.slice(0, locals.length).map(({ local }) => local.type);
  const [isFound, best] = [c.variable(v.ZERO), types.map((type) => c.variable(blank(type)))];
  const bestKeys = keys.map(() => c.variable(v.number(0)));
  const weigh = (targets: Value[], within: Scope): void => {
    const own = lowerAll(within, keys).map((key) =>
      c.keep(key.kind === 'number' ? key : v.bounded(key, 0, 1)),
    );
    c.when(v.or(v.not(v.get(isFound)), precedes(bestKeys.map(v.get), own)), () => {
      c.set(isFound, 1);
      bestKeys.forEach((key, at) => c.set(key, required(own[at])));
      best.forEach((target, at) => c.set(target, required(targets[at])));
    });
  };
  c.when(isOpen(option), () =>
    forEachLegal(option, locals.length, (targets, copies) => {
      const within = { ...s, copies };
      locals.forEach((local, at) => {
        const target = required(targets[at]);
        bind(within, local, types[at]?.kind === 'optional' ? target : wrap(target, local.type));
      });
      c.when(where ? lower(within, where) : v.TRUE, () => weigh(targets, within));
    }),
  );
  return { isFound: c.read(isFound), targets: best.map((target) => c.read(target)) };
}

/** Falls through if the unit has no such action, or no legal targets for it. */
export function tryBest(s: Scope, actor: Unit, statement: TryBest, settleOn: Settle, settled: Settled): void {
  const { c } = s;
  forEachOfferNamed(c, forSharing(c, actor), statement.action, (offer, unit) => {
    const declared = offer.action.targets.map(({ local }) => local);
    if (!statement.locals.every(({ type }, at) => areAlike(type, declared[at]?.type))) return;
    const option = consider(c, offer, unit);
    const { isFound, targets } = bestOf(s, option, statement);
    c.when(isFound, () => {
      bindAll(option.s, declared.slice(0, targets.length), targets);
      settled(settleOn(option, drawTargets(option, targets)));
    });
  });
}
