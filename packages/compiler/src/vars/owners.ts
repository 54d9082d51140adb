import type { Field } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { blockCellOf, cellOf, elementCellOf, isFollowed } from '../emit/field-cells.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Member } from '../layout/cells.ts';

/** What keeps fields from one round to the next. */
export const OWNERS = ['rules', 'team', 'unit', 'attachment', 'piece'] as const;
export type Owner = (typeof OWNERS)[number];

/** All that records of this kind have between them. */
export function fieldsOwnedBy({ facts, program }: Context, owner: Owner): Field[] {
  const { rules, team, classes, statuses, items, pieces } = program;
  return facts.once('fields owned by', owner, () => {
    const declarers = {
      rules: [rules],
      team: [team],
      unit: classes,
      attachment: [...statuses, ...items],
      piece: pieces,
    };
    const fields = declarers[owner].flatMap((each) => each.fields);
    return owner === 'rules' && rules.terrain ? [...fields, rules.terrain.field] : fields;
  });
}

/** How many bytes of their pool the records take, those that have gone or ended included. */
function usedBy(c: Context, owner: Exclude<Owner, 'rules'>): Value {
  const { unitCount, attachmentBytes, pieceBytes } = c.cells.battle;
  if (owner === 'team') return v.int(c.teamCount * c.map.teams.stride);
  if (owner === 'unit') return v.mul(c.load(unitCount), c.map.units.stride);
  return c.load(owner === 'piece' ? pieceBytes : attachmentBytes);
}

export function forEachRecord(c: Context, owner: Owner, visit: (at: Value) => void, used?: Value): void {
  if (owner === 'rules') return visit(v.ZERO);
  const { start, stride } = c.map[`${owner}s`];
  c.count(v.int(start), v.add(used ?? usedBy(c, owner), start), stride, {}, (at) => visit(at));
}

/** Visits where a field lies for each of its keys, as a base for its cell. */
export function forEachSlot(c: Context, { index }: Field, at: Value, visit: (base: Value) => void): void {
  if (index) c.count(at, v.add(at, 8 * index.members.length), 8, {}, (base) => visit(base));
  else visit(at);
}

/** The cells that a new record must start without. */
export function followedCells(c: Context, owner: Owner): Member[] {
  return c.facts.once('followed cells', owner, () =>
    fieldsOwnedBy(c, owner).flatMap((field) =>
      [...new Set([blockCellOf(c, field), isFollowed(field) ? cellOf(c, field) : undefined])].filter(
        (cell) => cell !== undefined,
      ),
    ),
  );
}

/** Replaces every value that a field of one record holds. With `dropsNone`, a list loses what becomes `none`. */
export function updateStored(
  c: Context,
  field: Field,
  at: Value,
  change: (value: Value) => Value,
  dropsNone = false,
): void {
  const [cell, blockCell, element] = [cellOf(c, field), blockCellOf(c, field), elementCellOf(c, field)];
  forEachSlot(c, field, at, (base) => {
    if (cell !== blockCell && c.isWritten(cell)) c.store(cell, change(c.load(cell, base)), base);
    if (!blockCell || !c.isWritten(blockCell)) return;
    const block = c.load(blockCell, base);
    const to = c.variable(block);
    c.count(block, v.add(block, v.mul(c.load(c.cells.list.length, block), 8)), 8, {}, (from) => {
      const value = c.keep(change(c.load(element, from)));
      c.store(element, value, v.get(to));
      c.set(to, v.add(v.get(to), dropsNone ? v.select(value, v.int(8), 0) : 8));
    });
    if (dropsNone) c.store(c.cells.list.length, v.shr(v.sub(v.get(to), block), 3), block);
  });
}
