import type { FigureKind, Steps } from '@fray/abi';
import type { Span } from '@fray/parser';
import type { Expression, Local, Statement } from './code.ts';
import type { Class, Field, Param, Policy, Roster, RosterSet, Template } from './declarations.ts';
import type { Level, Mission, Tavern } from './places.ts';
import type { Chart, Column, Member } from './tables.ts';
import type { Constant, Named } from './types.ts';

/** What `set`, `sweep`, `tune` and `--set` can change. For a pool, the field is its maximum. */
export type Target =
  | { kind: 'param'; param: Param }
  | { kind: 'unit'; template: Template; field: Field; key: Member | undefined }
  | { kind: 'class'; class: Class; field: Field; key: Member | undefined }
  | { kind: 'roster'; roster: Roster; field: Field }
  | { kind: 'cell'; row: Member; column: Column }
  | { kind: 'chart'; chart: Chart; row: Member; column: Member };

/** The name is the target as users write it: `Bo.attack`. */
export interface Setting extends Named {
  target: Target;
  /** Constant but for params, swept ones included. For a cell or a chart, constant outright. */
  value: Expression;
}

export type Tactics =
  | { kind: 'default' }
  | { kind: 'policy'; policy: Policy; args: Expression[]; label: string }
  | { kind: 'lookahead'; playouts: number }
  | { kind: 'learned' | 'optimal'; span: Span }
  | { kind: 'search'; playouts: Expression; from: Tactics; label: string }
  | { kind: 'sloppy'; share: Expression; from: Tactics; label: string };

/** The tactics, and those that they are built on, from the outside in. */
export function layersOf(tactics: Tactics): Tactics[] {
  return 'from' in tactics ? [tactics, ...layersOf(tactics.from)] : [tactics];
}

export interface SweepOf<Kind extends string, Value> extends Named {
  kind: Kind;
  values: Value[];
}

export interface ValueSweep extends Named {
  kind: 'values';
  values: Constant[] | Steps;
  target: Target;
}
export type RosterSweep = SweepOf<'rosters', Roster>;
export type TacticsSweep = SweepOf<'tactics', Tactics>;
export type LevelSweep = SweepOf<'levels', Level>;
export type MissionSweep = SweepOf<'missions', Mission>;
export type Sweep = ValueSweep | RosterSweep | TacticsSweep | LevelSweep | MissionSweep;

/** One thing, or whichever value a sweep has in the variant. */
export type Fixed<Value> = { kind: 'fixed'; value: Value };

export interface Side {
  span: Span;
  roster: Fixed<Roster> | RosterSweep | { kind: 'random'; set: RosterSet };
  tactics: Fixed<Tactics> | TacticsSweep;
  /** Items, possibly optional, for every member that can wear them. */
  wearing: Expression[];
}

export type Contest = { span: Span } & (
  | { kind: 'battle'; sides: Side[]; level: Fixed<Level> | LevelSweep | undefined }
  | {
      kind: 'league';
      entrants: Roster[];
      tactics: Fixed<Tactics> | TacticsSweep;
      level: Fixed<Level> | LevelSweep | undefined;
    }
  | { kind: 'crawl'; side: Side; levels: (Fixed<Level> | LevelSweep)[] }
  | { kind: 'send'; side: Side; mission: Fixed<Mission> | MissionSweep }
  | { kind: 'train'; side: Side; tavern: Tavern }
  /** In a test: a team and no battle. */
  | { kind: 'team'; side: Side }
);

/** A bool counts as 0 or 1. An optional number that is `none` gives no sample. */
export interface Measure extends Named {
  value: Expression;
  when: Expression | undefined;
}

/** `measure … by`: one sample for each combination of its keys. */
export interface KeyedMeasure extends Measure {
  keys: { local: Local; list: Expression }[];
}

/** Every figure of a kind whose path starts so, of one team or of any. */
export interface FigurePattern {
  kind: 'figure';
  of: FigureKind;
  path: string[];
  team: string | undefined;
  /** Whether the path leaves no key open. */
  isWhole: boolean;
}

export type Statistic =
  | FigurePattern
  /** A side by position, or each of the named teams wherever it plays; in a league, over all its pairings. */
  | { kind: 'win_rate'; of: { kind: 'side'; side: number } | { kind: 'teams'; names: string[] } }
  | { kind: 'draw_rate' | 'timeout_rate' }
  /** Of `rounds`, a measure or a record. */
  | { kind: 'mean'; measure: string }
  | { kind: 'percentile'; measure: string; percent: number };

export interface Expectation {
  span: Span;
  /** The line as written, without `expect`. */
  text: string;
  statistic: Statistic;
  low: { value: number; inclusive: boolean } | undefined;
  high: { value: number; inclusive: boolean } | undefined;
}

export interface Tune extends Named {
  target: Target;
  low: number;
  high: number;
  step: number | undefined;
}

export interface Aim {
  span: Span;
  text: string;
  statistic: Statistic;
  /** An aim for the highest or the lowest is its scenario's only one. */
  value: number | 'highest' | 'lowest';
}

/** A set of rosters, formed under a trial's `set` and `sweep` lines. */
export interface SetInUse {
  set: RosterSet;
  span: Span;
  /** Whether its teams are variants, as in a league or a sweep, and not drawn at random. */
  isListed: boolean;
}

/** What scenarios and tests share. */
export interface Trial extends Named {
  contest: Contest;
  /** One per target: overrides from the command have already replaced the file's lines and sweeps. */
  settings: Setting[];
  sets: SetInUse[];
  setup: Statement[];
  seed: number;
  /** The largest, if `roundLimit` says what it is in each variant. */
  maxRounds: number;
  roundLimit?: Expression;
  /** Its battles are meant to stop at that round, so a timeout is no sign of a stalemate. */
  stopsOnPurpose?: true;
}

export interface Scenario extends Trial {
  /** The first varies slowest. */
  sweeps: Sweep[];
  runs: number | undefined;
  precision: number | undefined;
  measures: Measure[];
  keyedMeasures: KeyedMeasure[];
  /** What the players of a side maximise, by its position. */
  goals: Map<number, Expression>;
  expectations: Expectation[];
  /** What `track` lines add to a baseline. */
  tracked: FigurePattern[];
  tunes: Tune[];
  aims: Aim[];
  tolerance: { rate: number | undefined; mean: number | undefined };
}

export interface Test extends Trial {
  rolls: { value: number; span: Span }[] | undefined;
  body: Statement[];
}
