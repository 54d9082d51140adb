import { lifeOf, type BuiltInEvent, type Field } from '@fray/checker';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Context } from '../lower/context.ts';
import { initialise, readFinal } from '../lower/fields.ts';
import { reserve } from '../lower/lists/list.ts';
import { asCause, asNumber, asUnit, trace } from '../lower/notes.ts';
import { anyUnit, scopeOf, type Credit, type Scope, type Unit } from '../lower/scope.ts';
import { fall } from './death.ts';
import { fire, reacts } from './reactions.ts';
import { classesOf, isMortal } from './seats.ts';
import { tally, tallyCause } from './tallies.ts';

type Change = 'damage' | 'heal';

const EVENTS: Record<Change, BuiltInEvent[]> = {
  damage: ['dealing', 'taking', 'damaged', 'dealt'],
  heal: ['healed'],
};

interface Hit {
  target: Unit;
  credit: Credit;
  /** Its record, or 0 when nothing reacts to it. */
  at: Value;
}

/** Every class's life is kept alike, so any one of them serves to read it. */
function readLife(c: Context, owner: Unit, part: (life: Field) => Field | undefined): Value {
  const life = classesOf(c, owner).flatMap((each) => lifeOf(each) ?? [])[0];
  const field = life && part(life);
  return field ? readFinal(c, { field, owner, key: undefined }) : v.number(0);
}

export function fullLife(c: Context, unit: Unit): Value {
  return readLife(c, unit, (life) => life.pool?.max);
}

function lifeLeft(c: Context, unit: Unit): Value {
  return c.keep(readLife(c, unit, (life) => life));
}

function canBeHurt(c: Context, unit: Unit): Value {
  return v.and(c.load(c.cells.unit.alive, unit.at), isMortal(c, unit));
}

function report(c: Context, kind: Change, { target, credit }: Hit, amount: Value, change: Value): void {
  tally(c, target.at, kind === 'damage' ? 'damageTaken' : 'healingReceived', change);
  tallyCause(c, credit, kind === 'damage' ? 'damage' : 'healing', change);
  trace(c, kind, () => ({
    source: asUnit(credit.source),
    target: asUnit(target.at),
    cause: asCause(credit.cause),
    amount: asNumber(amount),
    change: asNumber(change),
    life: asNumber(lifeLeft(c, target)),
    maxLife: asNumber(c.keep(fullLife(c, target))),
  }));
}

/** Free of branches: the dead and the lifeless have 0 life, and so lose none. */
function lowerLife(c: Context, hit: Hit, force: Value): { lost: Value; isDown: Value } {
  const amount = c.keep(v.max(force, 0));
  const before = lifeLeft(c, hit.target);
  const after = c.keep(v.max(v.sub(before, amount), 0));
  const lost = c.keep(v.min(before, amount));
  c.store(c.cells.unit.life, after, hit.target.at);
  report(c, 'damage', hit, amount, lost);
  return { lost, isDown: v.le(after, 0) };
}

function damage(c: Context, hit: Hit, amount: Value): Value {
  const { target, credit } = hit;
  if (v.known(hit.at) === 0) {
    const { lost, isDown } = lowerLife(c, hit, amount);
    c.when(isDown, () => c.when(v.gt(lost, 0), () => fall(c, target, credit.source)));
    return lost;
  }
  const lost = c.variable(v.number(0));
  const fireAtSource = (event: BuiltInEvent): void =>
    c.when(credit.source, () => fire(c, event, anyUnit(credit.source), [hit.at]));
  c.block((end) => {
    c.jumpIf(v.not(canBeHurt(c, target)), end);
    c.when(v.gt(amount, 0), () => {
      fireAtSource('dealing');
      fire(c, 'taking', target, [hit.at]);
    });
    const force = c.load(c.cells.hit.amount, hit.at);
    c.set(lost, lowerLife(c, hit, force).lost);
    c.jumpIf(v.le(force, 0), end);
    fire(c, 'damaged', target, [hit.at]);
    fireAtSource('dealt');
    c.when(v.and(v.le(lifeLeft(c, target), 0), v.gt(v.get(lost), 0)), () => fall(c, target, credit.source));
  });
  return c.read(lost);
}

function heal(c: Context, hit: Hit, amount: Value): Value {
  const { target } = hit;
  const mend = (): Value => {
    const before = lifeLeft(c, target);
    const gained = c.keep(v.max(v.min(amount, v.sub(fullLife(c, target), before)), 0));
    c.store(c.cells.unit.life, v.add(before, gained), target.at);
    report(c, 'heal', hit, amount, gained);
    fire(c, 'healed', target, [hit.at]);
    return gained;
  };
  return c.either(v.and(v.gt(amount, 0), canBeHurt(c, target)), 'number', mend, () => 0);
}

/** `damage` or `heal`. Gives the life really lost or regained. */
export function changeLife(
  s: Scope,
  kind: Change,
  unit: Unit,
  amount: Value,
  details: Map<Field, Value>,
): Value {
  const { c, credit } = s;
  const isHeard = EVENTS[kind].some((event) => reacts(c, event, anyUnit(v.ZERO)));
  const record = isHeard ? reserve(c, v.TRUE, Math.max(8, c.map.hitSize), undefined) : v.ZERO;
  if (isHeard) {
    c.store(c.cells.hit.amount, amount, record);
    c.store(c.cells.hit.source, credit.source, record);
    c.store(c.cells.hit.target, unit.at, record);
    c.store(c.cells.hit.cause, credit.cause, record);
    initialise(scopeOf(c), c.program.hit, record, (field) => details.get(field));
  }
  const args = [unit.at, amount, credit.source, credit.cause, record] as const;
  return c.invoke(kind, { key: [unit.of], result: 'number' }, args, (at, force, source, cause, hit) =>
    ({ damage, heal })[kind](
      c,
      { target: { at, of: unit.of }, credit: { source, cause }, at: isHeard ? hit : v.ZERO },
      force,
    ),
  );
}
