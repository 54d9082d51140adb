import type { FigureSamples } from './figure-samples.ts';

/** One combination of swept values and, in a league, one pairing. */
export interface Variant {
  index: number;
  /** Which combination of swept values this is. A league's pairings of one combination are consecutive. */
  combination: number;
  /** `Bo.attack=3; die_sides=6`, or empty without a sweep. */
  label: string;
  /** One per swept name. */
  values: (number | string)[];
  /** Distinct names, in seat order. In a crawl or mission the second is what the visitors are up against. */
  teams: string[];
  /** How many of the teams, from the first, are there to be rated: 1 in a crawl or mission. */
  contenders: number;
  /** In a league, the positions of the two entrants. */
  pairing: [number, number] | undefined;
}

/** Columns with one entry per battle. They are views, valid until the simulator runs again. */
export interface Batch {
  /** The winning team's position from 0, `DRAW` or `TIMEOUT`. */
  outcomes: Int32Array;
  rounds: Int32Array;
  /** One column per measure; NaN where the battle gave no sample. */
  measures: Float64Array[];
  /** One column per random side: the position of the roster drawn. */
  drawn: Int32Array[];
  /** One per recorded name: its samples in order, each beside its battle's number. */
  records: { battles: number[]; values: number[] }[];
  /** If the build counts any. */
  figures: FigureSamples | undefined;
}

/** Sums over battles. Team and unit names together identify it within a variant. */
export interface UnitTally {
  team: string;
  /** Units that are spawned, drawn at random or met on the way share a tally by template. */
  unit: string;
  class: string;
  /** Whether it has a life. */
  mortal: boolean;
  entered: number;
  survived: number;
  lifeLeft: number;
  damageDealt: number;
  damageTaken: number;
  healingDone: number;
  healingReceived: number;
  kills: number;
  turns: number;
  turnsLost: number;
  /** The actions that it took. */
  actions: { action: string; uses: number; damage: number; healing: number }[];
  /** `applied` and `turnsHeld` count it as bearer; `damage` and `healing` as the one who applied it. */
  statuses: { status: string; applied: number; turnsHeld: number; damage: number; healing: number }[];
  /** What its class's, job's and items' reactions did. With actions and statuses this makes up its totals. */
  reactions: { damage: number; healing: number };
}

/** Sums over battles for one level or mission step. `keyOfStage` identifies it within a variant. */
export interface StageTally {
  position: number;
  kind: 'level' | 'task' | 'battle';
  name: string;
  mission: string | undefined;
  /** It stands for every step of its mission that has its kind and name. */
  goesByName?: boolean;
  /** Where a position does not say when a stage comes: the fewest steps that were cleared before it. */
  depth?: number;
  /** The level it is played on, if always the same, as a position in the catalogue's levels. */
  level: number | undefined;
  reached: number;
  cleared: number;
  lost: number;
  timeouts: number;
  rounds: number;
  performers: Map<string, number>;
  /** Who struck the blow that ended the team, or why a task could not be done. */
  causes: Map<string, number>;
  /** Deaths of visitors by tile, as `y * width + x`. */
  deaths: Map<number, number>;
}

export interface Tallies {
  /** What no unit is behind is under the unit `(rules)`, which appears only when it did something. */
  units: UnitTally[];
  stages: StageTally[];
}
