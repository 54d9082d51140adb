import type { Field, Item, Status, Type } from '@fray/checker';
import { byHolder, forEachAttached, possibleMembers } from '../battle/attachments.ts';
import { cooldownCell } from '../battle/offers.ts';
import { Context, type Shown } from '../emit/context.ts';
import { blockCellOf, elementCellOf, isListVar } from '../emit/field-cells.ts';
import { asName, asTemplate } from '../emit/notes.ts';
import { elementOf, formatOf, inner } from '../emit/representation.ts';
import { anyUnit, type Unit } from '../emit/scope.ts';
import { isMortal, isOfClass, lineagesOf } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { readBase } from '../lower/fields.ts';
import { isByTile } from '../lower/starting-values.ts';
import { forEachSlot } from '../vars/owners.ts';
import { see, seeColumns, seeElements, seeValue, seeWhichNumber, withSide, type Eye } from './features.ts';

// The features of the fields of one unit, team or status, or of the rules.

/** A formula may roll, and a stat's list says no more than the unit's name does. */
export function isSeeable({ role, type }: Field): boolean {
  return role !== 'formula' && !(role === 'stat' && type.kind === 'list');
}

/** `owner` is the team whose field it is. A unit's template, if given, tells like fields apart. */
export function seeField(eye: Eye, field: Field, record: Unit, owner: Value, template?: Shown): void {
  const { c } = eye;
  const { name, type, hidden, index } = field;
  if (!isSeeable(field) || (isByTile(field) && !eye.isExact)) return;
  const isSeen = hidden === 'secret' ? v.ZERO : hidden ? c.keep(v.eq(owner, eye.team)) : v.TRUE;
  const read = (key?: Value): Value => readBase(c, { field, owner: record, key });
  const block = blockCellOf(c, field);
  if (block) {
    return forEachSlot(c, field, record.at, (base) => {
      const address = c.load(block, base);
      if (isListVar(field)) see(eye, [name, 'count'], c.load(c.cells.list.length, address));
      c.when(isSeen, () => seeElements(eye, name, address, elementCellOf(c, field), elementOf(type)));
    });
  }
  c.when(isSeen, () => {
    if (index) {
      const format = formatOf(c, { kind: 'member', of: index });
      return c.count(v.TRUE, v.int(index.members.length + 1), 1, {}, (key) =>
        seeValue(eye, [name, { format, value: key }], read(key), type),
      );
    }
    const value = read();
    seeValue(eye, [name], value, type);
    if (field.role !== 'var') return;
    seeColumns(eye, [name], value, type);
    if (template && ['bool', 'member'].includes(inner(type).kind))
      seeValue(eye, [template, name], value, type);
  });
}

function seeAttachments(eye: Eye, unit: Value, team: Value): void {
  const { c } = eye;
  const { stacks, left } = c.cells.attachment;
  for (const chain of ['status', 'item'] as const) {
    const holders: readonly (Status | Item)[] =
      chain === 'status' ? c.facts.statuses.all() : c.facts.items.all();
    forEachAttached(c, chain, unit, (at, cause) =>
      c.when(cause, () => {
        see(eye, ['has', asName(c, cause)], 1);
        byHolder(c, cause, holders, (holder) => {
          const about = { ...eye, label: `${eye.label} ${holder.name}`.trim() };
          if (holder.kind === 'status' && holder.stacking.kind === 'up-to')
            see(about, ['stacks'], c.load(stacks, at));
          if (holder.kind === 'status' && holder.lasts) see(about, ['left'], c.load(left, at));
          for (const field of holder.fields) seeField(about, field, anyUnit(at), team);
        });
      }),
    );
  }
}

/** From 0 to 1, and 0 for a unit that has no life. */
export function lifeShareOf(c: Context, unit: Value): Value {
  const { life, maxLife } = c.cells.unit;
  const [now, most] = [v.convert(c.load(life, unit), 'f64'), v.convert(c.load(maxLife, unit), 'f64')];
  const share = v.select(v.gt(most, 0), v.min(v.max(v.div(now, most), 0), 1), 0);
  return c.keep(v.select(isMortal(c, anyUnit(unit)), share, 0));
}

/** The share of its life that a unit has lost. */
export function woundsOf(c: Context, unit: Value): Value {
  return c.keep(v.select(isMortal(c, anyUnit(unit)), v.sub(v.float(1), lifeShareOf(c, unit)), 0));
}

function writeUnit(viewer: Eye, at: Value, isOneOfMany: boolean): void {
  const { c } = viewer;
  const [unit, cells] = [anyUnit(at), c.cells.unit];
  const team = c.load(cells.team, at);
  const eye = withSide(viewer, team);
  const template = asTemplate(c.load(cells.template, at));
  const share = lifeShareOf(c, at);
  see(eye, [template], 1);
  see(eye, ['with life'], isMortal(c, unit));
  see(eye, ['life share'], share);
  // It rises fastest near death, which makes finishing a unit off worth more than scratching several.
  see(eye, ['root of life share'], v.sqrt(share));
  see(eye, [template, 'is benched'], c.load(cells.benched, at));
  see(eye, ['skips turns'], v.ne(c.load(cells.skips, at), 0));
  seeValue(eye, ['job'], c.load(cells.job, at), { kind: 'job' });
  if (isOneOfMany) {
    see(eye, [template, 'life share'], share);
    seeValue(eye, [template], c.load(cells.tile, at), { kind: 'tile' });
  }
  for (const of of lineagesOf(c, unit)) {
    c.when(isOfClass(c, unit, of), () => {
      for (const field of of.fields.flatMap((each) => (each.pool ? [each, each.pool.max] : [each])))
        seeField(eye, field, { at, of }, team, isOneOfMany && !eye.isExact ? template : undefined);
    });
  }
  for (const action of possibleMembers(c, unit, ({ actions }) => actions.filter(({ cooldown }) => cooldown)))
    see(eye, [action.name.name, 'cooldown'], c.load(cooldownCell(c, action), at));
  seeAttachments(eye, at, team);
}

/** `isOneOfMany` if its features are added to those of the other units. */
export function seeUnit(eye: Eye, unit: Value, isOneOfMany: boolean): void {
  const options = { key: [eye.label, eye.isExact], outlined: true };
  eye.c.invoke('see_unit', options, [eye.team, unit], (team, at) =>
    writeUnit({ ...eye, team }, at, isOneOfMany),
  );
}

/** A target of an action, or an option of a pick. */
export function seeOption(eye: Eye, value: Value, type: Type): void {
  const { c } = eye;
  if (inner(type).kind === 'unit') c.when(value, () => seeUnit({ ...eye, label: 'target' }, value, false));
  if (inner(type).kind !== 'tile') seeValue(eye, [], value, type);
  seeColumns(eye, [], value, type);
  seeWhichNumber(eye, [], value, type);
}
