import type { Item, Job } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context, Shown } from '../emit/context.ts';
import type { List } from '../emit/lists/list.ts';
import { asName, asOneOf, asTemplate, asUnit, trace } from '../emit/notes.ts';
import { anyUnit, memberScope, scopeOf, type Unit } from '../emit/scope.ts';
import { isOfClass } from '../emit/seats.ts';
import { isCauseBanned } from '../figures/bans.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from '../lower/expressions.ts';
import { type Place } from '../lower/fields.ts';
import { initialise } from '../lower/starting-values.ts';
import { attach, byHolder, detach, forEachAttached, holdersFor } from './attachments.ts';

export function itemsOf(c: Context, unit: Value, span: Span): List {
  const each = (visit: (item: Value) => void): void =>
    forEachAttached(c, 'item', unit, (_, item) => c.when(item, () => visit(item)), span);
  const most = c.keep(v.div(c.load(c.cells.battle.attachmentBytes), c.map.attachments.stride));
  return { form: 'stream', kind: 'i32', most, stable: false, each };
}

/** A value that depends on which item it is. */
function perItem(
  c: Context,
  item: Value,
  otherwise: Value,
  valueOf: (each: Item) => Value | undefined,
): Value {
  const result = c.variable(otherwise);
  byHolder(c, item, c.facts.items.all(), (each) => c.set(result, valueOf(each) ?? otherwise));
  return c.read(result);
}

export function itemValue(c: Context, item: Value): Value {
  return c.invoke('value', { result: 'number' }, [item], (which) =>
    perItem(c, which, v.number(0), ({ value }) => value && lower(scopeOf(c), value)),
  );
}

export function primaryOf(c: Context, owner: Unit, read: (place: Place) => Value): Value {
  const result = c.variable(v.number(0));
  const jobs = holdersFor(c, owner).filter((holder): holder is Job => holder.kind === 'job');
  byHolder(c, c.load(c.cells.unit.job, owner.at), jobs, ({ primary, bearer }) => {
    if (primary) c.set(result, read({ field: primary, owner: { at: owner.at, of: bearer }, key: undefined }));
  });
  return c.read(result);
}

function refusals(c: Context): string[] {
  return c.once(['refusals'], (): string[] => []);
}

function asRefusal(c: Context, reason: Value): Shown<string> {
  return asOneOf(refusals(c), reason);
}

/** Why the unit cannot wear the item, or 0 if it can. */
function refusal(c: Context, wearer: Value, wanted: Value): Value {
  return c.invoke('refusal', { result: 'i32' }, [wearer, wanted], (unit, item) =>
    perItem(c, item, v.ZERO, (each) => {
      const reason = c.variable(v.ZERO);
      c.block((end) => {
        const refuseUnless = (condition: Value, message: string): void => {
          c.set(reason, refusals(c).push(message));
          c.jumpIf(v.not(condition), end);
        };
        if (each.bearer)
          refuseUnless(isOfClass(c, anyUnit(unit), each.bearer), `it is only for ${each.bearer.name}`);
        const { slot, count = 0 } = each.takes ?? {};
        if (slot && count > slot.holds)
          refuseUnless(v.ZERO, `it takes more of \`${slot.name}\` than there is`);
        const s = memberScope(c, each, { at: unit, of: each.bearer }, v.ZERO);
        if (c.plan.bans) refuseUnless(v.not(isCauseBanned(c, item, anyUnit(unit))), 'it is banned');
        for (const { condition, message } of each.requirements) refuseUnless(lower(s, condition), message);
        c.set(reason, 0);
      });
      return v.get(reason);
    }),
  );
}

function discard(c: Context, unit: Value, attachment: Value, item: Value): void {
  detach(c, attachment);
  trace(c, 'discard', () => ({ unit: asUnit(unit), item: asName(c, item) }));
}

/** Discards the oldest items of the slot until the new one fits. Gives whether any had to go. */
function makeRoom(c: Context, wearer: Value, { takes }: Item): Value {
  if (!takes || takes.slot.holds === Infinity) return v.ZERO;
  const { slot } = takes;
  return c.invoke('room', { key: [slot], result: 'i32' }, [wearer, v.int(takes.count)], (unit, needed) => {
    const sizeOf = (item: Value): Value =>
      c.invoke('size', { key: [slot], result: 'i32' }, [item], (which) =>
        perItem(c, which, v.ZERO, (each) =>
          each.takes?.slot === slot ? v.int(each.takes.count) : undefined,
        ),
      );
    const excess = c.variable(v.sub(needed, slot.holds));
    const change = (by: Value): void => c.set(excess, v.add(v.get(excess), by));
    forEachAttached(c, 'item', unit, (_, item) => change(sizeOf(item)));
    const isFull = c.keep(v.gt(v.get(excess), 0));
    forEachAttached(c, 'item', unit, (attachment, item, end) => {
      c.jumpIf(v.le(v.get(excess), 0), end);
      const size = sizeOf(item);
      change(v.neg(size));
      c.when(size, () => discard(c, unit, attachment, item));
    });
    return isFull;
  });
}

/** Puts on an item that is allowed. Gives whether that pushed another out. */
function putOn(c: Context, wearer: Value, chosen: Value): Value {
  return c.invoke('wear', { result: 'i32' }, [wearer, chosen], (unit, item) =>
    perItem(c, item, v.ZERO, (each) => {
      const displaced = makeRoom(c, unit, each);
      const attachment = attach(c, each, unit);
      initialise(memberScope(c, each, { at: unit, of: each.bearer }, attachment), each, attachment);
      trace(c, 'equip', () => ({ unit: asUnit(unit), item: each.name }));
      return displaced;
    }),
  );
}

export function equip(c: Context, unit: Value, item: Value): Value {
  const reason = refusal(c, unit, item);
  c.when(
    reason,
    () =>
      trace(c, 'refuse-item', () => ({
        unit: asUnit(unit),
        item: asName(c, item),
        reason: asRefusal(c, reason),
      })),
    () => putOn(c, unit, item),
  );
  return v.not(reason);
}

/** An item of a `wears` line, where a refusal or a full slot is the designer's mistake. */
export function wearDeclared(c: Context, unit: Value, item: Value, span: Span): void {
  c.when(v.select(isCauseBanned(c, item, anyUnit(unit)), v.ZERO, item), () => {
    const reason = refusal(c, unit, item);
    const wearer = asTemplate(c.load(c.cells.unit.template, unit));
    c.failIf(reason, span, [wearer, ' cannot wear ', asName(c, item), ': ', asRefusal(c, reason)]);
    const hint = 'take out one of the items that share its slot';
    c.failIf(putOn(c, unit, item), span, [wearer, ' has no room left for ', asName(c, item)], { hint });
  });
}

export function unequip(c: Context, unit: Value, unwanted: Value): Value {
  const found = c.variable(v.ZERO);
  forEachAttached(c, 'item', unit, (attachment, item, end) =>
    c.when(v.eq(item, unwanted), () => {
      discard(c, unit, attachment, item);
      c.set(found, 1);
      c.jump(end);
    }),
  );
  return c.read(found);
}

/** Also discards what the unit may no longer wear. A job that is not for its class changes nothing. */
export function setJob(c: Context, worker: Value, chosen: Value): void {
  c.invoke('job', {}, [worker, chosen], (unit, job) =>
    c.block((end) => {
      byHolder(c, job, c.facts.jobs.all(), ({ bearer }) =>
        c.jumpIf(v.not(isOfClass(c, anyUnit(unit), bearer)), end),
      );
      c.store(c.cells.unit.job, job, unit);
      trace(c, 'job', () => ({ unit: asUnit(unit), job: asName(c, job) }));
      // Losing one item can break what another requires.
      c.loop({}, (settled) => {
        const lost = c.variable(v.ZERO);
        forEachAttached(c, 'item', unit, (attachment, item) =>
          c.when(refusal(c, unit, item), () => {
            discard(c, unit, attachment, item);
            c.set(lost, 1);
          }),
        );
        c.jumpIf(v.not(v.get(lost)), settled);
      });
    }),
  );
}
