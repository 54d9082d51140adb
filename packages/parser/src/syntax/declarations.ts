import type { Name, Node, Text, TypeSyntax } from './basics.ts';
import type { DataSource, LegendTiles } from './data.ts';
import type { Expression } from './expressions.ts';
import type {
  ClassMember,
  FunctionDeclaration,
  ItemMember,
  JobDeclarationMember,
  Parameter,
  PieceMember,
  RowBehaviour,
  RulesMember,
  ShowMember,
  StatMember,
  StatusMember,
  TaskMember,
  TavernMember,
  UnitMember,
  ValueMember,
  VarMember,
} from './members.ts';
import type { ScenarioDeclaration, TestDeclaration } from './scenarios.ts';
import type { Block } from './statements.ts';

/**
 * Members keep the order they were written in. One that is repeated (two `lasts`, two `runs`) is
 * left for the checker to report.
 */
export interface SourceFile extends Node {
  declarations: Declaration[];
}

export type Declaration =
  | UseDeclaration
  | ParamDeclaration
  | EnumDeclaration
  | FunctionDeclaration
  | EventDeclaration
  | ClassDeclaration
  | PieceDeclaration
  | UnitDeclaration
  | UnitsDeclaration
  | AttachmentsDeclaration
  | GroupDeclaration
  | RosterDeclaration
  | RostersDeclaration
  | RosterListDeclaration
  | StatusDeclaration
  | ItemDeclaration
  | JobDeclaration
  | TaskDeclaration
  | MissionDeclaration
  | TavernDeclaration
  | PolicyDeclaration
  | RulesDeclaration
  | TeamDeclaration
  | HitDeclaration
  | LegendDeclaration
  | LevelDeclaration
  | LevelsDeclaration
  | TableDeclaration
  | ChartDeclaration
  | ScenarioDeclaration
  | TestDeclaration;

/** `use arena` is `bundled`; `use "rules/mine.fray"` is not. */
export interface UseDeclaration extends Node {
  kind: 'use';
  bundled: boolean;
  target: Text;
}

export interface ParamDeclaration extends Node {
  kind: 'param';
  name: Name;
  type?: TypeSyntax;
  value: Expression;
}

export interface EnumDeclaration extends Node {
  kind: 'enum';
  name: Name;
  members: Name[];
}

export interface EventDeclaration extends Node {
  kind: 'event';
  name: Name;
  parameters: Parameter[];
}

export interface ClassDeclaration extends Node {
  kind: 'class';
  name: Name;
  parent?: Name;
  members: ClassMember[];
}

export interface PieceDeclaration extends Node {
  kind: 'piece';
  name: Name;
  forClass?: Name;
  members: PieceMember[];
}

/** `parent` is a class or another unit. */
export interface UnitDeclaration extends Node {
  kind: 'unit';
  name: Name;
  parent: Name;
  members: UnitMember[];
}

export interface UnitsDeclaration extends Node {
  kind: 'units';
  name: Name;
  source: DataSource;
}

/** `items Gear from "gear.csv" for Hero { … }`: one for each row, and each has all the members. */
interface AttachmentsOf<Kind, Member> extends Node {
  kind: Kind;
  name: Name;
  source: DataSource;
  /** The columns that the members read as `row.name`. */
  fields: TableField[];
  members: Member[];
}

export type AttachmentsDeclaration =
  | AttachmentsOf<'items', ItemMember>
  | AttachmentsOf<'statuses', StatusMember>
  | AttachmentsOf<'jobs', JobDeclarationMember>;

export interface GroupDeclaration extends Node {
  kind: 'group';
  name: Name;
  members: Name[];
}

export interface RosterDeclaration extends Node {
  kind: 'roster';
  name: Name;
  entries: RosterEntry[];
  values: ValueMember[];
}

/** `A` or `count x A`. */
export interface RosterEntry extends Node {
  count?: Expression;
  name: Name;
}

/** `rosters Trios = 3 of Pool [with repeats] [where c]`; `[A, B, C]` as the pool is an array. */
export interface RostersDeclaration extends Node {
  kind: 'rosters';
  name: Name;
  size: Expression;
  pool: Name | Name[];
  repeats: boolean;
  where?: Expression;
}

/** `rosters Easy { A, B }`. */
export interface RosterListDeclaration extends Node {
  kind: 'roster-list';
  name: Name;
  members: Name[];
}

export interface StatusDeclaration extends Node {
  kind: 'status';
  name: Name;
  parameters: Parameter[];
  forClass?: Name;
  members: StatusMember[];
}

export interface ItemDeclaration extends Node {
  kind: 'item';
  name: Name;
  forClass?: Name;
  members: ItemMember[];
}

export interface JobDeclaration extends Node {
  kind: 'job';
  name: Name;
  forClass?: Name;
  members: JobDeclarationMember[];
}

export interface TaskDeclaration extends Node {
  kind: 'task';
  name: Name;
  parameters: Parameter[];
  forClass?: Name;
  members: TaskMember[];
}

/** `body` holds the steps and statements, without the reward. */
export interface MissionDeclaration extends Node {
  kind: 'mission';
  name: Name;
  parameters: Parameter[];
  body: Block;
  reward?: Block;
}

export interface TavernDeclaration extends Node {
  kind: 'tavern';
  name: Name;
  members: TavernMember[];
}

/** `forClass` may be `Team`. */
export interface PolicyDeclaration extends Node {
  kind: 'policy';
  name: Name;
  parameters: Parameter[];
  forClass: Name;
  body: Block;
}

export interface RulesDeclaration extends Node {
  kind: 'rules';
  members: RulesMember[];
}

export interface TeamDeclaration extends Node {
  kind: 'team';
  members: (StatMember | VarMember | ShowMember)[];
}

export interface HitDeclaration extends Node {
  kind: 'hit';
  members: VarMember[];
}

export interface LegendDeclaration extends Node {
  kind: 'legend';
  entries: LegendEntry[];
}

/** `meaning` is `wall`, `floor`, a unit or a terrain. `Orc on Forest` has a `ground`. */
export interface LegendEntry extends Node {
  /** A glyph, or the name of a tile or an object. Empty if `tiles` says what is meant. */
  glyph: Text;
  tiles?: LegendTiles;
  /** The one layer of a map that the entry is for. */
  layer?: Text;
  meaning: Name;
  ground?: Name;
}

/** Has either `map` or `path`, unless the parser has reported otherwise. */
export interface LevelDeclaration extends Node {
  kind: 'level';
  name: Name;
  /** Exactly what stands between the triple quotes; its span leaves the quotes out. */
  map?: Text;
  source?: DataSource;
  legend: LegendEntry[];
}

export interface LevelsDeclaration extends Node {
  kind: 'levels';
  name: Name;
  path: Text;
  legend: LegendEntry[];
}

export interface TableDeclaration extends Node {
  kind: 'table';
  name: Name;
  source?: DataSource;
  forClass?: Name;
  fields: TableField[];
  behaviour: RowBehaviour[];
  rows: TableRow[];
}

export interface TableField extends Node {
  name: Name;
  type: TypeSyntax;
  value?: Expression;
}

export interface TableRow extends Node {
  name: Name;
  behaviour?: RowBehaviour[];
  values: ValueMember[];
}

/** `table Chart[rowAxis][columnAxis] [= value] [from "path"] [{ rows }]`. */
export interface ChartDeclaration extends Node {
  kind: 'chart';
  name: Name;
  rowAxis: Name;
  columnAxis: Name;
  value?: Expression;
  source?: DataSource;
  rows: TableRow[];
}
