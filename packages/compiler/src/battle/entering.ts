import { MAX_UNITS, required, withCommas } from '@fray/abi';
import { isKindOf, type Template } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import { asNumber, asTeam, asTemplate, asUnit, trace } from '../emit/notes.ts';
import { templateId } from '../emit/representation.ts';
import { anyUnit, type Scope } from '../emit/scope.ts';
import { isOfClass, unitInSeat } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { chainLast, rechain } from './field-chains.ts';
import { battleChanged } from './maximums.ts';
import { Phase } from './outcomes.ts';
import { remove, standNear } from './presence.ts';
import { startUnit } from './reactions.ts';
import { finishUnit, shapeOf } from './shaping.ts';
import { rowFor, tallyEntry } from './tallies.ts';
import { imageOf } from './templates.ts';
import { classSeats } from './unit-lists.ts';

/** Only a unit of a scenario's own `lineup` has a tally to itself. */
export type Arrival = 'lineup' | 'met' | 'spawn' | 'recruit';

const SHAPE = looseCell('i32', 0);
const SHARED = looseCell('i32', 4);

interface Newcomer {
  seat: Value;
  template: Value;
  team: Value;
  how: Arrival;
  /** Its number among the templates that share tallies. */
  shared: () => Value;
  isOf: (wanted: Template['class']) => Value;
}

function joinTeam(c: Context, unit: Value, { seat, template, team, how, shared, isOf }: Newcomer): void {
  const { battle, team: teams, unit: units } = c.cells;
  c.store(battle.unitCount, v.add(seat, 1));
  c.store(units.team, team, unit);
  if (c.seats) {
    const bit = c.keep(v.shl(v.TRUE, seat));
    c.store(units.bit, bit, unit);
    c.store(battle.living, v.or(c.load(battle.living), bit));
    c.store(teams.seats, v.or(c.load(teams.seats, team), bit), team);
    for (const masked of c.facts.masked.all()) {
      const others = v.without(c.load(classSeats(c, masked)), bit);
      c.store(classSeats(c, masked), v.or(others, v.and(bit, v.neg(isOf(masked)))));
    }
  } else appendToTeam(c, unit, team);
  chainLast(c, unit);
  if (c.plan.tallies)
    tallyEntry(
      c,
      unit,
      c.keep(rowFor(c, team, how === 'lineup' ? { seat } : { shared: shared() })),
      template,
      team,
    );
  trace(c, 'enter', () => ({ id: asNumber(unit), template: asTemplate(template), team: asTeam(team), how }));
}

export function appendToTeam(c: Context, unit: Value, team: Value): void {
  const last = c.load(c.cells.team.last, team);
  c.when(
    last,
    () => c.store(c.cells.unit.next, unit, last),
    () => c.store(c.cells.team.first, unit, team),
  );
  c.store(c.cells.unit.next, 0, unit);
  c.store(c.cells.team.last, unit, team);
}

/** Enters a unit whose template and seat are both known, as plain stores. */
export function enterSeat(c: Context, template: Template, seat: number, team: Value): void {
  const unit = unitInSeat(c, v.int(seat));
  const { record, class: ofClass, template: made, alive, life, team: side, bit, row } = c.cells.unit;
  c.reset(record, unit, [ofClass, made, alive, life, side, bit, row]);
  for (const [cell, offset, value] of imageOf(c, template)) c.store(cell, value, v.add(unit, offset));
  const isOf: Newcomer['isOf'] = (wanted) => v.int(isKindOf(template.class, wanted));
  joinTeam(c, unit, {
    seat: v.int(seat),
    template: v.int(templateId(c, template)),
    team,
    how: 'lineup',
    shared: () => v.ZERO,
    isOf,
  });
  finishUnit(c, shapeOf(c, template), unit);
}

/** Templates are data, so that fifty thousand of them cost no more code than one. */
function templateTables(c: Context): { images: number; entries: number; shapes: Template[] } {
  return c.once(['template tables'], () => {
    const templates = c.facts.templates.all();
    const { stride } = c.map.units;
    const images = c.data.allocate(stride * templates.length) - stride;
    const entries = c.data.allocate(8 * templates.length) - 8;
    const shapes = new Map<Template, number>();
    for (const template of templates) {
      const id = templateId(c, template);
      for (const [cell, offset, value] of imageOf(c, template)) {
        if (value !== 0) c.markWritten(cell);
        if (cell.offset + offset < stride) c.data.write(cell, images + id * stride + offset, value);
      }
      const shape = shapeOf(c, template);
      if (!shapes.has(shape)) shapes.set(shape, shapes.size);
      c.data.write(SHAPE, entries + 8 * id, required(shapes.get(shape)));
      if (c.facts.shared.has(template)) c.data.write(SHARED, entries + 8 * id, c.facts.shared.add(template));
    }
    return { images, entries, shapes: [...shapes.keys()] };
  });
}

/** Enters a unit of any template in the next seat. */
export function enter(
  c: Context,
  templateToEnter: Value,
  teamToJoin: Value,
  how: Arrival,
  span: Span | undefined,
): Value {
  if (!c.seats) {
    const message = `a battle cannot hold more than ${withCommas(MAX_UNITS)} units, the fallen included`;
    c.failIf(v.ge(c.load(c.cells.battle.unitCount), MAX_UNITS), span, [message]);
  }
  return c.invoke('enter', { key: [how], result: 'i32' }, [templateToEnter, teamToJoin], (template, team) => {
    const { images, entries, shapes } = templateTables(c);
    const seat = c.load(c.cells.battle.unitCount);
    const unit = c.keep(unitInSeat(c, seat));
    const entry = c.keep(v.add(v.mul(template, 8), entries));
    c.copy(unit, v.add(v.mul(template, c.map.units.stride), images), c.map.units.stride);
    const isOf: Newcomer['isOf'] = (wanted) => isOfClass(c, anyUnit(unit), wanted);
    joinTeam(c, unit, { seat, template, team, how, shared: () => c.load(SHARED, entry), isOf });
    c.switch(
      c.load(SHAPE, entry),
      shapes.map((shape, id) => ({ values: [id], body: () => finishUnit(c, shape, unit) })),
    );
    return unit;
  });
}

/** On a board it takes the tile given, or else the free one nearest to that or to its summoner. */
export function spawn({ c, credit }: Scope, template: Value, team: Value, tile: Value, span: Span): Value {
  c.facts.features.add('newcomers');
  const unit = enter(c, template, team, 'spawn', span);
  c.store(c.cells.unit.summoned, 1, unit);
  const summoner = c.either(
    credit.source,
    'i32',
    () => c.load(c.cells.unit.tile, credit.source),
    () => 0,
  );
  standNear(c, unit, v.select(tile, tile, summoner), span);
  battleChanged(c, credit.source);
  startUnit(c, unit);
  return unit;
}

export function recruit(c: Context, team: Value, template: Value, span: Span | undefined): Value {
  c.facts.features.add('newcomers');
  const unit = enter(c, template, team, 'recruit', span);
  standNear(c, unit, v.ZERO, span);
  return unit;
}

/** Puts a unit in another's place in the roster, and removes that one. */
export function succeed(c: Context, leaver: Value, joiner: Value): void {
  c.invoke('succeed', {}, [leaver, joiner], (leaving, joining) => {
    const team = c.load(c.cells.unit.team, leaving);
    const next = c.variable(c.load(c.cells.team.first, team));
    c.store(c.cells.team.last, 0, team);
    c.loop({}, (end) => {
      const unit = c.read(next);
      c.jumpIf(v.not(unit), end);
      c.set(next, c.load(c.cells.unit.next, unit));
      c.when(v.ne(unit, joining), () => appendToTeam(c, unit, team));
    });
    const after = c.load(c.cells.unit.next, leaving);
    c.store(c.cells.unit.next, after, joining);
    c.store(c.cells.unit.next, joining, leaving);
    c.unless(after, () => c.store(c.cells.team.last, joining, team));
    rechain(c, team);
    // One that has left before may have handed its name on already.
    const hadLeft = c.load(c.cells.unit.removed, leaving);
    remove(c, leaving);
    c.unless(hadLeft, () => trace(c, 'succeed', () => ({ leaving: asUnit(leaving), id: asNumber(joining) })));
  });
}

/** A recruit starts at once if a battle is under way, and otherwise with the next. */
export function welcome({ c, credit }: Scope, unit: Value): Value {
  const { phase, outcome } = c.cells.battle;
  battleChanged(c, credit.source);
  c.when(v.and(v.eq(c.load(phase), Phase.underWay), v.not(c.load(outcome))), () => startUnit(c, unit));
  return unit;
}

export function replace(s: Scope, unit: Value, template: Value, span: Span): Value {
  const { c } = s;
  const newcomer = recruit(c, c.load(c.cells.unit.team, unit), template, span);
  succeed(c, unit, newcomer);
  return welcome(s, newcomer);
}
