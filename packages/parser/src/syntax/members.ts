import type { Name, Node, Text, TypeSyntax } from './basics.ts';
import type { Expression } from './expressions.ts';
import type { Block } from './statements.ts';

export type ClassMember =
  | StatMember
  | VarMember
  | FormulaMember
  | PoolMember
  | LabelMember
  | GlyphMember
  | SlotMember
  | RequireMember
  | ValueMember
  | FunctionDeclaration
  | PolicyMember
  | ShowMember
  | AttachedMember;

/** What classes, statuses, items and jobs can all carry. */
export type AttachedMember = ModifyMember | ReactionMember | ActionMember;

export type UnitMember = ValueMember | GlyphMember | JobMember | WearsMember;
export type StatusMember = LastsMember | StacksMember | SkipsMember | VarMember | AttachedMember;
export type ItemMember = TakesMember | WorthMember | RequireMember | VarMember | AttachedMember;
export type JobDeclarationMember = PrimaryMember | AttachedMember;
export type TaskMember = RequireMember | EaseMember | EffectMember;
export type RulesMember =
  | RoundMember
  | GridMember
  | TerrainMember
  | VictoryMember
  | SidesMember
  | VarMember
  | ShowMember
  | ReactionMember;

export type PieceMember = StatMember | VarMember | ShowMember | ActionMember | RowBehaviour;

/** What a table can carry, for all its rows or for one. */
export type RowBehaviour = FunctionDeclaration | ReactionMember;
export type TavernMember = MissionsMember | PreferMember;

/** `stat name[Key]: T = e at least n`; all but the name is optional. */
export interface StatMember extends Node {
  kind: 'stat';
  name: Name;
  key?: Name;
  axes?: Expression[];
  type?: TypeSyntax;
  value?: Expression;
  atLeast?: Expression;
}

/** `var name[Key]: T = e`; it has a type, a value or both. */
export interface VarMember extends Node {
  kind: 'var';
  name: Name;
  hidden?: 'secret' | 'private';
  isActive?: boolean;
  key?: Name;
  /** In place of `key`, where the brackets hold a range or there are several. */
  axes?: Expression[];
  type?: TypeSyntax;
  value?: Expression;
}

export interface FormulaMember extends Node {
  kind: 'formula';
  name: Name;
  value?: Expression;
}

/** `pool p [= e] [starts e]`, or the same with `life`. */
export interface PoolMember extends Node {
  kind: 'pool';
  life: boolean;
  name: Name;
  value?: Expression;
  starts?: Expression;
}

export interface LabelMember extends Node {
  kind: 'label';
  name: Name;
  text?: Text;
}

export interface GlyphMember extends Node {
  kind: 'glyph' | 'remains';
  text: Text;
}

export interface SlotMember extends Node {
  kind: 'slot';
  name: Name;
  holds?: Expression | 'any';
}

export interface RequireMember extends Node {
  kind: 'require';
  condition: Expression;
  message?: Text;
}

/** `name = e` or `name[key] = e`, in a class, unit, roster or row. */
export interface ValueMember extends Node {
  kind: 'value';
  name: Name;
  key?: Name;
  value: Expression;
}

/** `name [: T] [= e]`. The checker decides where the type may be left out. */
export interface Parameter extends Node {
  name: Name;
  type?: TypeSyntax;
  value?: Expression;
}

/** A function or a method. `'statements' in body` tells a block from `= e`. */
export interface FunctionDeclaration extends Node {
  kind: 'fn';
  name: Name;
  parameters: Parameter[];
  result?: TypeSyntax;
  body: Block | Expression;
}

export interface PolicyMember extends Node {
  kind: 'policy';
  body: Block;
}

export interface ModifyMember extends Node {
  kind: 'modify';
  layer?: Expression;
  body: Block;
}

export interface ReactionMember extends Node {
  kind: 'on';
  event: Name;
  parameters: Parameter[];
  layer?: Expression;
  body: Block;
}

export interface ActionMember extends Node {
  kind: 'action';
  name: Name;
  shownName?: Text;
  targets: ActionTarget[];
  keys: Text[];
  when?: Expression;
  /** The `else "why"` of `when`. */
  refusal?: Text;
  weight?: Expression;
  priority?: Expression;
  /** In turns. */
  cooldown?: Expression;
  body: Block;
}

export interface ActionTarget extends Node {
  name: Name;
  list: Expression;
  /** What follows `if`: without it there is no target. */
  condition?: Expression;
}

/** A unit's `job J`. */
export interface JobMember extends Node {
  kind: 'job';
  job: Name;
}

export interface WearsMember extends Node {
  kind: 'wears';
  items: Name[];
}

export interface LastsMember extends Node {
  kind: 'lasts';
  length: Expression;
  unit: 'turns' | 'rounds';
}

/** `stacks up to e`, `stacks freely` or `stacks separately`. */
export interface StacksMember extends Node {
  kind: 'stacks';
  limit: Expression | 'separately' | 'freely';
}

export interface SkipsMember extends Node {
  kind: 'skips';
}

export interface TakesMember extends Node {
  kind: 'takes';
  count?: Expression;
  slot: Name;
}

/** An item's `value e`. */
export interface WorthMember extends Node {
  kind: 'worth';
  value: Expression;
}

export interface PrimaryMember extends Node {
  kind: 'primary';
  stat: Name;
}

export interface EaseMember extends Node {
  kind: 'ease';
  value: Expression;
}

export interface EffectMember extends Node {
  kind: 'effect';
  body: Block;
}

export interface RoundMember extends Node {
  kind: 'round';
  body: Block;
}

export interface GridMember extends Node {
  kind: 'grid';
  /** 6 is `grid hex`. */
  directions: 4 | 6 | 8;
}

/** `terrain Ground = Plain`. */
export interface TerrainMember extends Node {
  kind: 'terrain';
  of: Name;
  usual: Name;
}

/** `victory manual`. */
export interface VictoryMember extends Node {
  kind: 'victory';
}

export interface SidesMember extends Node {
  kind: 'sides';
  names: Name[];
}

export interface ShowMember extends Node {
  kind: 'show';
  names: Name[];
}

export interface MissionsMember extends Node {
  kind: 'missions';
  missions: Name[];
}

export interface PreferMember extends Node {
  kind: 'prefer';
  preferences: Preference[];
}

export interface Preference extends Node {
  order: 'highest' | 'lowest';
  value: Expression;
}
