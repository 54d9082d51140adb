import type { BattleEvent, Build } from '@fray/abi';
import type { Program, Scenario } from '@fray/checker';
import type { BattleView, UnitView } from '../../battle-view.ts';
import type { Probe } from './probes.ts';

/** The manual's rules. A breach names the one that it breaks. */
export type Rule =
  | 'the units in play are those that entered'
  | 'every unit has a name of its own'
  | 'alive exactly when life is above 0'
  | 'a pool is within its maximum'
  | 'a pool changes only as told'
  | 'a unit is killed by whoever brought it to 0'
  | 'one `on start` for each entry and battle'
  | 'one `on end` for each battle'
  | 'those on the field hear each round event once'
  | '`on healed` follows life regained'
  | 'only those on the field act'
  | 'the dead bear no status'
  | 'a status lasts as long as it says'
  | 'stacks are within their limit'
  | 'stacks change by what was asked'
  | 'terrain changes only as told'
  | 'a step is tried again only once it is lost'
  | 'a cooldown lasts as long as it says'
  | 'a unit has a floor tile to itself'
  | 'a battle ends when the manual says'
  | 'the right team wins'
  | 'a batch plays the battle that is traced'
  | 'tallies are what the events add up to'
  | 'what is dealt is taken'
  | 'an action with no uses does nothing'
  | 'no share is above 100%';

export class Breach extends Error {
  constructor(
    readonly rule: Rule,
    readonly detail: string,
  ) {
    super(`${rule}: ${detail}`);
  }
}

export function demand(holds: unknown, rule: Rule, detail: () => string): asserts holds {
  if (!holds) throw new Breach(rule, detail());
}

/** Numbers closer than this are equal, says the manual. */
export const SLACK = 1e-10;

export function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a));
}

export type Happening = BattleEvent | Probe | { kind: 'finish'; outcome: number; rounds: number };

/** Turns or rounds still to come. Only those that begin after the moment `since` count. */
export interface Countdown {
  left: number;
  since: number;
}

export interface Application extends Countdown {
  status: string;
  stacks: number;
  per: 'turns' | 'rounds' | undefined;
}

/** A unit as the events have it. */
export interface Unit {
  id: number;
  /** Unlike its id, no later unit has it. */
  serial: number;
  name: string;
  template: string;
  team: number;
  /** The name of its life, if it has one. */
  life: string | undefined;
  summoned: boolean;
  /** It is told of before it has its values. */
  entering: boolean;
  alive: boolean;
  removed: boolean;
  benched: boolean;
  dying: boolean;
  hasDied: boolean;
  pools: Map<string, number>;
  /** Pools that a rule has seen lowered by their maximum, with no change told since. */
  uncut: Set<string>;
  /** Who brought it to 0 since it last died. An assignment does not say, and is `true`. */
  felledBy: (string | undefined | true)[];
  statuses: Application[];
  /** What it bore at a death whose reactions are still running. */
  ending: string[];
  cooldowns: Map<string, Countdown>;
  /** The events that it has heard in this battle or round. */
  heard: Set<string>;
  /** The events that it was dead or benched for, or came too late for. */
  excused: Set<string>;
  healsUnheard: number;
}

export interface Period {
  began: number;
  /** Whether it has been taken off the statuses yet. */
  counted: boolean;
}

/** What is under way. The end of a battle leaves all of it at once. */
export interface UnderWay {
  turns: (Period & { unit: Unit })[];
  /** A hit has a `victim` once it has lowered life. */
  hits: { isCredited: boolean; victim?: Unit }[];
  deaths: Unit[];
  together: number;
  /** `together` blocks whose dead are falling. */
  burials: number;
}

export function nothingUnderWay(): UnderWay {
  return { turns: [], hits: [], deaths: [], together: 0, burials: 0 };
}

/** The oracle's own account of one run of a scenario. */
export class Model {
  units: Unit[] = [];
  /** Those who left between stages. */
  readonly gone: Unit[] = [];
  /** The units as they were before a step that may be tried again, by how many missions deep it is. */
  readonly retryPoints = new Map<number, Unit[]>();
  /** The ids of summons that a retry has brought back, and that have yet to be told of. */
  returning = new Set<number>();
  /** The units as they were before the first round. */
  restartPoint: Unit[] | undefined;
  /** What the engine shows just now, by id. */
  seen = new Map<number, UnitView>();
  /** Counts the happenings. */
  now = 0;
  previous: Happening | undefined;
  /** A line-up is told once all of it has entered, so the view runs ahead of the events. */
  liningUp = false;
  stageCleared = false;
  inBattle = false;
  /** From `on start` until `on end`. At other times no team is out. */
  isContested = false;
  outcome: number | undefined;
  /** The teams that were in when a rule last ran. Those who die because the battle is over do not change it. */
  standing: number[] = [];
  /** The battle has ended, and the rules that were running are being left. */
  halted = false;
  /** The opening, round or closing was left in the middle, so some have not heard its events. */
  cutShort = false;
  /** `on end` has begun. */
  hasClosed = false;
  round: Period | undefined;
  rounds = 0;
  battleRounds = 0;
  underWay = nothingUnderWay();
  /** The missions under way, outermost first. */
  missions: string[] = [];
  /** The teams that `lose` has put out. */
  losers = new Set<number>();
  /** As they were before the first round. */
  restartLosers: Set<number> | undefined;
  /** Row by row, for the level being played. */
  terrain: string[] | undefined;
  restartTerrain: string[] | undefined;
  /** Stacks that a statement has asked for, and that have yet to be told. */
  asked: { kind: 'applying' | 'clearing' | 'assigning'; value: number } | undefined;
  /** The outcome of the whole crawl, mission or training so far. */
  journeyOutcome = 0;
  /** The last value of each `lasts` and `stacks up to`. */
  readonly clauses = new Map<string, number>();

  constructor(
    readonly program: Program,
    readonly scenario: Scenario,
    readonly levels: Build['catalogue']['levels'],
    readonly view: BattleView,
  ) {}

  /** A unit that replaces another may take its name, and then comes first, as does the later of two that were removed. */
  namesakes(name: string): Unit[] {
    return this.units
      .filter((unit) => unit.name === name)
      .reverse()
      .sort((a, b) => Number(a.removed) - Number(b.removed));
  }

  named(name: string): Unit {
    const [unit] = this.namesakes(name);
    demand(unit, 'the units in play are those that entered', () => `${name} never entered, or has left`);
    return unit;
  }
}

export function lifeOf({ life, pools }: Unit): number {
  return pools.get(life ?? '') ?? 0;
}

export function isOnField({ alive, benched }: Unit): boolean {
  return alive && !benched;
}

/** No rule is running at these, so nothing may be left half done. */
export function isBoundary({ kind }: Happening): boolean {
  return ['opening', 'round', 'round-end', 'drawn', 'closing', 'stage-end', 'mission-end', 'finish'].includes(
    kind,
  );
}
