import type { Name, Node, Text, TypeSyntax } from './basics.ts';
import type { Argument, Expression, MatchArm } from './expressions.ts';
import type { PolicyReference } from './scenarios.ts';

export interface Block extends Node {
  statements: Statement[];
}

/**
 * Some statements belong in one place only (`try` in a policy, steps in a mission, `play` and
 * `assert` in a test). The parser takes them in any block and leaves that rule to the checker.
 */
export type Statement =
  | LetStatement
  | AssignStatement
  | ExpressionStatement
  | IfStatement
  | MatchStatement
  | ForStatement
  | RepeatStatement
  | WhileStatement
  | ReturnStatement
  | JumpStatement
  | RandomlyStatement
  | TogetherStatement
  | TurnStatement
  | RecordStatement
  | SayStatement
  | TryStatement
  | TryBestStatement
  | TryOptionStatement
  | OnPickStatement
  | FollowStatement
  | WithDiceStatement
  | EmitStatement
  | PerformStatement
  | DoStatement
  | BattleStatement
  | CrawlStatement
  | PlayStatement
  | AssertStatement;

/** `let x [: T] = e`, or `var x [: T] = e` when `mutable`. Only `var x: T` may lack a value. */
export interface LetStatement extends Node {
  kind: 'let';
  mutable: boolean;
  name: Name;
  type?: TypeSyntax;
  value?: Expression;
}

export type AssignOperator = '=' | '+=' | '-=' | '*=' | '/=';

/** `target` is any expression: the checker decides whether it can be assigned. */
export interface AssignStatement extends Node {
  kind: 'assign';
  target: Expression;
  operator: AssignOperator;
  value: Expression;
}

export interface ExpressionStatement extends Node {
  kind: 'expression';
  expression: Expression;
}

/**
 * `if c { }` has a condition, `if let x = e { }` a binding, and `if let x = e, y = f and c { }` both.
 * `else if` is an `otherwise` block that holds one `if`.
 */
export interface IfStatement extends Node {
  kind: 'if';
  bindings?: { name: Name; value: Expression }[];
  condition?: Expression;
  then: Block;
  otherwise?: Block;
}

/** An arm written as one statement is wrapped in a block. */
export interface MatchStatement extends Node {
  kind: 'match';
  subject: Expression;
  arms: MatchArm<Block>[];
  otherwise?: Block;
}

export interface ForStatement extends Node {
  kind: 'for';
  name: Name;
  list: Expression;
  body: Block;
}

export interface RepeatStatement extends Node {
  kind: 'repeat';
  count: Expression;
  body: Block;
}

/** It has a binding, a condition or both, as an `if` does. */
export interface WhileStatement extends Node, Pick<IfStatement, 'bindings' | 'condition'> {
  kind: 'while';
  body: Block;
}

export interface ReturnStatement extends Node {
  kind: 'return';
  value?: Expression;
}

export interface JumpStatement extends Node {
  kind: 'break' | 'continue' | 'restart';
}

export interface RandomlyStatement extends Node {
  kind: 'randomly';
  branches: RandomBranch[];
  otherwise?: Block;
}

export interface RandomBranch extends Node {
  weight: Expression;
  body: Block;
}

export interface TogetherStatement extends Node {
  kind: 'together';
  body: Block;
}

/** `turn(u) { }`. Without a block, `turn(u)` is an ordinary call. */
export interface TurnStatement extends Node {
  kind: 'turn';
  unit: Expression;
  body: Block;
}

export interface RecordStatement extends Node {
  kind: 'record';
  name: Name;
  /** After `by`. */
  keys?: Expression[];
  value: Expression;
}

/** Plain text, unescaped, and the expressions in braces between it. */
export interface SayStatement extends Node {
  kind: 'say';
  parts: (string | Expression)[];
}

/** `try a(t)`; `try a` has no `arguments`; `try any` has no `action` either. */
export interface TryStatement extends Node {
  kind: 'try';
  action?: Name;
  arguments?: Argument[];
}

/** `try best attack(foe, tile) [where c] by key`. The arguments name the targets. */
export interface TryBestStatement extends Node {
  kind: 'try-best';
  action: Name;
  targets: Name[];
  where?: Expression;
  key: Expression;
}

/** `try e`, inside `on pick`. */
export interface TryOptionStatement extends Node {
  kind: 'try-option';
  choice: Expression;
}

/** `on pick reward(options) { }`. */
export interface OnPickStatement extends Node {
  kind: 'on-pick';
  pick: Name;
  options?: Name;
  body: Block;
}

export interface FollowStatement extends Node {
  kind: 'follow';
  policy: PolicyReference;
}

export interface WithDiceStatement extends Node {
  kind: 'with-dice';
  stream: Name;
  body: Block;
}

/** `emit foe.attacked(self)`. `emit attacked(self)` has no `target`. */
export interface EmitStatement extends Node {
  kind: 'emit';
  target?: Expression;
  event: Name;
  arguments: Argument[];
}

/** `perform choice`, `perform u.attack(foe)`, `perform attack(foe)`: only names tell them apart. */
export interface PerformStatement extends Node {
  kind: 'perform';
  value: Expression;
}

/** What may follow any step of a mission. */
export interface Step extends Node {
  /** `as "Chapter {n}"`. */
  title?: Text;
  /** `retry up to n`. */
  retries?: Expression;
}

/** `do Task[(arguments)]`, or the same with a mission. */
export interface DoStatement extends Step {
  kind: 'do';
  what: Expression;
}

/** A mission's `battle [[random] foes] [using p] [on level]`. */
export interface BattleStatement extends Step {
  kind: 'battle';
  random: boolean;
  opponent?: Expression;
  policy?: PolicyReference;
  level?: Expression;
}

/** A mission's `crawl L1, Group`. */
export interface CrawlStatement extends Step {
  kind: 'crawl';
  levels: Expression[];
}

/** `play n rounds`, or `play` to the end. */
export interface PlayStatement extends Node {
  kind: 'play';
  rounds?: Expression;
}

export interface AssertStatement extends Node {
  kind: 'assert';
  condition: Expression;
  message?: Text;
}
