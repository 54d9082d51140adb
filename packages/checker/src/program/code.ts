import type { Span } from '@fray/parser';
import type {
  ActionName,
  Class,
  Field,
  Fn,
  GameEvent,
  Param,
  Piece,
  Policy,
  Reaction,
  Status,
  Template,
} from './declarations.ts';
import type { Task } from './places.ts';
import type { Tactics } from './scenarios.ts';
import type { Chart, Column } from './tables.ts';
import type { Constant, Named, Type } from './types.ts';

export interface Local extends Named {
  type: Type;
  mutable: boolean;
  /** A list that is changed in place. */
  isChanged?: boolean;
  /** A list that a block declares empty, only adds to in one `for`, and then gives as its value. */
  isGathered?: boolean;
}

/**
 * A typed expression. `match`, `?.`, `??`, `is` and `in` are spelt with `block`, `if`, `bind`, `cast` and
 * `contains`; default and named arguments are filled in; a unit given for a tile is wrapped in `tile_of`.
 */
export type Expression = ExpressionForm & { type: Type; span: Span };

export type ExpressionForm =
  /** Typed as its context needs: `none` as the optional it stands for, a number possibly as `number?`. */
  | { kind: 'constant'; value: Constant }
  | { kind: 'param'; param: Param }
  | { kind: 'local'; local: Local }
  /** The unit, or the bearer of a job, item or status, or the performer of a task. */
  | { kind: 'self' }
  /** `team` in a mission, a tavern or a policy for Team. */
  | { kind: 'own-team' }
  | ({ kind: 'field'; read: 'final' | 'base' | 'running' } & FieldPlace)
  | { kind: 'cell'; row: Expression; column: Column }
  | { kind: 'chart'; chart: Chart; row: Expression; column: Expression }
  | { kind: 'negate' | 'not'; operand: Expression }
  | { kind: 'arithmetic'; operator: '+' | '-' | '*' | '/' | 'mod'; left: Expression; right: Expression }
  /** For `==` and `!=`, both sides are optional or neither is. */
  | { kind: 'compare'; operator: '==' | '!=' | '<' | '<=' | '>' | '>='; left: Expression; right: Expression }
  | { kind: 'and' | 'or'; left: Expression; right: Expression }
  /** A `T` where `T?` is wanted. */
  | { kind: 'some'; value: Expression }
  /** True, with the local set, when the optional value is not `none`. */
  | { kind: 'bind'; local: Local; value: Expression }
  /** The unit, which may be optional, if it is of the class; otherwise `none`. */
  | { kind: 'cast'; value: Expression; to: Class }
  | { kind: 'if'; condition: Expression; then: Expression; otherwise: Expression }
  | { kind: 'block'; body: Statement[]; value: Expression }
  | { kind: 'what-if'; body: Statement[]; value: Expression }
  /** A method has a receiver, and is looked up by name on its class at run time unless `exact` (`super.`). */
  | { kind: 'call'; fn: Fn; receiver: Expression | undefined; exact: boolean; args: Expression[] }
  | { kind: 'built-in'; name: BuiltIn; args: Expression[] }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'range'; low: Expression; high: Expression }
  | ({ kind: 'list-operation'; list: Expression } & ListOperation)
  /** The list is a local or a field. */
  | ({ kind: 'list-change'; list: Expression; args: Expression[] } & ListChange)
  /** A new piece. Fields left out take their defaults. */
  | { kind: 'make'; piece: Piece; args: Map<Field, Expression> }
  /** `until` is the points to spend for `reachable`, and otherwise the goal. The cost is an optional number. */
  | {
      kind: 'search';
      gives: 'reachable' | 'path' | 'path_cost';
      from: Expression;
      until: Expression;
      endsAtUnit: boolean;
      lambda: Lambda;
    }
  /** A `source`, which may be optional, takes the credit in place of whoever is acting. */
  | {
      kind: 'damage' | 'heal';
      target: Expression;
      amount: Expression;
      details: Map<Field, Expression>;
      source?: Expression;
    }
  /** Parameters left out take their defaults. */
  | { kind: 'apply'; target: Expression; status: Status; args: Map<Field, Expression>; stacks?: Expression }
  | { kind: 'pick'; team: Expression; name: string; options: Expression; mayPass?: boolean }
  /** In a scenario or test: a side's team, its only unit, or the one unit made from a template. */
  | { kind: 'team-in-play' | 'sole-unit'; side: number }
  | { kind: 'unit-in-play'; template: Template };

/** `of` is the unit, team, piece, hit or application. Fields of the rules and of the running status or item have none. */
export interface FieldPlace {
  field: Field;
  of: Expression | undefined;
  key: Expression | undefined;
  /** One for each of the field's axes. */
  indices?: Expression[];
}

/** Each with its arguments and result. Positions count from 1. */
export type ListChange =
  | {
      change:
        | 'add' // (element) or (element, position)
        | 'add_all' // (list)
        | 'remove' // (element): bool
        | 'remove_at' // (position): element?
        | 'shuffle'
        | 'clear';
    }
  | { change: 'set'; operator: '=' | '+' | '-' | '*' | '/' }; // (position, element)

export interface Lambda {
  parameter: Local;
  body: Expression;
}

/** `count(f)`, `any(f)` and `first(f)` are spelt with `where`; `sum(f)`, `min(f)` and `max(f)` with `map`. */
export type ListOperation =
  | { operation: 'of'; class: Class }
  | { operation: 'where' | 'map' | 'all' | 'random_by'; lambda: Lambda }
  /** Keys are numbers or bools, and compare in order. */
  | { operation: 'min_by' | 'max_by' | 'sort_by'; parameter: Local; keys: Expression[] }
  /** That many different elements, each drawn by weight from those left. */
  | { operation: 'several_by'; lambda: Lambda; argument: Expression }
  /** `at` is `list[i]`, counted from 1, and optional. `join` is `list + argument`. */
  | { operation: 'take' | 'contains' | 'at' | 'join'; argument: Expression }
  /** `first`, `last`, `random`, `min` and `max` are optional. */
  | {
      operation:
        'count' | 'any' | 'sum' | 'min' | 'max' | 'first' | 'last' | 'random' | 'reversed' | 'shuffled';
    };

/** Each with its arguments and result. */
export type BuiltIn =
  | 'floor' // (number): number
  | 'ceil'
  | 'round'
  | 'abs'
  | 'sqrt'
  | 'min' // (number, number): number
  | 'max'
  | 'pow'
  | 'clamp' // (value, low, high): number
  | 'is_whole' // (number): bool
  | 'roll' // (low, high): number
  | 'dice' // (count, sides): number
  | 'chance' // (number): bool
  | 'rounds' // (): number
  | 'battle_rounds'
  | 'total_rounds'
  | 'winner' // (): Team?
  | 'units' // (): [Unit]
  | 'fallen'
  | 'teams' // (): [Team]
  | 'directions' // (): [Direction]
  | 'allies' // (Unit): [Unit]
  | 'enemies'
  | 'team_units' // (Team): [Unit]
  | 'team_fallen'
  | 'team_bench'
  | 'team_of' // (Unit): Team
  | 'alive' // (Unit): bool
  | 'ready'
  | 'benched'
  | 'hidden'
  | 'set_benched' // (Unit, bool)
  | 'set_hidden'
  | 'has' // (Unit, Status): bool
  | 'stacks' // (Unit, Status): number
  | 'apply' // (Unit, Status?, stacks?), for a status that is not named in place
  | 'clear' // (Unit, Status, stacks?)
  | 'attachment_of' // (Unit, Status or Item): its oldest application or copy, if any
  | 'own_source' // (): Unit?, inside a status
  | 'own_stacks' // (): number, inside a status
  | 'set_own_stacks' // (number), inside a status
  | 'hit_source' // (Hit): Unit?
  | 'hit_target' // (Hit): Unit
  | 'hit_action' // (Hit): Action?
  | 'hit_amount' // (Hit): number
  | 'set_hit_amount' // (Hit, number)
  | 'job_of' // (Unit): Job?
  | 'items_of' // (Unit): [Item]
  | 'primary' // (Unit): number
  | 'running_primary' // (): number, inside a modify
  | 'item_value' // (Item): number
  | 'equip' // (Unit, Item): bool
  | 'unequip' // (Unit, Item): bool
  | 'set_job' // (Unit, Job?)
  | 'spawn' // (Template, Team, Tile?): Unit
  | 'recruit' // (Team, Template): Unit
  | 'replace' // (Unit, Template): Unit
  | 'remove' // (Unit), also for `dismiss`
  | 'revive' // (Unit, number)
  | 'win' // (Team)
  | 'lose' // (Team)
  | 'guess' // (Team)
  | 'draw' // ()
  | 'decide' // (Unit, may pass: bool?): Choice?
  | 'perform' // (Choice?)
  | 'choice_unit' // (Choice): Unit
  | 'choice_action' // (Choice): Action
  | 'choice_priority' // (Choice): number
  | 'tile_of' // (Unit): Tile
  | 'tile_at' // (x, y): Tile
  | 'tile_x' // (Tile): number
  | 'tile_y'
  | 'tile_next' // (Tile, Direction): Tile
  | 'tile_unit' // (Tile): Unit?
  | 'tile_free' // (Tile): bool
  | 'tile_wall'
  | 'tiles_within' // (Tile, number): [Tile], the floor tiles at that distance or less, in reading order
  | 'tiles' // (): [Tile]
  | 'neighbours' // (Tile): [Tile]
  | 'move' // (Unit, Tile): bool
  | 'distance' // (Tile, Tile): number
  | 'steps'
  | 'gap'
  | 'tiles_between' // (Tile, Tile): [Tile]
  | 'sees' // (Tile, Tile): bool
  | 'toward' // (Tile, Tile?): Direction?
  | 'route';

export type Statement = StatementForm & { span: Span };

export type StatementForm =
  | { kind: 'expression'; value: Expression }
  /** Declares the local or assigns it; `x += n` is spelt `x = x + n`. */
  | { kind: 'set-local'; local: Local; value: Expression }
  /** Changes the base value, or inside a `modify` the running one. */
  | ({
      kind: 'set-field';
      running: boolean;
      operator: '=' | '+' | '-' | '*' | '/';
      value: Expression;
    } & FieldPlace)
  | { kind: 'if'; condition: Expression; then: Statement[]; otherwise: Statement[] }
  | { kind: 'for'; local: Local; list: Expression; body: Statement[] }
  | { kind: 'repeat'; times: Expression; body: Statement[] }
  | { kind: 'while'; condition: Expression; body: Statement[] }
  | { kind: 'break' | 'continue' | 'restart' }
  | { kind: 'return'; value: Expression | undefined }
  | {
      kind: 'randomly';
      arms: { weight: Expression; body: Statement[] }[];
      otherwise: Statement[] | undefined;
    }
  | { kind: 'together'; body: Statement[] }
  /** With a body, that takes the place of the one action. */
  | { kind: 'turn'; unit: Expression; body: Statement[] | undefined }
  | { kind: 'perform'; unit: Expression; action: ActionName; targets: Expression[] }
  | { kind: 'emit'; unit: Expression; event: GameEvent; args: Expression[] }
  /** To a piece or a row. With a `layer`, only the reactions of that layer hear it. */
  | {
      kind: 'emit-to';
      subject: Expression;
      holder: Expression | undefined;
      event: Reaction['event'];
      layer: number | undefined;
      args: Expression[];
    }
  | { kind: 'with-dice'; stream: string; body: Statement[] }
  | { kind: 'say'; parts: (string | Expression)[] }
  | { kind: 'record'; name: string; value: Expression; keys?: Expression[] }
  /** In a unit's policy. Targets may be optional, and those left out go to chance. No action is `try any`. */
  | { kind: 'try'; action: ActionName | undefined; targets: Expression[] }
  /** In a policy for Team. The choice may be optional, and the constant `none` passes. */
  | { kind: 'try-pick'; name: string; choice: Expression }
  /** The legal targets with the greatest keys, among those that pass `where`. The locals stand for the first ones. */
  | {
      kind: 'try-best';
      action: ActionName;
      locals: Local[];
      where: Expression | undefined;
      keys: Expression[];
    }
  | { kind: 'on-pick'; pick: string; options: Local; body: Statement[] }
  /** Without a policy, the default. */
  | { kind: 'follow'; policy: Policy | undefined; args: Expression[] }
  | { kind: 'do'; task: Task; args: Expression[]; title: Title | undefined }
  | { kind: 'submission'; mission: Expression; args: Expression[] }
  /** The foes are a roster, a template or a list of templates. One that was drawn is optional. */
  | {
      kind: 'fight';
      foes: Expression | undefined;
      tactics: Tactics | undefined;
      level: Expression | undefined;
      title: Title | undefined;
    }
  | { kind: 'crawl'; levels: Expression[] }
  /** The body is one step, whose operands have been worked out before. */
  | { kind: 'retry'; times: Expression; body: Statement[] }
  /** In a test. Without a count, to the end. */
  | { kind: 'play'; rounds: Expression | undefined }
  /** A `reason` is a message that has braces, in parts. */
  | { kind: 'assert'; condition: Expression; message: string; reason?: (string | Expression)[] | undefined };

/** The name that `as` gives a step. */
export type Title = (string | Expression)[];
