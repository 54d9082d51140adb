import type { FigureGroup } from '@fray/abi';
import {
  sidesOf,
  type Contest,
  type Fixed,
  type KeyedMeasure,
  type Level,
  type LevelSweep,
  type Measure,
  type Program,
  type Roster,
  type Scenario,
  type Sweep,
  type Target,
  type Test,
  type Trial,
} from '@fray/checker';
import { Facts } from './layout/facts.ts';

/** An extra numeric input, for the tuner. Values outside the range given are still right, only slower. */
export interface Knob {
  target: Target;
  low: number;
  high: number;
  whole: boolean;
}

/** What to compile. Every build runs the same rules; builds differ in the answers to three questions. */
export interface Plan {
  program: Program;
  /** Where dice come from: the battle's seed, or the solver, for which the battle stops at every chance. */
  dice: 'seeded' | 'asked';
  /** Where decisions come from: the teams' tactics, or the engine's caller, for whom the battle stops. */
  decisions: 'tactics' | 'caller';
  /**
   * What becomes of the automatic players. Where no contest is played to its end, each is the policy that it is built on.
   * In `learning`, a search from `learned` is left out. A `survey` stops at the decisions of `optimal`.
   */
  players: 'none' | 'playing' | 'learning' | 'survey';
  goals: Scenario['goals'];
  /** Whether events are told. */
  events: boolean;
  trial: Trial | undefined;
  test: Test | undefined;
  sweeps: Sweep[];
  measures: Measure[];
  knobs: Knob[];
  tallies: boolean;
  figures: readonly FigureGroup[];
  keyedMeasures: KeyedMeasure[];
  /** Whether its knobs say what a team may not use: see `BAN_KNOBS`. */
  bans: boolean;
  /** Whether the code may make use of who sits where. */
  specialise: boolean;
  /** Whether the engine may give an entering unit other stats than its template's. */
  overridesStats: boolean;
}

export function usualPlan(): Omit<Plan, 'program'> {
  return {
    dice: 'seeded',
    decisions: 'tactics',
    players: 'none',
    goals: new Map(),
    events: false,
    trial: undefined,
    test: undefined,
    sweeps: [],
    measures: [],
    knobs: [],
    tallies: false,
    figures: [],
    keyedMeasures: [],
    bans: false,
    specialise: true,
    overridesStats: false,
  };
}

export function suspends({ dice, decisions }: Plan, { features }: Facts): boolean {
  return dice === 'asked' || decisions === 'caller' || features.has('search');
}

/** Every value that something fixed or swept can take. */
export function alternatives<T>(choice: Fixed<T> | { values: T[] }): T[] {
  return 'values' in choice ? choice.values : [choice.value];
}

/** For each team that the scenario names, every roster it can field. */
export function rostersByTeam(contest: Contest | undefined): Roster[][] {
  if (contest?.kind === 'league') return [contest.entrants, contest.entrants];
  return sidesOf(contest).map(({ roster }) =>
    roster.kind === 'random' ? roster.set.rosters : alternatives(roster),
  );
}

export function boardOf(contest: Contest | undefined): Fixed<Level> | LevelSweep | undefined {
  return contest?.kind === 'battle' || contest?.kind === 'league' ? contest.level : undefined;
}

/** Whether one team goes through stages against whatever each one holds. */
export function isJourney(contest: Contest | undefined): boolean {
  return contest?.kind !== 'battle' && contest?.kind !== 'league' && contest?.kind !== 'team';
}

/** The teams that the scenario names, and one more where a map or a mission brings foes. */
export function playingTeamsOf(contest: Contest | undefined): number {
  if (isJourney(contest)) return 2;
  const board = boardOf(contest);
  const inhabited = board !== undefined && alternatives(board).some((level) => level.occupants.length > 0);
  return rostersByTeam(contest).length + Number(inhabited);
}

/** A side that plays alone has an empty team to lose to. */
export function teamCountOf(contest: Contest | undefined): number {
  return Math.max(playingTeamsOf(contest), contest?.kind === 'battle' ? 2 : 1);
}
