import { MAX_STEP_NAMES } from '@fray/abi';
import {
  keyOfStage,
  RuleFailure,
  tooManyStageNames,
  type StageTally,
  type Tallies,
  type UnitTally,
} from '@fray/engine';
import { addExact, roundExact, type Exact } from '@fray/stats';
import { addCountsByKey, mergeMatching } from './pairwise.ts';
import type { Tally } from './tally.ts';

/** Amounts of life may be fractions, whose sums must not be rounded on the way. */
type Amount =
  'damage' | 'healing' | 'lifeLeft' | `damage${'Dealt' | 'Taken'}` | `healing${'Done' | 'Received'}`;
type Unrounded<Sums> = { [Key in keyof Sums]: Key extends Amount ? Exact : Sums[Key] };
type Effect = Unrounded<UnitTally['reactions']>;

export interface UnitSums extends Unrounded<Omit<UnitTally, 'actions' | 'statuses' | 'reactions'>> {
  actions: Unrounded<UnitTally['actions'][number]>[];
  statuses: Unrounded<UnitTally['statuses'][number]>[];
  reactions: Effect;
}

/** The engine's unit and stage tallies, summed over takes. */
export interface Details {
  units: UnitSums[];
  stages: StageTally[];
}

function mergeUnits(a: UnitSums, b: UnitSums): UnitSums {
  return {
    team: a.team,
    unit: a.unit,
    class: a.class,
    mortal: a.mortal,
    entered: a.entered + b.entered,
    survived: a.survived + b.survived,
    lifeLeft: addExact(a.lifeLeft, b.lifeLeft),
    damageDealt: addExact(a.damageDealt, b.damageDealt),
    damageTaken: addExact(a.damageTaken, b.damageTaken),
    healingDone: addExact(a.healingDone, b.healingDone),
    healingReceived: addExact(a.healingReceived, b.healingReceived),
    kills: a.kills + b.kills,
    turns: a.turns + b.turns,
    turnsLost: a.turnsLost + b.turnsLost,
    actions: mergeMatching(
      a.actions,
      b.actions,
      ({ action }) => action,
      (x, y) => ({ action: x.action, uses: x.uses + y.uses, ...addEffects(x, y) }),
    ),
    statuses: mergeMatching(
      a.statuses,
      b.statuses,
      ({ status }) => status,
      (x, y) => ({
        status: x.status,
        applied: x.applied + y.applied,
        turnsHeld: x.turnsHeld + y.turnsHeld,
        ...addEffects(x, y),
      }),
    ),
    reactions: addEffects(a.reactions, b.reactions),
  };
}

function addEffects(a: Effect, b: Effect): Effect {
  return { damage: addExact(a.damage, b.damage), healing: addExact(a.healing, b.healing) };
}

/** Deaths are counted by tile, which means nothing for a stage that is played on several levels. */
function mergePlaces(a: StageTally, b: StageTally): Pick<StageTally, 'level' | 'deaths'> {
  if (a.level === b.level) return { level: a.level, deaths: addCountsByKey(a.deaths, b.deaths) };
  const played = a.reached === 0 ? b : b.reached === 0 ? a : undefined;
  return { level: played?.level, deaths: played?.deaths ?? new Map() };
}

const depthOf = ({ depth = Infinity }: StageTally): number => depth;

function mergeStages(a: StageTally, b: StageTally): StageTally {
  return {
    ...(depthOf(b) < depthOf(a) ? b : a),
    position: Math.min(a.position, b.position),
    reached: a.reached + b.reached,
    cleared: a.cleared + b.cleared,
    lost: a.lost + b.lost,
    timeouts: a.timeouts + b.timeouts,
    rounds: a.rounds + b.rounds,
    performers: addCountsByKey(a.performers, b.performers),
    causes: addCountsByKey(a.causes, b.causes),
    ...mergePlaces(a, b),
  };
}

export function mergeDetails(a: Details | undefined, b: Details | undefined): Details | undefined {
  if (!a || !b) return a ?? b;
  const stages = mergeMatching(a.stages, b.stages, keyOfStage, mergeStages);
  if (stages.filter(({ goesByName }) => goesByName).length > MAX_STEP_NAMES)
    throw new RuleFailure({ diagnostic: tooManyStageNames(), variant: 0, battle: undefined });
  return {
    units: mergeMatching(a.units, b.units, ({ team, unit }) => `${team.length} ${team}${unit}`, mergeUnits),
    stages,
  };
}

function roundEffect<Sums extends Effect>(sums: Sums): Sums & UnitTally['reactions'] {
  return { ...sums, damage: roundExact(sums.damage), healing: roundExact(sums.healing) };
}

function roundUnit(unit: UnitSums): UnitTally {
  return {
    ...unit,
    lifeLeft: roundExact(unit.lifeLeft),
    damageDealt: roundExact(unit.damageDealt),
    damageTaken: roundExact(unit.damageTaken),
    healingDone: roundExact(unit.healingDone),
    healingReceived: roundExact(unit.healingReceived),
    actions: unit.actions.map(roundEffect),
    statuses: unit.statuses.map(roundEffect),
    reactions: roundEffect(unit.reactions),
  };
}

/** Empty unless the request asked for details. */
export function detailsOf({ details }: Tally): Tallies {
  if (!details) return { units: [], stages: [] };
  return {
    units: details.units.map(roundUnit),
    stages: details.stages.toSorted(
      (a, b) => depthOf(a) - depthOf(b) || a.position - b.position || (a.name < b.name ? -1 : 1),
    ),
  };
}
