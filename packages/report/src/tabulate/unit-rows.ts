import type { UnitTally } from '@fray/engine';
import type { ActionRow, StatusRow, UnitPlace, UnitRow } from '../tables/index.ts';
import { ratio } from './subject.ts';

// Spreading `place` into a row takes V8 ten times as long as naming its fields, and a league has millions of rows.

export function unitRow(place: UnitPlace, unit: UnitTally): UnitRow {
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
    mean_life_left: unit.mortal ? ratio(unit.lifeLeft, unit.entered) : undefined,
    mean_damage_dealt: unit.damageDealt / battles,
    mean_damage_taken: unit.damageTaken / battles,
    mean_healing_done: unit.healingDone / battles,
    mean_healing_received: unit.healingReceived / battles,
    mean_reaction_damage: unit.reactions.damage / battles,
    mean_reaction_healing: unit.reactions.healing / battles,
    mean_kills: unit.kills / battles,
    mean_turns: unit.turns / battles,
    mean_turns_lost: unit.turnsLost / battles,
  };
}

export function actionRows(place: UnitPlace, unit: UnitTally): ActionRow[] {
  const { scenario, variant, swept, teams, team, unit: name, battles } = place;
  return unit.actions.map(({ action, uses, damage, healing }) => ({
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
    mean_damage: damage / battles,
    mean_healing: healing / battles,
  }));
}

export function statusRows(place: UnitPlace, unit: UnitTally): StatusRow[] {
  const { scenario, variant, swept, teams, team, unit: name, battles } = place;
  return unit.statuses.map(({ status, applied, turnsHeld, damage, healing }) => ({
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
    mean_damage: damage / battles,
    mean_healing: healing / battles,
  }));
}
