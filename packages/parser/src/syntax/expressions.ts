import type { Name, Node } from './basics.ts';
import type { Block } from './statements.ts';

/** Parentheses leave no node. */
export type Expression =
  | NumberExpression
  | DiceExpression
  | BooleanExpression
  | NoneExpression
  | SelfExpression
  | SuperExpression
  | NameExpression
  | ListExpression
  | CopiesExpression
  | RangeExpression
  | UnaryExpression
  | BinaryExpression
  | IsExpression
  | AsExpression
  | MemberExpression
  | CallExpression
  | IndexExpression
  | LambdaExpression
  | IfExpression
  | MatchExpression
  | WhatIfExpression
  | MissingExpression;

/** `20%` has the value 0.2. Always finite and never negative: `-1` is a unary expression. */
export interface NumberExpression extends Node {
  kind: 'number';
  value: number;
  percent: boolean;
}

/** `d20`, `3d6`. Both numbers are whole and at least 1. */
export interface DiceExpression extends Node {
  kind: 'dice';
  count: number;
  sides: number;
}

export interface BooleanExpression extends Node {
  kind: 'boolean';
  value: boolean;
}

export interface NoneExpression extends Node {
  kind: 'none';
}

export interface SelfExpression extends Node {
  kind: 'self';
}

/** Only ever the object of a member expression. */
export interface SuperExpression extends Node {
  kind: 'super';
}

/** A label's value (`home = "Bali"`) is also parsed as a quoted name. */
export interface NameExpression extends Node {
  kind: 'name';
  name: Name;
}

export interface ListExpression extends Node {
  kind: 'list';
  elements: Expression[];
}

/** `5 x e`, which is only ever an element of a list. */
export interface CopiesExpression extends Node {
  kind: 'copies';
  count: Expression;
  value: Expression;
}

export interface RangeExpression extends Node {
  kind: 'range';
  from: Expression;
  to: Expression;
}

export interface UnaryExpression extends Node {
  kind: 'unary';
  operator: '-' | 'not';
  operand: Expression;
}

export type ArithmeticOperator = '+' | '-' | '*' | '/' | 'mod';
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | 'and' | 'or' | '??' | 'in';

export interface BinaryExpression extends Node {
  kind: 'binary';
  operator: BinaryOperator;
  left: Expression;
  right: Expression;
}

export interface IsExpression extends Node {
  kind: 'is';
  value: Expression;
  className: Name;
}

export interface AsExpression extends Node {
  kind: 'as';
  value: Expression;
  className: Name;
}

/** `object.name`, or `object?.name` when `optional`. */
export interface MemberExpression extends Node {
  kind: 'member';
  object: Expression;
  name: Name;
  optional: boolean;
}

/** A method call has a member expression as its callee. */
export interface CallExpression extends Node {
  kind: 'call';
  callee: Expression;
  arguments: Argument[];
}

/** `value`, or `name: value`. */
export interface Argument extends Node {
  name?: Name;
  value: Expression;
}

export interface IndexExpression extends Node {
  kind: 'index';
  object: Expression;
  index: Expression;
}

/** Only ever the value of an argument. */
export interface LambdaExpression extends Node {
  kind: 'lambda';
  parameter: Name;
  body: Expression;
}

export interface IfExpression extends Node {
  kind: 'if';
  condition: Expression;
  then: Expression;
  otherwise: Expression;
}

export interface MatchExpression extends Node {
  kind: 'match';
  subject: Expression;
  arms: MatchArm<Expression>[];
  otherwise?: Expression;
}

/** A pattern is a constant, a range or a class name, all written as expressions. */
export interface MatchArm<Body> extends Node {
  patterns: Expression[];
  body: Body;
}

/** `what_if { statements; value }`. `body` holds the statements before the value. */
export interface WhatIfExpression extends Node {
  kind: 'what_if';
  body: Block;
  value: Expression;
}

/** Stands where an expression could not be read. The parser has already reported it. */
export interface MissingExpression extends Node {
  kind: 'missing';
}
