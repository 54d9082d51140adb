import type { Span } from '@fray/parser';
import type { Expression, Local, Statement } from './code.ts';
import type { ValueSweep } from './scenarios.ts';
import type { Enumeration, Member } from './tables.ts';
import type { Named, Type } from './types.ts';

/** A `param`, or a name that a sweep brings in, which has no value of its own. */
export interface Param extends Named {
  type: Type;
  value: Expression | undefined;
}

/** A stored or worked-out value. A subclass shares its parent's fields. */
export interface Field extends Named {
  /** An `attachment` field is a parameter or var of a status or item. */
  owner: 'unit' | 'team' | 'rules' | 'hit' | 'attachment' | 'piece';
  role: 'stat' | 'var' | 'formula' | 'pool';
  type: Type;
  /** Holds one value per member. */
  index?: Enumeration;
  /** In place of `index`: it holds one value for each combination. Tiles are only ever the one axis. */
  axes?: Axis[];
  /** Nobody sees what is `secret`, and only the owner's team what is `private`. */
  hidden?: 'secret' | 'private';
  atLeast?: Expression;
  pool?: Pool;
}

/** The ends of a range are constant but for params. */
export type Axis =
  | { kind: 'range'; low: Expression; high: Expression }
  | { kind: 'members'; of: Enumeration }
  | { kind: 'tiles' };

/** What `show` puts before a player: a field, or a function's value. */
export interface Shown {
  label: string;
  value: Expression;
}

export interface Pool {
  /** A stat named `health.max`. Defaults, units and settings give their value to it. */
  max: Field;
  starts: Expression | undefined;
  life: boolean;
}

/** What a class, unit or roster gives a field: `power = 3`, `resist[fire] = 0.5`. Unit values may use `self`. */
export interface Given {
  value?: Expression;
  byKey?: Map<Member, Expression>;
}

export interface Requirement {
  condition: Expression;
  /** The `else` text, or failing that the condition as written. */
  message: string;
  span: Span;
}

export interface Fn extends Named {
  /** The class that declares it, for a method. */
  owner: Class | undefined;
  parameters: Local[];
  result: Type;
  /** `fn f() = e` is one `return`. */
  body: Statement[];
  /** For a function of a piece or a table: `this`, which a call gives ahead of its arguments. */
  subject?: Local;
  /** What some rows of its table run in its place. */
  byRow?: Map<Member, Fn>;
  /** It holds a `try` or `follow`, or an override of it does, so only policies call it. */
  tries?: boolean;
}

/** What all actions of one name share. */
export interface ActionName {
  name: string;
}

export interface Action {
  name: ActionName;
  span: Span;
  shown: string | undefined;
  /** Where a target's `condition` is false, `among` is only `none`. */
  targets: { local: Local; among: Expression; condition?: Expression }[];
  keys: string[];
  when: (Requirement & { usesTargets: boolean }) | undefined;
  weight: Expression | undefined;
  cooldown: Expression | undefined;
  priority: Expression | undefined;
  body: Statement[];
}

export type BuiltInEvent =
  | 'start'
  | 'end'
  | 'draw'
  | 'round_start'
  | 'round_end'
  | 'turn_start'
  | 'turn_end'
  | 'dealing'
  | 'taking'
  | 'damaged'
  | 'dealt'
  | 'healed'
  | 'dying'
  | 'death'
  | 'kill'
  | 'moved'
  | 'applied'
  | 'expire'
  | 'guess';

export interface GameEvent extends Named {
  parameters: Local[];
}

export interface Reaction {
  event: BuiltInEvent | GameEvent;
  span: Span;
  layer: number;
  /** May be fewer than the event has. One typed as a class, or as not optional, filters. */
  parameters: Local[];
  body: Statement[];
}

export interface Modifier {
  span: Span;
  layer: number;
  /** The stats whose running values the body reads and assigns. Reading `primary` reads every job's. */
  reads: Field[];
  writes: Field[];
  body: Statement[];
}

/** What a class, job, item or status adds to a unit. Inherited members are not repeated. */
export interface Behaviour extends Named {
  actions: Action[];
  reactions: Reaction[];
  modifiers: Modifier[];
}

export interface Slot extends Named {
  /** Infinity for `any`. */
  holds: number;
}

/** Inherited where absent. */
export interface Appearance {
  glyph: string | undefined;
  remains: string | undefined;
  labels: Map<string, string>;
}

export interface Class extends Behaviour, Appearance {
  kind: 'class';
  parent: Class | undefined;
  /** Its own, in declared order. A pool's maximum is reached through the pool. */
  fields: Field[];
  /** Its own defaults, also for inherited fields. A var with none starts as 0, false or none. */
  given: Map<Field, Given>;
  requirements: Requirement[];
  methods: Map<string, Fn>;
  slots: Slot[];
  policy: Statement[] | undefined;
  shown: Shown[];
}

/** What a piece, or a row of a table, can do. */
export interface Conduct {
  /** `this`. */
  subject: Local;
  /** With `for`: the unit that is `self` in its reactions. */
  holder: { class: Class | undefined } | undefined;
  methods: Map<string, Fn>;
  reactions: Reaction[];
  /** Those that one row adds. */
  rowReactions: Map<Member, Reaction[]>;
}

/** A thing with identity and state that does not fight. Its actions are those of the classes that hold it. */
export interface Piece extends Named {
  kind: 'piece';
  fields: Field[];
  given: Map<Field, Given>;
  conduct: Conduct;
  /** The stat that it is called after. */
  face: Field | undefined;
  shown: Field[];
}

export interface Status extends Behaviour {
  kind: 'status';
  bearer: Class | undefined;
  /** The first `parameterCount` are parameters, the rest vars. */
  fields: Field[];
  parameterCount: number;
  given: Map<Field, Given>;
  lasts: { length: Expression; unit: 'turns' | 'rounds' } | undefined;
  stacking: { kind: 'renews' } | { kind: 'separately' } | { kind: 'up-to'; limit: Expression };
  skipsTurn: boolean;
}

export interface Item extends Behaviour {
  kind: 'item';
  bearer: Class | undefined;
  fields: Field[];
  given: Map<Field, Given>;
  takes: { slot: Slot; count: number } | undefined;
  /** A constant expression. */
  value: Expression | undefined;
  requirements: Requirement[];
}

export interface Job extends Behaviour {
  kind: 'job';
  bearer: Class | undefined;
  primary: Field | undefined;
}

/** A `unit`, a CSV row, or a class standing for a freshly rolled unit. */
export interface Template extends Named, Appearance {
  class: Class;
  parent: Template | undefined;
  given: Map<Field, Given>;
  /** Each replaces the parent's where present. Their types may be optional. */
  job: Expression | undefined;
  wears: Expression[] | undefined;
}

export interface Group extends Named {
  members: Template[];
}

/** A lone unit or class used as a team is a roster of one under its own name. */
export interface Roster extends Named {
  /** A count is a constant expression; it may use params. */
  entries: { template: Template; count: Expression | undefined }[];
  given: Map<Field, Given>;
}

/** `rosters Trios = 3 of Pool`, with every team formed. */
export interface RosterSet extends Named {
  pool: Template[];
  /** Where it `varies`, those of any variant. */
  rosters: Roster[];
  condition?: TeamCondition;
  /** Only in a scenario whose sweeps decide which teams meet the condition. */
  varies?: {
    sweeps: ValueSweep[];
    /** Lists of positions in `rosters`. */
    draws: number[][];
    /** Which list each combination of the sweeps' values draws from. The last sweep turns fastest. */
    drawOf: number[];
  };
}

/** The `where` of a set of rosters. */
export interface TeamCondition {
  test: Expression;
  units: Local;
  /** Every team that can be formed from the pool. */
  candidates: Roster[];
}

/** All `policy name for …` of one name. A unit follows that of its nearest class, else its class's own. */
export interface Policy extends Named {
  parameters: Local[];
  forClass: Map<Class, Statement[]>;
  forTeam: Statement[] | undefined;
}
