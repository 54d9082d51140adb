import type { Name, Node } from './basics.ts';
import type { Argument, Expression } from './expressions.ts';
import type { Block } from './statements.ts';

export interface ScenarioDeclaration extends Node {
  kind: 'scenario';
  name: Name;
  lines: ScenarioLine[];
}

/** `lines` set the test up, wherever they stand; `body` holds its statements in order. */
export interface TestDeclaration extends Node {
  kind: 'test';
  name: Name;
  lines: TestLine[];
  body: Block;
}

export type ContestLine = BattleLine | LeagueLine | CrawlLine | SendLine | TrainLine;

export type ScenarioLine =
  | ContestLine
  | SettingLine
  | SetLine
  | SetupLine
  | SweepLine
  | MeasureLine
  | GoalLine
  | ExpectLine
  | TrackLine
  | TuneLine
  | AimLine
  | ToleranceLine
  | PlayLine;

/** Of the settings, a test has only `seed` and `max_rounds`. */
export type TestLine = ContestLine | TeamLine | SettingLine | SetLine | SetupLine | RollsLine;

/** `[random] Name [using policy] [wearing Item, ...]`. */
export interface Side extends Node {
  random: boolean;
  name: Name;
  policy?: PolicyReference;
  wearing: Name[];
}

/** `focus`, `default`, `careful(0.6)` or `lookahead(20)`. */
export interface PolicyReference extends Node {
  name: Name;
  arguments?: Argument[];
}

export interface BattleLine extends Node {
  kind: 'battle';
  sides: Side[];
  level?: Name;
}

/** `league A, B [using p] [on Level]`: the policy is everyone's. */
export interface LeagueLine extends Node {
  kind: 'league';
  entrants: Name[];
  policy?: PolicyReference;
  level?: Name;
}

export interface CrawlLine extends Node {
  kind: 'crawl';
  side: Side;
  levels: Name[];
}

export interface SendLine extends Node {
  kind: 'send';
  side: Side;
  mission: Name;
}

export interface TrainLine extends Node {
  kind: 'train';
  side: Side;
  tavern: Name;
}

export interface TeamLine extends Node {
  kind: 'team';
  side: Side;
}

/** `play 1 round`: the battles are meant to stop there. */
export interface PlayLine extends Node {
  kind: 'play-rounds';
  value: Expression;
}

export interface SettingLine extends Node {
  kind: 'runs' | 'precision' | 'seed' | 'max_rounds';
  value: Expression;
}

/**
 * What `set`, `sweep` and `tune` change: `die_sides`, `Bo.attack`, `Moves.Ember.power`,
 * `Golem.resist[fire]`, `Chart[fire][grass]`. `path` holds the dotted names, at least one.
 */
export interface Knob extends Node {
  path: Name[];
  keys: Name[];
}

export interface SetLine extends Node {
  kind: 'set';
  knob: Knob;
  value: Expression;
}

export interface SetupLine extends Node {
  kind: 'setup';
  body: Block;
}

/** `values` is a range, a list or a name, if it is right. */
export interface SweepLine extends Node {
  kind: 'sweep';
  knob: Knob;
  values: Expression;
  step?: Expression;
}

export interface TuneLine extends Node {
  kind: 'tune';
  knob: Knob;
  values: Expression;
  step?: Expression;
}

export interface MeasureLine extends Node {
  kind: 'measure';
  name: Name;
  /** After `by`. */
  keys?: { name: Name; list: Expression }[];
  value: Expression;
  when?: Expression;
}

/** `goal Side = value`. */
export interface GoalLine extends Node {
  kind: 'goal';
  side: Name;
  value: Expression;
}

export interface TrackLine extends Node {
  kind: 'track';
  statistics: Expression[];
}

/** `statistic` is written as an expression: `win_rate(A)`, `draw_rate`, `percentile(m, 90)`. */
export interface ExpectLine extends Node {
  kind: 'expect';
  statistic: Expression;
  bound:
    | { operator: 'in'; from: Expression; to: Expression }
    | { operator: '<' | '<=' | '>' | '>='; value: Expression };
}

export interface AimLine extends Node {
  kind: 'aim';
  statistic: Expression;
  value: Expression | 'highest' | 'lowest';
}

/** `tolerance 2%`, or `tolerance 5% of mean`. */
export interface ToleranceLine extends Node {
  kind: 'tolerance';
  value: Expression;
  ofMean: boolean;
}

export interface RollsLine extends Node {
  kind: 'rolls';
  values: Expression[];
}
