import type { Field, Member as Key, Piece, SharedFields } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { blockCellOf, cellOf, isListVar } from '../emit/field-cells.ts';
import { addAll } from '../emit/lists/changing.ts';
import { anyUnit, type Scope } from '../emit/scope.ts';
import { isInert } from '../emit/source.ts';
import type { Value } from '../ir/ir.ts';
import { givenFor, isVarying, type ValueSource } from '../layout/settings.ts';
import { listInVar } from '../vars/heap.ts';
import { fillElements } from '../vars/many-values.ts';
import { lowerSource } from './expressions.ts';
import { baseOf, keysOf, keyValue, type Place } from './fields.ts';

/** Whether a var needs nothing in the heap to start with this. */
export function startsEmpty(c: Context, source: ValueSource | undefined): boolean {
  const value = c.settings.constantOf(source);
  return !source || (value?.kind === 'list' && value.value.length === 0);
}

/** Gives a field its first value. Each value of a var by number gets its own roll. */
export function startField(s: Scope, place: Place, source: ValueSource | Value | undefined): void {
  const { c } = s;
  const { field } = place;
  const [base, blockCell] = [baseOf(place), blockCellOf(c, field)];
  const value = (): Value => (source && 'op' in source ? source : lowerSource(s, source, field.type));
  const written = source && 'op' in source ? undefined : source;
  const mayCollect = field.owner !== 'piece';
  if (blockCell) c.store(blockCell, 0, base);
  if (isListVar(field)) {
    if (source !== written || !startsEmpty(c, written))
      addAll(c, listInVar(c, field, base, mayCollect), value(), field.span);
  } else if (field.axes && !isByTile(field) && written && !isVarying(written) && !isInert(c.program, written))
    fillElements(c, field, base, mayCollect, value);
  else c.store(cellOf(c, field), value(), base);
}

export function isByTile({ axes }: Field): boolean {
  return axes?.[0]?.kind === 'tiles';
}

/** Gives the fields of a team, a piece, a hit, an attachment or the rules their first values. */
export function initialise(
  s: Scope,
  { fields, given }: SharedFields | Piece,
  at: Value,
  instead: (field: Field, key: Key | undefined) => ValueSource | Value | undefined = () => undefined,
): void {
  for (const field of fields) {
    for (const key of keysOf(field))
      startField(
        s,
        { field, owner: anyUnit(at), key: keyValue(key) },
        instead(field, key) ?? givenFor(given.get(field), key),
      );
  }
}
