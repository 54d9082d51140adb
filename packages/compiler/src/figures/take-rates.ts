import type { Context } from '../emit/context.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { counts } from './samples.ts';

// A battle makes hundreds of offers of a few options, and a call into the engine costs more than a decision. So each
// option's counts are kept in a table until the battle ends. One whose place there is taken goes straight to the engine.

const ENTRIES = 2048;
const ENTRY_BYTES = 32;
const ENTRY = {
  /** Plus 1, and 0 while the place is free. */
  series: looseCell('i32', 0),
  seat: looseCell('i32', 4),
  option: looseCell('i32', 8),
  lastDecision: looseCell('i32', 12),
  offered: looseCell('i32', 16),
  taken: looseCell('i32', 20),
  next: looseCell('i32', 24),
};
/** Lies before the entries. */
const LATEST_ENTRY = looseCell('i32');

export interface Offer {
  series: Value;
  seat: Value;
  option: Value;
  /** Offers with the same number count as one. */
  decision: Value;
  isTaken: boolean;
}

function send(c: Context, series: Value, seat: Value, option: Value, taken: Value, offered: Value): void {
  const floats = [option, v.ZERO, v.ZERO, taken, offered].map((each) => v.convert(each, 'f64'));
  c.host('sample', series, seat, ...(floats as [Value, Value, Value, Value, Value]));
}

export function countOffer(c: Context, offer: Offer): void {
  const table = v.int(c.map.takeRates.start);
  const args = [offer.series, offer.seat, offer.option, offer.decision, v.int(Number(offer.isTaken))];
  c.invoke('count_offer', { outlined: true }, args, (series, seat, option, decision, taken) => {
    const place = v.and(v.add(v.add(v.mul(series, 389), v.mul(seat, 1021)), option), ENTRIES - 1);
    const entry = c.keep(v.add(v.mul(v.add(place, 1), ENTRY_BYTES), table));
    const key = [
      [ENTRY.series, v.add(series, 1)],
      [ENTRY.seat, seat],
      [ENTRY.option, option],
    ] as const;
    c.unless(c.load(ENTRY.series, entry), () => {
      for (const [cell, value] of key) c.store(cell, value, entry);
      for (const cell of [ENTRY.offered, ENTRY.taken]) c.store(cell, 0, entry);
      c.store(ENTRY.lastDecision, v.xor(decision, 1), entry);
      c.store(ENTRY.next, c.load(LATEST_ENTRY, table), entry);
      c.store(LATEST_ENTRY, entry, table);
    });
    c.when(
      key.reduce((all, [cell, value]) => v.and(all, v.eq(c.load(cell, entry), value)), v.TRUE),
      () => {
        c.increase(ENTRY.offered, v.ne(c.load(ENTRY.lastDecision, entry), decision), entry);
        c.increase(ENTRY.taken, taken, entry);
        c.store(ENTRY.lastDecision, decision, entry);
      },
      () => {
        c.host('offer', series, seat, v.convert(option, 'f64'), decision);
        send(c, series, seat, option, taken, v.ZERO);
      },
    );
  });
}

function emptyTable(c: Context, visit: (entry: Value) => void): void {
  if (!counts(c, 'choices')) return;
  const table = v.int(c.map.takeRates.start);
  c.loop({}, (end) => {
    const entry = c.load(LATEST_ENTRY, table);
    c.jumpIf(v.not(entry), end);
    visit(entry);
    c.store(ENTRY.series, 0, entry);
    c.store(LATEST_ENTRY, c.load(ENTRY.next, entry), table);
  });
}

/** A battle that failed has left its counts behind. */
export function dropTakeRates(c: Context): void {
  emptyTable(c, () => {});
}

export function sendTakeRates(c: Context): void {
  emptyTable(c, (entry) => {
    const read = (name: keyof typeof ENTRY): Value => c.load(ENTRY[name], entry);
    send(c, v.sub(read('series'), 1), read('seat'), read('option'), read('taken'), read('offered'));
  });
}
