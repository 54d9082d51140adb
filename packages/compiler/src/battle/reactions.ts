import type { BuiltInEvent, GameEvent, Reaction, Type } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import { forEach, settle } from '../emit/lists/list.ts';
import { asCause, asNumber, asUnit, tell, whenExplaining } from '../emit/notes.ts';
import { inner, isPresent, unwrap } from '../emit/representation.ts';
import {
  anyUnit,
  bearerOf,
  bind,
  memberScope,
  scopeOf,
  unitOf,
  type Scope,
  type Unit,
} from '../emit/scope.ts';
import { classesOf, forSharing, isOfClass } from '../emit/seats.ts';
import type { Label, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Holder } from '../layout/causes.ts';
import { bindAll, lowerBody } from '../lower/calls.ts';
import { inOrder, possibleMembers } from './attachments.ts';
import { causeAtDeath } from './statuses.ts';
import { unitList } from './unit-lists.ts';

type Event = BuiltInEvent | GameEvent;

const MAYBE_UNIT: Type = { kind: 'optional', of: { kind: 'unit', of: undefined } };

/** A status hears of its own application and expiry only, which `statuses.ts` sees to. */
function reactionsTo(event: Event): (holder: Holder) => Reaction[] {
  const isOwn = event === 'applied' || event === 'expire';
  return (holder) =>
    isOwn && holder.kind === 'status' ? [] : holder.reactions.filter((each) => each.event === event);
}

export function reacts(c: Context, event: Event, subject: Unit): boolean {
  const unit = forSharing(c, subject);
  return c.once(
    ['reacts', event, classesOf(c, unit)],
    () => possibleMembers(c, unit, reactionsTo(event)).length > 0,
  );
}

/** Binds the reaction's parameters, and leaves if a typed one does not fit. */
export function bindFiltered(s: Scope, { event, parameters }: Reaction, args: Value[], unfit: Label): void {
  const { c } = s;
  parameters.forEach((local, at) => {
    const arg = args[at] ?? v.ZERO;
    const given =
      typeof event !== 'string'
        ? (event.parameters[at]?.type ?? local.type)
        : event === 'death'
          ? MAYBE_UNIT
          : local.type;
    const mustBePresent = given.kind === 'optional' && local.type.kind !== 'optional';
    if (mustBePresent) c.jumpIf(v.not(isPresent(arg)), unfit);
    const wanted = inner(local.type);
    if (wanted.kind === 'unit') {
      const candidate = typeof event === 'string' ? anyUnit(arg) : unitOf(arg, given);
      c.when(arg, () => c.jumpIf(v.not(isOfClass(c, candidate, wanted.of)), unfit));
    }
    bind(s, local, mustBePresent ? unwrap(arg, given) : arg);
  });
}

/** The dead react to nothing but their own death, and to a kill that they are owed. */
export function react(
  c: Context,
  reaction: Reaction,
  holder: Holder,
  unit: Value,
  attachment: Value,
  args: Value[],
): void {
  const { event, span } = reaction;
  const changesHit = c.plan.events && (event === 'dealing' || event === 'taking');
  const amount = (): Value => c.load(c.cells.hit.amount, args[0] ?? v.ZERO);
  const before = changesHit ? amount() : undefined;
  c.invoke('reaction', { key: [reaction], span }, [unit, attachment, ...args], (at, own, ...values) =>
    c.block((end) => {
      if (event !== 'death' && event !== 'kill') c.jumpIf(v.not(c.load(c.cells.unit.alive, at)), end);
      const s = memberScope(c, holder, { at, of: bearerOf(holder) }, own);
      bindFiltered(s, reaction, values, end);
      lowerBody(s, reaction.body);
    }),
  );
  if (!before) return;
  const [by, after] = [asCause(v.int(c.causes.idOf(holder))), amount()];
  c.when(v.ne(before, after), () =>
    whenExplaining(c, () =>
      tell(c, 'hit-modifier', { unit: asUnit(unit), by, from: asNumber(before), to: asNumber(after) }),
    ),
  );
}

export function fire(c: Context, event: Event, subject: Unit, args: Value[]): void {
  const unit = forSharing(c, subject);
  if (!reacts(c, event, unit)) return;
  c.invoke('fire', { key: [event, unit.of, unit.exact] }, [unit.at, ...args], (at, ...values) =>
    inOrder(
      c,
      { ...unit, at },
      reactionsTo(event),
      (reaction, holder, own) => react(c, reaction, holder, at, own, values),
      event === 'death' ? (attachment, cause) => causeAtDeath(c, at, attachment, cause) : undefined,
    ),
  );
}

export function rulesReactions(c: Context, event: BuiltInEvent): Reaction[] {
  return c.program.rules.reactions.filter((each) => each.event === event).sort((a, b) => a.layer - b.layer);
}

export function fireRules(c: Context, event: BuiltInEvent, args: Value[] = []): void {
  for (const reaction of rulesReactions(c, event)) {
    c.invoke('rule', { key: [reaction], span: reaction.span }, args, (...values) => {
      const s = scopeOf(c);
      bindAll(s, reaction.parameters, values);
      lowerBody(s, reaction.body);
    });
  }
}

/** Visits the units that are listed now, if any of them can react. Gives whether any can. */
export function forEachHearer(
  c: Context,
  event: BuiltInEvent,
  standing: 'living' | 'alive',
  visit: (unit: Value) => void,
): boolean {
  const span: Span | undefined = possibleMembers(c, anyUnit(v.ZERO), reactionsTo(event))[0]?.span;
  if (span) forEach(scopeOf(c), settle(c, unitList(c, standing, undefined, span), span), span, 3, visit);
  return span !== undefined;
}

/** For the rules, then for each unit. The benched hear of no round. Gives whether anything can react at all. */
export function fireEverywhere(c: Context, event: 'round_start' | 'round_end' | 'end'): boolean {
  const tell = (unit: Value): void => fire(c, event, anyUnit(unit), []);
  const tellUnlessBenched = (unit: Value): void =>
    c.unless(c.load(c.cells.unit.benched, unit), () => tell(unit));
  fireRules(c, event);
  const isHeard =
    event === 'end'
      ? forEachHearer(c, event, 'alive', tell)
      : forEachHearer(c, event, 'living', tellUnlessBenched);
  return isHeard || rulesReactions(c, event).length > 0;
}

/** Runs a unit's `on start`, unless it has run for this battle. */
export function startUnit(c: Context, unit: Value): void {
  const { started } = c.cells.unit;
  c.unless(c.load(started, unit), () => {
    if (c.facts.features.has('newcomers') && reacts(c, 'start', anyUnit(v.ZERO))) c.store(started, 1, unit);
    fire(c, 'start', anyUnit(unit), []);
  });
}

export function startUnits(c: Context): void {
  forEachHearer(c, 'start', 'alive', (unit) => startUnit(c, unit));
}
