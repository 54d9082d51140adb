import { required } from '@fray/abi';
import type { Statement } from '@fray/checker';
import { fall } from '../battle/death.ts';
import { cellChanged } from '../battle/maximums.ts';
import { setRunning } from '../battle/modifiers.ts';
import { arithmetic, finite } from '../emit/arithmetic.ts';
import { Context } from '../emit/context.ts';
import { cellOf, isListVar, poolOf } from '../emit/field-cells.ts';
import { replaceAll } from '../emit/lists/changing.ts';
import { asNumber, asTeam, asText, asTile, asUnit, trace } from '../emit/notes.ts';
import type { Scope } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { listInVar } from '../vars/heap.ts';
import { writeElement } from '../vars/many-values.ts';
import { lower } from './expressions.ts';
import { baseOf, lowerPlace, readBase, readFinal, type Place } from './fields.ts';

function tellChange(c: Context, place: Place, value: Value): void {
  const { field, owner, key, element } = place;
  const { role, hidden } = field;
  const indices =
    element?.indices ??
    (key && field.index ? [{ value: key, type: { kind: 'member', of: field.index } as const }] : []);
  const isTerrain = field === c.program.rules.terrain?.field;
  const isNumber = value.kind === 'number' && (field.owner === 'unit' || field.owner === 'team');
  if (role === 'formula' || !(isTerrain || isNumber)) return;
  const from = readBase(c, place);
  c.when(v.ne(from, value), () => {
    if (isTerrain)
      return trace(c, 'terrain', () => ({
        at: asTile(required(indices[0]).value),
        terrain: asText(c, value, field.type),
      }));
    trace(c, 'change', () => ({
      owner: (field.owner === 'unit' ? asUnit : asTeam)(owner.at),
      field: field.name,
      keys: indices.map((index) => asText(c, index.value, index.type)),
      role,
      from: asNumber(from),
      to: asNumber(value),
      hidden,
    }));
  });
}

function write({ c }: Scope, place: Place, value: Value): void {
  const { field, owner, element } = place;
  c.facts.assigned.add(field);
  if (c.plan.events) tellChange(c, place, value);
  if (element) writeElement(c, field, owner.at, element.position, value);
  else c.store(cellOf(c, field), value, baseOf(place));
}

/** A pool stays within its bounds, and a life that reaches 0 ends. */
function writeWithinBounds(s: Scope, place: Place, next: Value): void {
  const { c } = s;
  const { field, owner } = place;
  const pool = poolOf(c, field);
  if (pool) {
    write(s, place, c.keep(v.max(next, 0)));
    return assign(s, { ...place, field: pool }, readBase(c, { ...place, field: pool }));
  }
  if (!field.pool) return write(s, place, c.keep(next));
  const value = c.keep(v.max(v.min(next, readFinal(c, { ...place, field: field.pool.max })), 0));
  if (!field.pool.life) return write(s, place, value);
  c.when(c.load(c.cells.unit.alive, owner.at), () => {
    const before = readBase(c, place);
    write(s, place, value);
    c.when(v.and(v.le(value, 0), v.gt(before, 0)), () => fall(c, owner, s.credit.source));
  });
}

/** Sets a field's base value. */
export function assign(s: Scope, place: Place, next: Value): void {
  writeWithinBounds(s, place, next);
  placeChanged(s, place);
}

export function placeChanged({ c, credit }: Scope, { field, owner }: Place): void {
  cellChanged(c, cellOf(c, field), field.owner === 'unit' ? owner.at : undefined, credit.source);
}

export function lowerAssignment(s: Scope, statement: Statement & { kind: 'set-field' }): void {
  const { c } = s;
  const { operator, span } = statement;
  const place = lowerPlace(s, statement);
  const value = c.keep(lower(s, statement.value));
  if (isListVar(place.field)) {
    replaceAll(c, listInVar(c, place.field, baseOf(place)), value, span);
    return placeChanged(s, place);
  }
  const changed = (old: () => Value): Value =>
    operator === '=' ? value : finite(c, arithmetic(c, operator, old(), value, span), span);
  if (statement.running) setRunning(s, place, changed);
  else
    assign(
      s,
      place,
      changed(() => (place.field.pool ? readFinal(c, place) : readBase(c, place))),
    );
}
