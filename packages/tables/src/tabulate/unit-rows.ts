import type { Variant } from '@fray/engine';
import type { UnitSums, VariantResult } from '@fray/runner';
import { roundExact } from '@fray/stats';
import type { Row, TableName, UnitPlace, UnitRow } from '../columns/rows.ts';
import { ratio, teamsText, type Emit } from './tabulated-scenario.ts';

/** A variant's rows of the three tables that go unit by unit. */
export function emitUnitRows(
  { scenario, variant, swept }: Row,
  result: VariantResult,
  wanted: ReadonlySet<TableName>,
  actionsOpenTo: (unit: UnitSums) => readonly string[],
  emit: Emit,
): void {
  const { battles, details } = result.tally;
  if (!details) return;
  const teams = teamsText(result.variant);
  inSeatOrder(details.units, result.variant).forEach((unit) => {
    const place = { scenario, variant, swept, teams, team: unit.team, unit: unit.unit, battles };
    if (wanted.has('units')) emit({ table: 'units', row: unitRow(place, unit) });
    if (wanted.has('actions')) emitActionRows(place, unit, actionsOpenTo(unit), emit);
    if (unit.statuses.length > 0 && wanted.has('statuses')) emitStatusRows(place, unit, emit);
  });
}

/** Teams met on the way, and what no unit is behind, come last. */
function inSeatOrder(units: UnitSums[], { teams }: Variant): UnitSums[] {
  let seat = 0;
  if (units.every(({ team }) => (seat = teams.indexOf(team, seat)) >= 0)) return units;
  const order = teams.slice();
  const seatOf = ({ team }: UnitSums): number =>
    order.includes(team) ? order.indexOf(team) : order.push(team) - 1;
  units.forEach(seatOf);
  return units.toSorted((a, b) => seatOf(a) - seatOf(b));
}

// Spreading `place` into a row takes V8 ten times as long as naming its fields, and a league has millions of rows.

function unitRow(place: UnitPlace, unit: UnitSums): UnitRow {
  const { scenario, variant, swept, teams, team, unit: name, battles } = place;
  return {
    scenario,
    variant,
    swept,
    teams,
    team,
    unit: name,
    battles,
    class: unit.class,
    entered: unit.entered,
    survival_rate: unit.mortal ? ratio(unit.survived, unit.entered) : undefined,
    mean_life_left: unit.mortal ? ratio(roundExact(unit.lifeLeft), unit.entered) : undefined,
    mean_damage_dealt: roundExact(unit.damageDealt) / battles,
    mean_damage_taken: roundExact(unit.damageTaken) / battles,
    mean_healing_done: roundExact(unit.healingDone) / battles,
    mean_healing_received: roundExact(unit.healingReceived) / battles,
    mean_reaction_damage: roundExact(unit.reactions.damage) / battles,
    mean_reaction_healing: roundExact(unit.reactions.healing) / battles,
    mean_kills: unit.kills / battles,
    mean_turns: unit.turns / battles,
    mean_turns_lost: unit.turnsLost / battles,
  };
}

const UNUSED = { uses: 0, damage: 0, healing: 0 };

function emitActionRows(place: UnitPlace, unit: UnitSums, open: readonly string[], emit: Emit): void {
  const { scenario, variant, swept, teams, team, unit: name, battles } = place;
  let byName: Map<string, UnitSums['actions'][number]> | undefined;
  open.forEach((action, at) => {
    // Where it took them all, they come in this same order.
    const taken =
      unit.actions[at]?.action === action
        ? unit.actions[at]
        : (byName ??= new Map(unit.actions.map((each) => [each.action, each]))).get(action);
    const { uses, damage, healing } = taken ?? UNUSED;
    const row = {
      scenario,
      variant,
      swept,
      teams,
      team,
      unit: name,
      battles,
      action,
      uses,
      mean_uses: uses / battles,
      mean_damage: roundExact(damage) / battles,
      mean_healing: roundExact(healing) / battles,
    };
    emit({ table: 'actions', row });
  });
}

function emitStatusRows(place: UnitPlace, unit: UnitSums, emit: Emit): void {
  const { scenario, variant, swept, teams, team, unit: name, battles } = place;
  unit.statuses.forEach(({ status, applied, turnsHeld, damage, healing }) => {
    const row = {
      scenario,
      variant,
      swept,
      teams,
      team,
      unit: name,
      battles,
      status,
      applied,
      mean_applied: applied / battles,
      share_of_turns: ratio(turnsHeld, unit.turns),
      mean_damage: roundExact(damage) / battles,
      mean_healing: roundExact(healing) / battles,
    };
    emit({ table: 'statuses', row });
  });
}
