import type { Field, Modifier } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { cellOf } from '../emit/field-cells.ts';
import { asCause, asNumber, asOneOf, asUnit, tell, whenExplaining } from '../emit/notes.ts';
import { bearerOf, memberScope, type Scope, type Unit } from '../emit/scope.ts';
import { classesOf, forSharing } from '../emit/seats.ts';
import type { Cell, Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Holder } from '../layout/causes.ts';
import { lowerBody } from '../lower/calls.ts';
import { keysOf, keyValue, readBase, type Place } from '../lower/fields.ts';
import { inOrder, possibleMembers } from './attachments.ts';

export function modifiersOf(c: Context, unit: Unit): Modifier[] {
  return c.once(['modifiers', classesOf(c, unit)], () =>
    possibleMembers(c, unit, (holder) => holder.modifiers),
  );
}

function writesAny(c: Context, modifier: Modifier, cells: { has(cell: Cell): boolean }): boolean {
  return modifier.writes.some((field) => cells.has(cellOf(c, field)));
}

export function isModified(c: Context, { field, owner }: Place): boolean {
  if (field.owner !== 'unit') return false;
  const modifiers = modifiersOf(c, forSharing(c, owner));
  const written = (): Cell[] => modifiers.flatMap(({ writes }) => writes.map((each) => cellOf(c, each)));
  return c.once(['modified', modifiers], () => new Set(written())).has(cellOf(c, field));
}

/** The stat, and every stat whose running value can find its way into it. */
function statsFeeding(c: Context, field: Field, unit: Unit): Map<Cell, Field> {
  const stats = new Map<Cell, Field>([[cellOf(c, field), field]]);
  for (let size = 0; size !== stats.size;) {
    size = stats.size;
    for (const modifier of modifiersOf(c, unit).filter((each) => writesAny(c, each, stats))) {
      for (const read of modifier.reads) if (!stats.has(cellOf(c, read))) stats.set(cellOf(c, read), read);
    }
  }
  return stats;
}

function valueAtKey(c: Context, values: Variable[], key: Value | undefined): Value {
  const [first = v.ZERO, ...others] = values.map((each) => c.read(each));
  return key
    ? others.reduce((found, value, at) => c.keep(v.select(v.eq(key, at + 2), value, found)), first)
    : first;
}

/** Inside a `modify`, the stat's value so far. */
export function readRunning({ c, running }: Scope, { field, key }: Place): Value | undefined {
  const values = running?.get(cellOf(c, field));
  return values && valueAtKey(c, values, key);
}

export function setRunning(s: Scope, place: Place, change: (old: () => Value) => Value): void {
  const { c } = s;
  const values = s.running?.get(cellOf(c, place.field));
  // A stat that cannot affect the one being read is not followed.
  if (!values) return;
  const value = c.keep(change(() => valueAtKey(c, values, place.key)));
  values.forEach((each, at) =>
    c.set(each, place.key ? v.select(v.eq(place.key, at + 1), value, v.get(each)) : value),
  );
}

function explain(c: Context, { field, owner, key }: Place, holder: Holder, from: Value, to: Value): void {
  const names = field.index?.members.map(({ name }) => name) ?? [];
  const by = asCause(v.int(c.causes.idOf(holder)));
  const parts = { unit: asUnit(owner.at), stat: field.name, keys: key ? [asOneOf(names, key)] : [], by };
  c.when(v.ne(from, to), () =>
    whenExplaining(c, () => tell(c, 'modifier', { ...parts, from: asNumber(from), to: asNumber(to) })),
  );
}

/** A stat with every `modify` applied, but before `at least`. */
export function finalValue(c: Context, { field, owner: given, key: wanted }: Place): Value {
  const [cell, unit] = [cellOf(c, field), forSharing(c, given)];
  const options = { key: [field, unit.of], result: cell.kind, span: field.span };
  return c.invoke('stat', options, [unit.at, wanted ?? v.ZERO], (at, keyGiven) => {
    const [owner, key] = [{ at, of: unit.of }, field.index && keyGiven];
    const running = new Map<Cell, Variable[]>();
    for (const [each, stat] of statsFeeding(c, field, owner)) {
      running.set(
        each,
        keysOf(stat).map((member) => c.variable(readBase(c, { field: stat, owner, key: keyValue(member) }))),
      );
    }
    const current = (): Value => valueAtKey(c, running.get(cell) ?? [], key);
    const relevant = (holder: Holder): Modifier[] =>
      holder.modifiers.filter((each) => writesAny(c, each, running));
    inOrder(c, owner, relevant, (modifier, holder, attachment) => {
      const before = c.plan.events && cell.kind === 'number' ? current() : undefined;
      lowerBody(
        { ...memberScope(c, holder, { at, of: bearerOf(holder) }, attachment), running },
        modifier.body,
      );
      if (before) explain(c, { field, owner, key }, holder, before, current());
    });
    return current();
  });
}
