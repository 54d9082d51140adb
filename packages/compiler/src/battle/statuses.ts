import { MAX_ROLL } from '@fray/abi';
import type { Field, Status } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import { requireWhole } from '../emit/dice.ts';
import { asName, asNumber, asOneOf, asUnit, trace } from '../emit/notes.ts';
import { memberScope, scopeOf, type Scope, type Unit } from '../emit/scope.ts';
import { bitOf, forSharing, isOfClass } from '../emit/seats.ts';
import { nothing, type Case } from '../ir/builder.ts';
import type { Label, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Member } from '../layout/cells.ts';
import { lower } from '../lower/expressions.ts';
import { initialise } from '../lower/starting-values.ts';
import { attach, byHolder, detach, findAttached, forEachAttached, forEachAttachment } from './attachments.ts';
import { unitChanged } from './maximums.ts';
import { fire, react } from './reactions.ts';
import { addStacks } from './stacks.ts';
import { tallyCause, whenTallying } from './tallies.ts';

const ASKED_STATUSES = 12;

type Period = 'turns' | 'rounds';

/** How many stacks of a status a unit holds, over all its applications. */
export function heldCell(c: Context, status: Status): Member {
  return c.cells.unit.record.cellFor('held', status, 'i32');
}

export function stacksOf(c: Context, bearer: Value, status: Value): Value {
  const count = (unit: Value, which: Value): Value => {
    const stacks = c.variable(v.ZERO);
    byHolder(c, which, c.facts.statuses.all(), (each) => c.set(stacks, c.load(heldCell(c, each), unit)));
    return c.read(stacks);
  };
  if (v.known(status) !== undefined) return count(bearer, status);
  return c.share('stacks', { result: 'i32' }, [bearer, status], count);
}

function changeSkips(c: Context, unit: Value, by: 1 | -1): void {
  const skips = c.increase(c.cells.unit.skips, by, unit);
  if (!c.seats) return;
  const [{ skipping }, bit] = [c.cells.battle, bitOf(c, unit)];
  c.store(skipping, v.or(v.without(c.load(skipping), bit), v.select(skips, bit, 0)));
}

function announce(
  c: Context,
  event: 'applied' | 'expire',
  status: Status,
  unit: Value,
  attachment: Value,
): void {
  const id = v.int(c.causes.idOf(status));
  const own = status.reactions.filter((each) => each.event === event).sort((a, b) => a.layer - b.layer);
  for (const reaction of own) react(c, reaction, status, unit, attachment, [id]);
  fire(c, event, { at: unit, of: status.bearer }, [id]);
}

/** The turn or round under way does not count, so it is added on. */
function setLength(s: Scope, status: Status): Value | undefined {
  const { c } = s;
  if (!status.lasts) return undefined;
  const { length, unit } = status.lasts;
  const whole = requireWhole(
    c,
    v.min(lower(s, length), MAX_ROLL),
    `the number of ${unit} that a status lasts`,
    length.span,
  );
  const underWay = unit === 'turns' ? c.load(c.cells.unit.acting, s.self.at) : c.load(c.cells.battle.inRound);
  c.store(c.cells.attachment.left, v.add(v.convert(whole, 'i32'), underWay), s.attachment);
  if (unit === 'turns' && c.facts.features.has('interruptions'))
    c.store(c.cells.attachment.begun, underWay, s.attachment);
  return whole;
}

function application(
  c: Context,
  status: Status,
  unit: Value,
  count: Value | undefined,
  noRoom: Label,
): Value {
  const fresh = (): Value => {
    const attachment = attach(c, status, unit);
    c.store(c.cells.attachment.stacks, 1, attachment);
    c.increase(heldCell(c, status), 1, unit);
    if (status.skipsTurn) changeSkips(c, unit, 1);
    return attachment;
  };
  const { stacking } = status;
  if (stacking.kind === 'separately') return fresh();
  const renewed = (): Value => {
    const attachment = findAttached(c, 'status', v.int(c.causes.idOf(status)), unit);
    if (stacking.kind === 'renews') return attachment;
    const s = memberScope(c, status, { at: unit, of: status.bearer }, attachment);
    const limit = c.keep(lower(s, stacking.limit));
    c.jumpIf(v.lt(limit, 1), noRoom);
    if (count) return (addStacks(c, status, unit, attachment, count, limit), attachment);
    const more = v.le(v.bounded(v.add(c.load(c.cells.attachment.stacks, attachment), 1), 0, MAX_ROLL), limit);
    c.store(heldCell(c, status), c.increase(c.cells.attachment.stacks, more, attachment), unit);
    return attachment;
  };
  return c.either(c.load(heldCell(c, status), unit), 'i32', renewed, fresh);
}

/** Does nothing to the dead, to a unit that the status is not for, or with no time or stack to give. */
export function applyStatus(
  { c, credit }: Scope,
  target: Unit,
  status: Status,
  args: Map<Field, Value>,
  stacks: Value | undefined,
  span: Span,
): void {
  c.facts.statuses.add(status);
  const given = [...args.keys()];
  const apply = (unit: Value, source: Value, values: Value[], end: Label): void => {
    const { stacking } = status;
    const count = stacks && values.at(-1);
    const isNew = stacking.kind === 'separately' ? v.TRUE : v.not(c.load(heldCell(c, status), unit));
    const attachment = application(c, status, unit, count, end);
    c.store(c.cells.attachment.source, source, attachment);
    const s = memberScope(c, status, { at: unit, of: status.bearer }, attachment);
    initialise(s, status, attachment, (field) => values[given.indexOf(field)]);
    const withdrawIf = (condition: Value): void =>
      c.when(condition, () => {
        c.when(
          isNew,
          () => release(c, status, unit, attachment),
          () => expire(c, status, attachment),
        );
        c.jump(end);
      });
    if (stacking.kind === 'up-to') {
      c.when(isNew, () => {
        const limit = c.keep(lower(s, stacking.limit));
        withdrawIf(v.lt(limit, 1));
        if (count) addStacks(c, status, unit, attachment, v.sub(count, 1), limit);
      });
    }
    const length = setLength(s, status);
    if (length) withdrawIf(v.le(length, 0));
    tallyCause(c, { source: unit, cause: s.credit.cause }, 'uses');

    trace(c, 'status', () => ({
      unit: asUnit(unit),
      status: status.name,
      stacks: asNumber(c.load(heldCell(c, status), unit)),
      length: length && asNumber(length),
      per: status.lasts?.unit,
    }));
    unitChanged(c, unit, source);
    announce(c, 'applied', status, unit, attachment);
  };
  const canBear = v.and(c.load(c.cells.unit.alive, target.at), isOfClass(c, target, status.bearer));
  c.when(stacks ? v.and(canBear, v.gt(stacks, 0)) : canBear, () =>
    c.invoke(
      'apply',
      { key: [status, stacks !== undefined, ...given], span },
      [target.at, credit.source, ...args.values(), ...(stacks ? [stacks] : [])],
      (unit, source, ...values) => c.block((end) => apply(unit, source, values, end)),
    ),
  );
}

/** Applies a status that is only known at run time, and so takes its defaults. */
export function applyAny(
  { c, credit }: Scope,
  target: Unit,
  status: Value,
  stacks: Value | undefined,
  span: Span,
): void {
  const lacking = c.once(['lacking'], (): string[] => []);
  /** Gives the number of what is lacking, or 0. */
  const apply = (at: Value, which: Value, source: Value, count?: Value): Value => {
    const lack = c.variable(v.ZERO);
    const s = scopeOf(c, { credit: { source, cause: v.ZERO } });
    byHolder(c, which, c.facts.statuses.all(), (each) => {
      const needed = each.fields.slice(0, each.parameterCount).find((field) => !each.given.has(field));
      if (needed)
        c.set(
          lack,
          lacking.push(`${each.name} cannot be applied from here without a value for \`${needed.name}\``),
        );
      else applyStatus(s, forSharing(c, { ...target, at }), each, new Map(), count, span);
    });
    return c.read(lack);
  };
  const lack = c.share(
    'apply_any',
    { key: [stacks !== undefined], result: 'i32' },
    [target.at, status, credit.source, ...(stacks ? [stacks] : [])],
    apply,
  );
  const hint = 'give the parameter a default, or name the status where it is applied';
  c.failIf(lack, span, [asOneOf(lacking, lack)], { hint });
}

export function release(c: Context, status: Status, unit: Value, attachment: Value): void {
  c.increase(heldCell(c, status), v.neg(c.load(c.cells.attachment.stacks, attachment)), unit);
  if (status.skipsTurn) changeSkips(c, unit, -1);
  detach(c, attachment);
}

export function clearOne(c: Context, unit: Value, attachment: Value, cause: Value, quietly: boolean): void {
  byHolder(c, cause, c.facts.statuses.all(), (status) => release(c, status, unit, attachment));
  if (!quietly)
    trace(c, 'status-end', () => ({ unit: asUnit(unit), status: asName(c, cause), how: 'cleared' as const }));
}

/** Ends one status of a unit, or with 0 all of them, without their `on expire`. */
function clear(c: Context, bearer: Value, which: Value, quietly: boolean): void {
  if (!c.isWritten(c.cells.unit.lastStatus)) return;
  c.invoke('clear', { key: [quietly] }, [bearer, which], (unit, wanted) =>
    forEachAttached(c, 'status', unit, (attachment, cause) =>
      c.when(v.and(v.ne(cause, 0), v.or(v.not(wanted), v.eq(cause, wanted))), () =>
        clearOne(c, unit, attachment, cause, quietly),
      ),
    ),
  );
}

export function clearStatus(c: Context, unit: Value, status: Value): void {
  clear(c, unit, status, false);
}

export function endStatuses(c: Context, unit: Value): void {
  clear(c, unit, v.ZERO, true);
}

function isDeathOwed(c: Context): boolean {
  const hearsDeath = ({ reactions }: Status): boolean => reactions.some(({ event }) => event === 'death');
  return c.facts.features.has('revival') && c.facts.statuses.all().some(hearsDeath);
}

/** A unit revived by its `on death` loses its statuses at once, but they still hear of that death. */
export function endStatusesOfRevived(c: Context, revived: Value): void {
  const { formerCause, owedDeath } = c.cells.attachment;
  if (isDeathOwed(c)) {
    forEachAttached(c, 'status', revived, (attachment, cause) =>
      c.when(cause, () => {
        c.store(formerCause, cause, attachment);
        c.store(owedDeath, c.load(c.cells.unit.deaths, revived), attachment);
      }),
    );
  }
  endStatuses(c, revived);
}

export function hearingOfDeath(c: Context, unit: Value, write: () => void): void {
  if (!isDeathOwed(c)) return write();
  const { owedDeath } = c.cells.attachment;
  const death = c.increase(c.cells.unit.deaths, 1, unit);
  write();
  forEachAttached(c, 'status', unit, (attachment) =>
    c.when(v.eq(c.load(owedDeath, attachment), death), () => c.store(owedDeath, 0, attachment)),
  );
  c.increase(c.cells.unit.deaths, -1, unit);
}

/** What an attachment counts as for the death that its bearer is hearing of. */
export function causeAtDeath(c: Context, unit: Value, attachment: Value, cause: Value): Value {
  if (!isDeathOwed(c)) return cause;
  const { formerCause, owedDeath } = c.cells.attachment;
  const isOwed = v.eq(c.load(owedDeath, attachment), c.load(c.cells.unit.deaths, unit));
  return v.select(isOwed, c.load(formerCause, attachment), cause);
}

export function expire(c: Context, status: Status, attachment: Value): void {
  c.invoke('expire', { key: [status] }, [attachment], (at) => {
    const unit = c.load(c.cells.attachment.bearer, at);
    release(c, status, unit, at);
    trace(c, 'status-end', () => ({ unit: asUnit(unit), status: status.name, how: 'expired' as const }));
    unitChanged(c, unit);
    announce(c, 'expire', status, unit, at);
  });
}

/** Counts down a unit's statuses at the end of its turn, or everyone's at the end of a round. */
export function countDown(c: Context, period: Period, unit: Value = v.ZERO): void {
  const timed = c.facts.statuses.all().filter((status) => status.lasts?.unit === period);
  if (timed.length === 0) return;
  const { left, begun } = c.cells.attachment;
  const isOver = (attachment: Value): Value =>
    v.le(c.load(left, attachment), period === 'turns' ? c.load(begun, attachment) : 0);
  const forEachTimed = (write: (status: Status, attachment: Value) => void): void => {
    const visit = (attachment: Value, cause: Value): void =>
      byHolder(c, cause, timed, (status) => write(status, attachment));
    if (period === 'turns') forEachAttached(c, 'status', unit, visit);
    else forEachAttachment(c, visit);
  };
  // All are counted before any expires, since an `on expire` may apply or renew others.
  const anyOver = c.variable(v.ZERO);
  forEachTimed((_, attachment) => {
    c.increase(left, -1, attachment);
    if (period === 'turns' && c.isWritten(begun))
      c.store(begun, v.min(c.load(begun, attachment), c.load(c.cells.unit.acting, unit)), attachment);
    c.set(anyOver, v.or(isOver(attachment), v.get(anyOver)));
  });
  c.when(v.get(anyOver), () =>
    forEachTimed((status, attachment) => c.when(isOver(attachment), () => expire(c, status, attachment))),
  );
}

export function tallyHeld(c: Context, unit: Value): void {
  const statuses = c.facts.statuses.all();
  const count = (cause: Value, amount?: Value): void =>
    tallyCause(c, { source: unit, cause }, 'turnsHeld', amount);
  const ask = (status: Status): void =>
    count(v.int(c.causes.idOf(status)), v.ne(c.load(heldCell(c, status), unit), 0));
  // With many statuses it is quicker to go by those borne, except the ones that can be borne several times.
  const walked = statuses.filter(
    ({ stacking }) => statuses.length > ASKED_STATUSES && stacking.kind !== 'separately',
  );
  const cases = (cause: Value): Case[] => [
    { values: walked.map((each) => c.causes.idOf(each)), body: () => count(cause) },
  ];
  whenTallying(c, () => {
    if (walked.length > 0)
      forEachAttached(c, 'status', unit, (_, cause) => c.switch(cause, cases(cause), nothing));
    const asked =
      walked.length > 0 ? statuses.filter(({ stacking }) => stacking.kind === 'separately') : statuses;
    c.when(c.load(c.cells.unit.lastStatus, unit), () => asked.forEach(ask));
  });
}

/** The first status that makes the unit skip its turn. */
export function skippingStatus(c: Context, unit: Unit): Value {
  return c.facts.statuses
    .all()
    .filter((status) => status.skipsTurn)
    .reduceRight(
      (later, status) =>
        c.keep(v.select(c.load(heldCell(c, status), unit.at), v.int(c.causes.idOf(status)), later)),
      v.ZERO,
    );
}
