import type { Expression, Field, FieldPlace, Member as Key } from '@fray/checker';
import { finalValue, isModified, readRunning } from '../battle/modifiers.ts';
import { readFormula, recipeOf } from '../battle/templates.ts';
import { Context } from '../emit/context.ts';
import { cellOf, isListVar } from '../emit/field-cells.ts';
import { store } from '../emit/lists/list.ts';
import { constantValue } from '../emit/representation.ts';
import { anyUnit, scopeOf, type Scope, type Unit } from '../emit/scope.ts';
import { templatesOf } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lowerElementOf, readElement, type VarElement } from '../vars/many-values.ts';
import { lower, lowerUnit } from './expressions.ts';
import { lowerList } from './lists/expressions.ts';

/** A field of one unit, team, piece, hit or attachment, or of the rules. Only a unit's `of` means anything. */
export interface Place {
  field: Field;
  owner: Unit;
  key: Value | undefined;
  /** For a var by number or by tile. */
  element?: VarElement;
}

export function keysOf(field: Field): (Key | undefined)[] {
  return field.index?.members ?? [undefined];
}

export function keyValue(key: Key | undefined): Value | undefined {
  return key && v.int(key.index + 1);
}

export function baseOf({ owner, key }: Place): Value {
  return key ? v.add(owner.at, v.mul(v.sub(key, 1), 8)) : owner.at;
}

/** The value, if nothing ever changes this field and every unit that this can be starts with the same. */
function unchanging(c: Context, { field, owner, key }: Place): Value | undefined {
  if (!c.plan.specialise || !c.plan.trial || field.owner !== 'unit' || field.pool || key) return undefined;
  if (c.facts.assigned.has(field)) return undefined;
  return c.once(['unchanging', field, v.known(owner.at), owner.of, owner.exact], () => {
    const values = templatesOf(c, owner).map((template) => {
      const start = recipeOf(c, template).constants.get(field)?.[0];
      return start && constantValue(c, start, field.type);
    });
    const [first] = values;
    return values.every((value) => value && v.known(value) === v.known(first)) ? first : undefined;
  });
}

export function readBase(c: Context, place: Place): Value {
  const { field, owner, element } = place;
  return (
    unchanging(c, place) ??
    (element ? readElement(c, field, owner.at, element.position) : c.load(cellOf(c, field), baseOf(place)))
  );
}

export function atLeast(c: Context, { field, owner }: Place, value: Value): Value {
  return field.atLeast ? v.max(value, lower(scopeOf(c, { self: owner }), field.atLeast)) : value;
}

export function readFinal(c: Context, place: Place): Value {
  const { field } = place;
  if (field.role === 'formula') return readFormula(c, place);
  if (field.pool) {
    const max = { ...place, field: field.pool.max };
    const stored = readBase(c, place);
    return isModified(c, max) ? v.min(stored, v.max(readFinal(c, max), 0)) : stored;
  }
  return atLeast(c, place, isModified(c, place) ? finalValue(c, place) : readBase(c, place));
}

export function lowerPlace(s: Scope, { field, of, key, indices }: FieldPlace): Place {
  const owner = of ? lowerUnit(s, of) : anyUnit(field.owner === 'attachment' ? s.attachment : v.ZERO);
  return {
    field,
    owner,
    key: key && s.c.keep(lower(s, key)),
    element: indices && lowerElementOf(s, field, indices),
  };
}

export function lowerFieldRead(s: Scope, e: Expression & { kind: 'field' }): Value {
  if (isListVar(e.field)) return store(s.c, lowerList(s, e), e.span);
  const place = lowerPlace(s, e);
  if (e.read === 'final' || e.field.role === 'formula') return readFinal(s.c, place);
  return (e.read === 'running' ? readRunning(s, place) : undefined) ?? readBase(s.c, place);
}
