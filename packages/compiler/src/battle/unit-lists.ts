import { MAX_UNITS } from '@fray/abi';
import type { Class, Template } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import { bitsOf, fewOf, forEachBit, MAX_FEW, type List, type Mask, type Stream } from '../emit/lists/list.ts';
import { where } from '../emit/lists/transforms.ts';
import { templateId } from '../emit/representation.ts';
import type { Scope, Unit } from '../emit/scope.ts';
import { isOfClass, knownTeam, teamAt, teamOf, templatesOf, unitInSeat } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Member } from '../layout/cells.ts';
import type { Seat } from '../layout/seating.ts';
import { playingTeamsOf } from '../plan.ts';
import { keepsFieldChains, unitsOnField } from './field-chains.ts';

/** The `alive` are the `living`, who are on the field, and the `benched`. */
type Standing = 'living' | 'benched' | 'alive' | 'fallen' | 'any';

function stands(c: Context, unit: Value, standing: Standing): Value {
  const { alive, benched, removed } = c.cells.unit;
  if (standing === 'any') return v.TRUE;
  if (standing === 'fallen') return v.not(v.or(c.load(alive, unit), c.load(removed, unit)));
  if (standing === 'alive') return c.load(alive, unit);
  const onBench = c.load(benched, unit);
  return v.and(c.load(alive, unit), standing === 'benched' ? onBench : v.not(onBench));
}

function seatsWhere(c: Context, test: (seat: Seat) => boolean): number[] {
  return (c.seats ?? []).flatMap((seat, at) => (test(seat) ? [at] : []));
}

/** The seats that a team may hold, and as bits those it does, or at least none that another team does. */
function seatsOfTeam(c: Context, team: Value): Mask {
  const position = ((v.known(team) ?? NaN) - c.map.teams.start) / c.map.teams.stride;
  const seats = seatsWhere(c, (seat) => Number.isNaN(position) || seat.has(position));
  const exclusive = !Number.isNaN(position) && seats.every((seat) => c.seats?.[seat]?.size === 1);
  return { form: 'mask', seats, bits: exclusive ? v.int(bitsOf(seats)) : c.load(c.cells.team.seats, team) };
}

function livingAmong(c: Context, mask: Mask): Mask {
  return { ...mask, bits: c.keep(v.and(c.load(c.cells.battle.living), mask.bits)) };
}

function forEachTeam(c: Context, visit: (team: Value) => void): void {
  const { start, end, stride } = c.map.teams;
  c.count(v.int(start), v.int(end), stride, { trips: c.teamCount }, visit);
}

/** Without seats, each team's units are chained in roster order. */
function chained(
  c: Context,
  standing: Standing,
  teams: (visit: (team: Value) => void) => void,
  span: Span | undefined,
): Stream {
  const most = c.load(c.cells.battle.unitCount);
  const each = (visit: (unit: Value) => void): void =>
    teams((team) => {
      const next = c.variable(c.load(c.cells.team.first, team));
      c.loop(span ? { ...c.counted(span, MAX_UNITS), most } : {}, (end) => {
        const unit = c.read(next);
        c.jumpIf(v.not(unit), end);
        c.set(next, c.load(c.cells.unit.next, unit));
        c.when(stands(c, unit, standing), () => visit(unit));
      });
    });
  return { form: 'stream', kind: 'i32', most, stable: false, each };
}

/** The units of one team or of all, in order of team, then roster. */
export function unitList(
  c: Context,
  standing: Standing,
  team: Value | undefined,
  span: Span | undefined,
): Mask | Stream {
  if (span && standing === 'living' && keepsFieldChains(c) && (team || c.teamCount === 2))
    return unitsOnField(c, team ? [c.keep(team)] : [teamAt(c, 0), teamAt(c, 1)], span);
  if (!c.seats)
    return chained(c, standing, team ? (visit) => visit(team) : (visit) => forEachTeam(c, visit), span);
  const possible: Mask = team
    ? seatsOfTeam(c, team)
    : { form: 'mask', seats: seatsWhere(c, () => true), bits: v.int(-1) };
  if (standing === 'living' || (standing === 'alive' && !c.isWritten(c.cells.unit.benched)))
    return livingAmong(c, possible);
  const teams = team ? [team] : Array.from({ length: c.teamCount }, (_, at) => teamAt(c, at));
  const taken = teams.reduce((bits, each) => c.keep(v.or(bits, c.load(c.cells.team.seats, each))), v.ZERO);
  if (standing === 'any') return { ...possible, bits: taken };
  const kept = c.variable(v.ZERO);
  forEachBit(c, { ...possible, bits: taken }, {}, (unit, bit) => {
    const passes = stands(c, unit, standing);
    c.set(kept, v.or(v.get(kept), v.and(bit, v.neg(passes))));
  });
  return { ...possible, bits: c.read(kept) };
}

/** For the engine's own bookkeeping, which adds no unit as it goes. */
export function forEachUnit(
  c: Context,
  standing: Standing,
  team: Value | undefined,
  visit: (unit: Value) => void,
): void {
  const list = unitList(c, standing, team, undefined);
  if (list.form === 'stream') list.each(visit);
  else forEachBit(c, list, {}, visit);
}

export function allies(c: Context, unit: Unit, span: Span): List {
  return unitList(c, 'living', teamOf(c, unit), span);
}

export function enemies(c: Context, unit: Unit, span: Span): List {
  const own = teamOf(c, unit);
  if (keepsFieldChains(c) && c.teamCount === 2)
    return unitsOnField(c, [c.keep(v.select(v.eq(own, teamAt(c, 0)), teamAt(c, 1), teamAt(c, 0)))], span);
  if (!c.seats) {
    const others = (visit: (team: Value) => void): void =>
      forEachTeam(c, (team) => c.when(v.ne(team, own), () => visit(team)));
    return chained(c, 'living', others, span);
  }
  const position = knownTeam(c, unit);
  const seats = seatsWhere(c, (seat) => [...seat.keys()].some((team) => team !== position));
  return livingAmong(c, {
    form: 'mask',
    seats,
    bits: v.without(v.int(bitsOf(seats)), seatsOfTeam(c, own).bits),
  });
}

export function teamList(c: Context, span: Span): List {
  if (c.teamCount <= MAX_FEW)
    return fewOf(
      'i32',
      Array.from({ length: playingTeamsOf(c.plan.trial?.contest) }, (_, at) => teamAt(c, at)),
    );
  const { start, end, stride } = c.map.teams;
  const each: Stream['each'] = (visit) =>
    c.count(v.int(start), v.int(end), stride, c.counted(span, c.teamCount), visit);
  return { form: 'stream', kind: 'i32', most: v.int(c.teamCount), stable: true, each };
}

/** The seats held by units of a class, where that is not known beforehand. */
export function classSeats(c: Context, of: Class): Member {
  return c.cells.battle.record.cellFor('seats of class', of, 'i32');
}

export function ofClass(s: Scope, list: List, already: Class | undefined, wanted: Class, span: Span): List {
  const { c } = s;
  if (list.form !== 'mask') {
    const apply = (at: Value): Value => isOfClass(c, { at, of: already }, wanted);
    return (list.form === 'stream' && list.only?.(wanted)) || where(s, list, { span, inert: true, apply });
  }
  // Should newcomers turn up, this spares a lowering.
  c.facts.listedClasses.add(wanted);
  const verdicts = list.seats.map((seat) => {
    const count = (of?: Class): number => templatesOf(c, { at: unitInSeat(c, v.int(seat)), of }).length;
    return { seat, some: count(wanted) > 0, all: count(wanted) === count() };
  });
  const seats = verdicts.filter(({ some }) => some).map(({ seat }) => seat);
  if (verdicts.every(({ all }) => all)) return list;
  if (verdicts.every(({ some, all }) => all || !some))
    return { ...list, seats, bits: c.keep(v.and(list.bits, bitsOf(seats))) };
  c.facts.masked.add(wanted);
  return { ...list, seats, bits: c.keep(v.and(list.bits, c.load(classSeats(c, wanted)))) };
}

export function readyAmong(c: Context, mask: Mask): Mask {
  return livingAmong(c, { ...mask, bits: v.without(mask.bits, c.load(c.cells.battle.skipping)) });
}

export function soleUnit(c: Context, side: number): Value {
  const team = teamAt(c, side);
  return c.seats ? unitInSeat(c, v.ctz(c.load(c.cells.team.seats, team))) : c.load(c.cells.team.first, team);
}

export function unitInPlay(c: Context, template: Template, span: Span): Value {
  const id = templateId(c, template);
  const found = c.variable(v.ZERO);
  const isCurrent = (unit: Value): Value =>
    c.either(
      unit,
      'i32',
      () => v.not(c.load(c.cells.unit.removed, unit)),
      () => 0,
    );
  const hint = 'reach such units through a list, as in `units.of(Class)`';
  forEachUnit(c, 'any', undefined, (unit) =>
    c.when(v.eq(c.load(c.cells.unit.template, unit), id), () => {
      const isTaken = isCurrent(c.read(found));
      c.failIf(v.and(isTaken, isCurrent(unit)), span, [`${template.name} fits several units at this point`], {
        hint,
      });
      c.set(found, v.select(isTaken, v.get(found), unit));
    }),
  );
  c.failIf(v.not(v.get(found)), span, [`${template.name} is not in play at this point`], { hint });
  return c.read(found);
}
