import { lifeOf, type BuiltInEvent, type Field } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { reserve } from '../emit/lists/list.ts';
import { asCause, asNumber, asUnit, trace } from '../emit/notes.ts';
import { anyUnit, scopeOf, type Credit, type Scope, type Unit } from '../emit/scope.ts';
import { classesOf, forSharing, isMortal } from '../emit/seats.ts';
import { countStageDamage } from '../figures/attrition.ts';
import { countEffect } from '../figures/choices.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { readFinal } from '../lower/fields.ts';
import { initialise } from '../lower/starting-values.ts';
import { fall, noteKiller } from './death.ts';
import { cellChanged } from './maximums.ts';
import { fire, reacts } from './reactions.ts';
import { tally, tallyCause } from './tallies.ts';

type Change = 'damage' | 'heal';

const EVENTS: Record<Change, BuiltInEvent[]> = {
  damage: ['dealing', 'taking', 'damaged', 'dealt'],
  heal: ['healed'],
};

interface Hit {
  target: Unit;
  credit: Credit;
  /** The cause that the tallies put it down to. */
  talliedAs: Value;
  /** Its record, or 0 when nothing reacts to it. */
  at: Value;
}

/** Every class's life is kept alike, so any one of them serves to read it. */
function readLife(c: Context, owner: Unit, part: (life: Field) => Field | undefined): Value {
  const mortal = classesOf(c, owner).find(lifeOf);
  const life = mortal && lifeOf(mortal);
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

function tallyChange(c: Context, kind: Change, { target, credit, talliedAs }: Hit, change: Value): void {
  tally(c, target.at, kind === 'damage' ? 'damageTaken' : 'healingReceived', change);
  tallyCause(c, { ...credit, cause: talliedAs }, kind === 'damage' ? 'damage' : 'healing', change);
}

function report(c: Context, kind: Change, { target, credit }: Hit, amount: Value, change: Value): void {
  if (kind === 'damage') countStageDamage(c, credit.source, target.at, change);
  countEffect(c, kind, target.at, change);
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
function lowerLife(c: Context, hit: Hit, force: Value): { before: Value; after: Value; lost: Value } {
  const amount = c.keep(v.max(force, 0));
  const before = lifeLeft(c, hit.target);
  const after = c.keep(v.max(v.sub(before, amount), 0));
  const lost = c.keep(v.min(before, amount));
  c.store(c.cells.unit.life, after, hit.target.at);
  tallyChange(c, 'damage', hit, lost);
  report(c, 'damage', hit, amount, lost);
  return { before, after, lost };
}

function lifeChanged(c: Context, { target, credit }: Hit): void {
  cellChanged(c, c.cells.unit.life, target.at, credit.source);
}

function toldDamage(c: Context, hit: Hit, force: Value): Value {
  const { before, after, lost } = lowerLife(c, hit, force);
  c.when(v.and(v.le(after, 0), v.gt(before, 0)), () => fall(c, hit.target, hit.credit.source));
  return lost;
}

/** With a store on each side, the common one need neither hold the life at 0 nor the loss to the life. */
function silentDamage(c: Context, hit: Hit, force: Value): Value {
  const [amount, before] = [c.keep(v.max(force, 0)), lifeLeft(c, hit.target)];
  const [left, lost] = [c.keep(v.sub(before, amount)), c.keep(v.min(before, amount))];
  const lose = (change: Value): void => {
    c.store(c.cells.unit.life, v.max(left, 0), hit.target.at);
    tallyChange(c, 'damage', hit, change);
  };
  const fell = (): void => {
    lose(lost);
    c.when(v.gt(before, 0), () => fall(c, hit.target, hit.credit.source));
  };
  report(c, 'damage', hit, amount, lost);
  c.when(v.le(left, 0), fell, () => lose(amount), false);
  return lost;
}

function damage(c: Context, hit: Hit, amount: Value): Value {
  const { target, credit } = hit;
  if (v.known(hit.at) === 0) {
    const lost = c.plan.events ? toldDamage(c, hit, amount) : silentDamage(c, hit, amount);
    lifeChanged(c, hit);
    return lost;
  }
  const result = c.variable(v.number(0));
  const fireAtSource = (event: BuiltInEvent): void =>
    c.when(credit.source, () => fire(c, event, anyUnit(credit.source), [hit.at]));
  c.when(canBeHurt(c, target), () => {
    c.when(v.gt(amount, 0), () => {
      fireAtSource('dealing');
      fire(c, 'taking', target, [hit.at]);
    });
    const force = c.load(c.cells.hit.amount, hit.at);
    const { before, after, lost } = lowerLife(c, hit, force);
    c.set(result, lost);
    const fells = c.keep(v.and(v.le(after, 0), v.gt(before, 0)));
    c.when(fells, () => noteKiller(c, target.at, credit.source));
    lifeChanged(c, hit);
    c.when(v.gt(force, 0), () => {
      fire(c, 'damaged', target, [hit.at]);
      fireAtSource('dealt');
    });
    c.seldom(fells, () => c.when(v.le(lifeLeft(c, target), 0), () => fall(c, target, credit.source)));
  });
  return c.read(result);
}

function heal(c: Context, hit: Hit, amount: Value): Value {
  const { target } = hit;
  const mend = (): Value => {
    const before = lifeLeft(c, target);
    const gained = c.keep(v.max(v.min(amount, v.sub(fullLife(c, target), before)), 0));
    c.store(c.cells.unit.life, v.add(before, gained), target.at);
    tallyChange(c, 'heal', hit, gained);
    report(c, 'heal', hit, amount, gained);
    lifeChanged(c, hit);
    c.when(v.gt(gained, 0), () => fire(c, 'healed', target, [hit.at]));
    return gained;
  };
  return c.either(v.and(v.gt(amount, 0), canBeHurt(c, target)), 'number', mend, () => 0);
}

/** `damage` or `heal`, credited to `source`. Gives the life really lost or regained. */
export function changeLife(
  s: Scope,
  kind: Change,
  unit: Unit,
  amount: Value,
  details: Map<Field, Value>,
  source: Value = s.credit.source,
): Value {
  const { c, credit } = s;
  const isHeard = EVENTS[kind].some((event) => reacts(c, event, anyUnit(v.ZERO)));
  const record = isHeard ? reserve(c, v.TRUE, Math.max(8, c.map.hitSize), undefined) : v.ZERO;
  if (isHeard) {
    c.store(c.cells.hit.amount, amount, record);
    c.store(c.cells.hit.source, source, record);
    c.store(c.cells.hit.target, unit.at, record);
    c.store(c.cells.hit.cause, credit.cause, record);
    initialise(scopeOf(c), c.program.hit, record, (field) => details.get(field));
  }
  // Another unit neither took this action nor applied this status, so for that unit it is a reaction.
  const isOwn = source === credit.source ? v.TRUE : v.eq(source, credit.source);
  const args = [unit.at, amount, source, credit.cause, isOwn, record] as const;
  const { of } = forSharing(c, unit);
  return c.invoke(kind, { key: [of], result: 'number' }, args, (at, force, by, cause, own, hit) => {
    const [target, talliedAs] = [{ at, of }, v.select(own, cause, 0)];
    const credited = { source: by, cause };
    return { damage, heal }[kind](
      c,
      { target, credit: credited, talliedAs, at: isHeard ? hit : v.ZERO },
      force,
    );
  });
}
