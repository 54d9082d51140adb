import { CAUSE_TALLIES, UNIT_TALLIES } from '@fray/abi';
import type { Context } from '../emit/context.ts';
import { whenReal } from '../emit/notes.ts';
import type { Credit } from '../emit/scope.ts';
import { positionOfTeam } from '../emit/seats.ts';
import { countSurvival } from '../figures/attrition.ts';
import type { Cell, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';

type UnitTally = (typeof UNIT_TALLIES)[number];
type CauseTally = (typeof CAUSE_TALLIES)[number];

function cellAt(c: Context, position: number): Cell {
  return c.once(['tally', position], () => ({ ...looseCell('f64', 8 * position, true), isTally: true }));
}

/** Writes code that only a run with tallies needs. */
export function whenTallying(c: Context, write: () => void): void {
  if (c.plan.tallies) whenReal(c, write);
}

export function tally(c: Context, unit: Value, name: UnitTally, amount: Value = v.TRUE): void {
  whenTallying(c, () => {
    c.increase(
      cellAt(c, UNIT_TALLIES.indexOf(name)),
      v.convert(amount, 'f64'),
      c.load(c.cells.unit.row, unit),
    );
  });
}

export function tallyCause(
  c: Context,
  { source, cause }: Credit,
  name: CauseTally,
  amount: Value = v.TRUE,
): void {
  whenTallying(c, () => {
    // Only damage and healing can come from no unit.
    const own = c.load(c.cells.unit.row, source);
    const row = name === 'damage' || name === 'healing' ? v.select(source, own, c.map.tallies.start) : own;
    const cell = cellAt(c, UNIT_TALLIES.length + CAUSE_TALLIES.indexOf(name));
    c.increase(cell, v.convert(amount, 'f64'), c.keep(v.add(row, v.mul(cause, 8 * CAUSE_TALLIES.length))));
  });
}

export function sharedRowCount(c: Context): number {
  return c.teamCount * c.facts.shared.all().length;
}

/** The row of the unit in a seat, or else the one its team shares for the template with this number among the shared. */
export function rowFor(c: Context, team: Value, which: { seat: Value } | { shared: Value }): Value {
  const position =
    'seat' in which
      ? v.add(which.seat, sharedRowCount(c))
      : v.add(v.mul(positionOfTeam(c, team), c.facts.shared.all().length), v.sub(which.shared, 1));
  return v.add(v.mul(v.add(position, 1), c.map.tallies.stride), c.map.tallies.start);
}

export function tallyEntry(c: Context, unit: Value, row: Value, template: Value, team: Value): void {
  if (!c.plan.tallies) return;
  c.store(c.cells.unit.row, row, unit);
  whenReal(c, () => {
    c.store(cellAt(c, UNIT_TALLIES.indexOf('template')), v.convert(template, 'f64'), row);
    c.store(cellAt(c, UNIT_TALLIES.indexOf('team')), v.convert(positionOfTeam(c, team), 'f64'), row);
    c.increase(cellAt(c, UNIT_TALLIES.indexOf('entered')), 1, row);
  });
}

/** Counts how a unit stands as it leaves the story. */
export function tallyExit(c: Context, unit: Value): void {
  countSurvival(c, unit);
  whenTallying(c, () => {
    tally(c, unit, 'survived', c.load(c.cells.unit.alive, unit));
    tally(c, unit, 'lifeLeft', c.load(c.cells.unit.life, unit));
  });
}
