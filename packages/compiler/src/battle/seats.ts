import { isKindOf, lifeOf, type Class, type Template } from '@fray/checker';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Seat } from '../layout/seating.ts';
import type { Context } from '../lower/context.ts';
import type { Unit } from '../lower/scope.ts';

const SEATS_TOLD_APART = 3;

export function unitInSeat({ map }: Context, seat: Value): Value {
  return v.add(v.mul(seat, map.units.stride), map.units.start);
}

export function teamAt({ map }: Context, position: number): Value {
  return v.int(map.teams.start + position * map.teams.stride);
}

export function positionOfTeam({ map }: Context, team: Value): Value {
  return v.div(v.sub(team, map.teams.start), map.teams.stride);
}

/** The unit's seat, where the code is being written for one particular unit. */
function seatNumber({ map, seats }: Context, at: Value): number | undefined {
  const seat = ((v.known(at) ?? NaN) - map.units.start) / map.units.stride;
  return seats?.[seat] ? seat : undefined;
}

export function bitOf(c: Context, unit: Value): Value {
  const seat = seatNumber(c, unit);
  return seat === undefined ? c.load(c.cells.unit.bit, unit) : v.int(1 << seat);
}

export function templatesIn(seat: Seat): Template[] {
  return [...seat.values()].flatMap((templates) => [...templates]);
}

function fits(unit: Unit, candidate: Class): boolean {
  return unit.exact ? candidate === unit.of : isKindOf(candidate, unit.of);
}

function aboutUnit<T>(c: Context, topic: string, unit: Unit, find: (seat: Seat | undefined) => T): T {
  const seat = seatNumber(c, unit.at);
  return c.once([topic, seat, unit.of, unit.exact], () => find(c.seats?.[seat ?? -1]));
}

/** Every template that this unit can have been made from. */
export function templatesOf(c: Context, unit: Unit): Template[] {
  return aboutUnit(c, 'templates', unit, (seat) =>
    (seat ? templatesIn(seat) : c.facts.templates.all()).filter((template) => fits(unit, template.class)),
  );
}

export function classesOf(c: Context, unit: Unit): Class[] {
  return aboutUnit(c, 'classes', unit, () => [
    ...new Set(templatesOf(c, unit).map((template) => template.class)),
  ]);
}

/** The position of the unit's team, if there is only one that it can be in. */
export function knownTeam(c: Context, unit: Unit): number | undefined {
  return aboutUnit(c, 'team', unit, (seat) => {
    const entries = (seat ? [seat] : (c.seats ?? [])).flatMap((each) => [...each]);
    const possible = entries.filter(([, templates]) =>
      [...templates].some((template) => fits(unit, template.class)),
    );
    const teams = new Set(possible.map(([team]) => team));
    return teams.size === 1 ? [...teams][0] : undefined;
  });
}

export function teamOf(c: Context, unit: Unit): Value {
  const team = knownTeam(c, unit);
  return team === undefined ? c.load(c.cells.unit.team, unit.at) : teamAt(c, team);
}

function hasClassThat(c: Context, unit: Unit, test: (candidate: Class) => boolean): Value {
  const all = classesOf(c, unit);
  const passing = all.filter(test);
  if (passing.length === 0 || passing.length === all.length) return v.int(passing.length > 0);
  const id = c.load(c.cells.unit.class, unit.at);
  const isAmong = (classes: Class[]): Value =>
    classes.reduce((found, each) => v.or(found, v.eq(id, c.causes.idOf(each))), v.ZERO);
  return 2 * passing.length <= all.length
    ? isAmong(passing)
    : v.not(isAmong(all.filter((each) => !test(each))));
}

export function isOfClass(c: Context, unit: Unit, ancestor: Class | undefined): Value {
  return ancestor ? hasClassThat(c, unit, (candidate) => isKindOf(candidate, ancestor)) : v.TRUE;
}

export function isMortal(c: Context, unit: Unit): Value {
  return hasClassThat(c, unit, (candidate) => lifeOf(candidate) !== undefined);
}

/** Branches on the unit's class. Classes that have the same things share one copy of the code. */
export function byClass<T>(
  c: Context,
  unit: Unit,
  thingsOf: (each: Class) => T[],
  write: (things: T[]) => void,
): void {
  const groups = new Map<string, { things: T[]; values: number[] }>();
  for (const each of classesOf(c, unit)) {
    const things = thingsOf(each);
    const key = things.map((thing) => c.identityOf(thing)).join();
    const group = groups.get(key) ?? { things, values: [] };
    groups.set(key, group).get(key)?.values.push(c.causes.idOf(each));
  }
  const cases = [...groups.values()].map(({ things, values }) => ({ values, body: () => write(things) }));
  c.switch(cases.length > 1 ? c.load(c.cells.unit.class, unit.at) : v.int(cases[0]?.values[0] ?? 0), cases);
}

/** Branches on the unit's class, with a copy of the code for each. */
export function byExactClass(c: Context, unit: Unit, write: (unit: Unit & { of: Class }) => void): void {
  byClass(
    c,
    unit,
    (each) => [each],
    ([of]) => of && write({ at: unit.at, of, exact: true }),
  );
}

/** In a line-up this small, branches on which unit it is, so that each gets code of its own. */
export function bySeat(c: Context, unit: Unit, write: (unit: Unit) => void): void {
  if (!c.seats || c.seats.length > SEATS_TOLD_APART || v.known(unit.at) !== undefined) return write(unit);
  const cases = c.seats.map((_, seat) => {
    const at = unitInSeat(c, v.int(seat));
    return { values: [v.known(at) ?? 0], body: () => write({ ...unit, at }) };
  });
  c.switch(unit.at, cases);
}
