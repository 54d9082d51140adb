import type { Sources } from '@fray/parser';
import type { Statement } from './code.ts';
import type {
  Class,
  Field,
  Fn,
  GameEvent,
  Given,
  Group,
  Item,
  Job,
  Param,
  Piece,
  Policy,
  Reaction,
  Roster,
  RosterSet,
  Shown,
  Status,
  Template,
} from './declarations.ts';
import type { Grid } from './grid.ts';
import type { Level, Mission, Task, Tavern } from './places.ts';
import type { Scenario, Test } from './scenarios.ts';
import type { Chart, Enumeration, Member } from './tables.ts';
import type { Type } from './types.ts';

/** The fields that `team { }`, `hit { }` or `rules { }` declare, with their defaults. */
export interface SharedFields {
  fields: Field[];
  given: Map<Field, Given>;
  shown?: Shown[];
}

export interface Rules extends SharedFields {
  round: Statement[] | undefined;
  reactions: Reaction[];
  /** How many neighbours a tile has. */
  grid: Grid;
  /** The field is by tile, and not among `fields`. */
  terrain?: { field: Field; usual: Member };
  /** `victory manual`: no team is out until the rules say so. */
  isVictoryManual?: boolean;
}

/** A file and all it uses, with every name resolved and every expression typed. Lists are in declared order. */
export interface Program {
  file: string;
  /** Every file read, data and levels included. */
  sources: Sources;
  /** The workbooks as they were read. `sources` has only the text of their sheets. */
  workbooks: Map<string, Uint8Array>;
  /** Where learned players are kept, if a scenario uses one. Its text is among the `sources`, if there is such a file. */
  playerFile?: string;
  params: Param[];
  enumerations: Enumeration[];
  charts: Chart[];
  classes: Class[];
  /** Declared units and CSV rows. */
  templates: Template[];
  groups: Group[];
  rosters: Roster[];
  rosterSets: RosterSet[];
  statuses: Status[];
  items: Item[];
  jobs: Job[];
  /** Those outside any class. */
  functions: Fn[];
  pieces: Piece[];
  events: GameEvent[];
  policies: Policy[];
  rules: Rules;
  team: SharedFields;
  hit: SharedFields;
  levels: Level[];
  tasks: Task[];
  missions: Mission[];
  taverns: Tavern[];
  picks: { name: string; type: Type }[];
  /** The names that `record` statements use. */
  records: string[];
  /** Those that go `by` keys, with how many. They are not among the others. */
  keyedRecords: Map<string, number>;
  /** Those of either kind that are given nothing but true or false. */
  trueOrFalseRecords: Set<string>;
  scenarios: Scenario[];
  tests: Test[];
}
