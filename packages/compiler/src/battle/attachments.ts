import { MAX_ATTACHMENTS, withCommas } from '@fray/abi';
import { lineage, type Item, type Job, type Status } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import type { Unit } from '../emit/scope.ts';
import { byClass, lineagesOf } from '../emit/seats.ts';
import { nothing } from '../ir/builder.ts';
import type { Label, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Holder } from '../layout/causes.ts';
import type { Member } from '../layout/cells.ts';
import { followedCells } from '../vars/owners.ts';

// Statuses applied and items worn lie in one array, oldest first, and each unit chains its own. One that ends
// only loses its cause, so a walk is never pulled from under a reaction; the array is closed up between rounds.

type Chain = 'item' | 'status';

function endsOf(c: Context, chain: Chain): [first: Member, last: Member] {
  const { firstItem, lastItem, firstStatus, lastStatus } = c.cells.unit;
  return chain === 'item' ? [firstItem, lastItem] : [firstStatus, lastStatus];
}

function link(c: Context, chain: Chain, unit: Value, attachment: Value): void {
  const [first, last] = endsOf(c, chain);
  const before = c.load(last, unit);
  c.store(c.cells.attachment.next, 0, attachment);
  c.when(
    before,
    () => c.store(c.cells.attachment.next, attachment, before),
    () => c.store(first, attachment, unit),
  );
  c.store(last, attachment, unit);
  if (!notesBorne(c)) return;
  const { bears } = c.cells.unit;
  c.store(
    bears,
    v.or(c.load(bears, unit), v.shl(v.TRUE, c.load(c.cells.attachment.cause, attachment))),
    unit,
  );
}

/** The solver would tell like states apart by the bits of what has ended. */
function notesBorne({ plan }: Context): boolean {
  return plan.specialise && plan.dice !== 'asked';
}

/** False only if the unit has none of these. It spares most events and stats a walk along all that the unit has. */
function mayBear(c: Context, unit: Value, holders: Holder[]): Value {
  const bits = holders.reduce((all, holder) => all | (1 << c.causes.idOf(holder)), 0);
  return notesBorne(c) ? v.and(c.load(c.cells.unit.bears, unit), bits) : v.TRUE;
}

export function attach(c: Context, holder: Item | Status, unit: Value): Value {
  const { start, end, stride } = c.map.attachments;
  const used = c.increase(c.cells.battle.attachmentBytes, stride);
  const limit = withCommas(MAX_ATTACHMENTS);
  c.failIf(v.gt(used, end - start), holder.span, [
    `more than ${limit} statuses and items are in play at once`,
  ]);
  const attachment = c.keep(v.add(used, start - stride));
  // A battle can stop in a starting value, and must not then show what another left in this place.
  if (c.plan.decisions === 'caller')
    c.copy(attachment, v.int(c.once(['blank attachment'], () => c.data.allocate(stride))), stride);
  c.store(c.cells.attachment.cause, c.causes.idOf(holder), attachment);
  c.store(c.cells.attachment.bearer, unit, attachment);
  c.store(c.cells.attachment.owedDeath, 0, attachment);
  for (const cell of followedCells(c, 'attachment')) c.zero(cell, attachment);
  link(c, holder.kind, unit, attachment);
  return attachment;
}

export function detach(c: Context, attachment: Value): void {
  c.store(c.cells.attachment.cause, 0, attachment);
  c.store(c.cells.battle.anyEnded, 1);
}

type Visit = (attachment: Value, cause: Value, end: Label) => void;

/** Visits what the unit had when the walk began, with the ended ones as cause 0. */
export function forEachAttached(c: Context, chain: Chain, unit: Value, visit: Visit, span?: Span): void {
  const [first, last] = endsOf(c, chain);
  const final = c.load(last, unit);
  c.when(final, () => {
    const next = c.variable(c.load(first, unit));
    c.loop(span ? c.counted(span, MAX_ATTACHMENTS) : {}, (end) => {
      const attachment = c.read(next);
      visit(attachment, c.load(c.cells.attachment.cause, attachment), end);
      c.jumpIf(v.eq(attachment, final), end);
      c.set(next, c.load(c.cells.attachment.next, attachment));
    });
  });
}

export function forEachAttachment(c: Context, visit: Visit): void {
  const { start, stride } = c.map.attachments;
  if (!c.isWritten(c.cells.battle.attachmentBytes)) return;
  c.count(v.int(start), v.add(c.load(c.cells.battle.attachmentBytes), start), stride, {}, (attachment, end) =>
    visit(attachment, c.load(c.cells.attachment.cause, attachment), end),
  );
}

/** The unit's oldest application of a status or copy of an item, or 0. */
export function findAttached(c: Context, chain: Chain, which: Value, bearer: Value): Value {
  return c.invoke('find', { key: [chain], result: 'i32' }, [bearer, which], (unit, wanted) => {
    const found = c.variable(v.ZERO);
    forEachAttached(c, chain, unit, (attachment, cause, end) =>
      c.when(v.eq(cause, wanted), () => {
        c.set(found, attachment);
        c.jump(end);
      }),
    );
    return c.read(found);
  });
}

/** Branches on which of these a value is, and does nothing for any other. */
export function byHolder<H extends Holder>(
  c: Context,
  cause: Value,
  holders: readonly H[],
  write: (holder: H) => void,
): void {
  const id = v.known(cause);
  if (id !== undefined) return holders.filter((holder) => holder === c.causes.all[id - 1]).forEach(write);
  c.switch(
    cause,
    holders.map((holder) => ({ values: [c.causes.idOf(holder)], body: () => write(holder) })),
    nothing,
  );
}

/** Closes up the array. No walk may be under way. */
export function compactAttachments(c: Context): void {
  const { attachmentBytes, anyEnded } = c.cells.battle;
  const { start, stride } = c.map.attachments;
  const compact = (): void => {
    forEachAttachment(c, (attachment) => {
      const unit = c.load(c.cells.attachment.bearer, attachment);
      for (const cell of [...endsOf(c, 'item'), ...endsOf(c, 'status'), c.cells.unit.bears])
        c.store(cell, 0, unit);
    });
    const to = c.variable(v.int(start));
    forEachAttachment(c, (attachment, cause) =>
      c.when(cause, () => {
        const [moved, unit] = [c.read(to), c.load(c.cells.attachment.bearer, attachment)];
        c.copy(moved, attachment, stride);
        // Statuses are numbered before items.
        const isItem =
          c.facts.items.all().length > 0
            ? v.gt(cause, c.causes.actionCount + c.program.statuses.length)
            : v.ZERO;
        c.when(
          isItem,
          () => link(c, 'item', unit, moved),
          () => link(c, 'status', unit, moved),
        );
        c.set(to, v.add(moved, stride));
      }),
    );
    c.store(attachmentBytes, v.sub(v.get(to), start));
    c.store(anyEnded, 0);
  };
  c.seldom(c.load(anyEnded), () => c.invoke('compact', { outlined: true }, [], compact));
}

/** The jobs, items and statuses in play that this unit can have. */
export function holdersFor(c: Context, unit: Unit): (Job | Item | Status)[] {
  const classes = lineagesOf(c, unit);
  const inPlay = [c.facts.jobs.all(), c.facts.items.all(), c.facts.statuses.all()];
  return c.once(['holders', classes, ...inPlay], () =>
    inPlay
      .flat()
      .filter(({ bearer }) => (bearer ? classes.has(bearer) : classes.size > 0))
      .sort((a, b) => c.causes.idOf(a) - c.causes.idOf(b)),
  );
}

type MembersOf<T> = (holder: Holder) => T[];

/** Every reaction or modifier of some kind that this unit can have. */
export function possibleMembers<T>(c: Context, unit: Unit, membersOf: MembersOf<T>): T[] {
  return [...lineagesOf(c, unit), ...holdersFor(c, unit)].flatMap(membersOf);
}

/** The one order of reactions and modifiers: by layer, then class, job, items and statuses, oldest first. */
export function inOrder<T extends { layer: number }>(
  c: Context,
  unit: Unit,
  membersOf: MembersOf<T>,
  run: (member: T, holder: Holder, attachment: Value) => void,
  causeOf: (attachment: Value, cause: Value) => Value = (_, cause) => cause,
): void {
  const layers = new Set(possibleMembers(c, unit, membersOf).map(({ layer }) => layer));
  for (const layer of [...layers].sort((a, b) => a - b)) {
    const inLayer: MembersOf<T> = (holder) => membersOf(holder).filter((member) => member.layer === layer);
    const runAll = (holder: Holder, attachment: Value): void =>
      inLayer(holder).forEach((member) => run(member, holder, attachment));
    const takesPart = (holder: Holder): boolean => inLayer(holder).length > 0;
    byClass(
      c,
      unit,
      (each) => lineage(each).filter(takesPart),
      (classes) => classes.forEach((each) => runAll(each, v.ZERO)),
    );
    for (const kind of ['job', 'item', 'status'] as const) {
      const holders = holdersFor(c, unit).filter((holder) => holder.kind === kind && takesPart(holder));
      if (holders.length === 0) continue;
      if (kind === 'job')
        byHolder(c, c.load(c.cells.unit.job, unit.at), holders, (job) => runAll(job, v.ZERO));
      else
        c.when(mayBear(c, unit.at, holders), () =>
          forEachAttached(c, kind, unit.at, (at, cause) =>
            byHolder(c, causeOf(at, cause), holders, (holder) => runAll(holder, at)),
          ),
        );
    }
  }
}
