import { readDice } from '../lexer/numbers.ts';
import { isName, type Kind, type Token } from '../lexer/tokens.ts';
import type { Expression, IfExpression } from '../syntax/expressions.ts';
import type { Statement } from '../syntax/statements.ts';
import {
  at,
  continueLine,
  demote,
  expected,
  gap,
  isRecording,
  peek,
  report,
  skip,
  spanFrom,
  take,
} from './cursor.ts';
import { deepen } from './depth.ts';
import { oneOf, rule } from './engine.ts';
import { expression, nested } from './expressions.ts';
import { form, type Form } from './forms.ts';
import { valueKeywords } from './keyword-or-name.ts';
import { bracketed, close } from './lists.ts';
import { matchArms } from './match.ts';
import { nameOf } from './names.ts';
import { Binding, isInfix } from './precedence.ts';
import { block } from './statements.ts';

/** What operators apply to. */
export function operand(): Expression {
  const { kind } = peek();
  const isKeyword =
    valueKeywords.has(kind) ||
    kind === 'if' ||
    (kind === 'match' && startsSubject(peek(2))) ||
    (kind === 'what_if' && peek(2).kind === '{');
  // A missing value must not swallow the `then` or `else` after it.
  const isLost = (kind === 'then' || kind === 'else') && startsSubject(peek(2));
  if (!isKeyword && !isLost) demote();
  return anyOperand() ?? missing();
}

function startsSubject(token: Token): boolean {
  return isName(token)
    ? !isInfix(token) && token.kind !== 'then' && token.kind !== 'else'
    : /^(?:\(|a number|a dice roll)$/.test(token.kind);
}

function missing(): Expression {
  expected('a value');
  return { kind: 'missing', span: gap() };
}

function named(kind: Kind): Form<Expression> {
  return form(kind, () => ({ kind: 'name', name: nameOf(peek(0)) }));
}

function prefix(operator: '-' | 'not', binding: number): Form<Expression> {
  return form<Expression>(operator, () => {
    continueLine();
    const inner = nested(binding);
    deepen();
    return { kind: 'unary', operator, operand: inner };
  });
}

const parenthesised = rule(() => {
  const opener = peek();
  take('(');
  const inner = nested();
  close(opener, ')', '`)`');
  return inner;
});

function element(): Expression {
  const first = peek();
  const value = nested();
  if (!at('x')) return value;
  skip();
  return { kind: 'copies', count: value, value: nested(), span: spanFrom(first) };
}

const list = form<Expression>('[', () => {
  const elements = bracketed(']', element);
  deepen();
  return { kind: 'list', elements };
});

const parent = form<Expression>('super', () => {
  if (at('.')) return { kind: 'super' };
  report(peek(0), {
    message: '`super` is followed by a method of the parent class',
    label: 'as in `super.name()`',
  });
  return { kind: 'missing' };
});

const conditional = form<Expression>('if', () => branches(test()));

function test(): Expression {
  if (at('let') && isName(peek(2))) {
    report(skip(), {
      message: '`if let` cannot give a value',
      hint: 'use `?.` and `??`, or an `if let` with braces',
    });
  }
  return nested();
}

/** From `then` to `else`, both included. */
function consequence(): Expression {
  if (at('{')) expected('`then`', { hint: 'an `if` that gives a value reads `if c then a else b`' });
  take('then');
  continueLine();
  const then = nested();
  if (!at('else'))
    expected('`else`', { hint: '`if c then a else b` gives a value; to do something, write `if c { … }`' });
  take('else');
  continueLine();
  return then;
}

/** The `then a else b` of a conditional expression. An `else if` chain is read in a loop, and so costs no stack. */
export function branches(condition: Expression): Omit<IfExpression, 'span'> {
  const then = consequence();
  const links: { first: Token; condition: Expression; then: Expression }[] = [];
  while (at('if')) links.push({ first: skip(), condition: test(), then: consequence() });
  let otherwise = nested();
  for (const { first, ...link } of links.reverse()) {
    otherwise = { kind: 'if', ...link, otherwise, span: spanFrom(first) };
    deepen();
  }
  deepen();
  return { kind: 'if', condition, then, otherwise };
}

const match = form<Expression>('match', () => ({
  kind: 'match',
  subject: nested(),
  ...matchArms(expression),
}));

const whatIf = form<Expression>('what_if', () => {
  const keyword = peek(0);
  const body = block();
  const last = isRecording() ? undefined : body.statements.at(-1);
  const value = last && valueOf(last);
  deepen();
  if (value) return { kind: 'what_if', body: { ...body, statements: body.statements.slice(0, -1) }, value };
  report(keyword, {
    message: 'a `what_if` ends with the value it gives',
    hint: 'as in `what_if { equip(u, item); u.primary }`',
  });
  return { kind: 'what_if', body, value: { kind: 'missing', span: gap() } };
});

/** A `match` that opens a line was read as a statement, though its arms may all be values. */
function valueOf(statement: Statement): Expression | undefined {
  if (statement.kind === 'expression') return statement.expression;
  if (statement.kind !== 'match') return undefined;
  const only = ([first, ...rest]: Statement[]): Expression | undefined =>
    first && rest.length === 0 ? valueOf(first) : undefined;
  const arms = statement.arms.flatMap((arm) => {
    const body = only(arm.body.statements);
    return body ? [{ ...arm, body }] : [];
  });
  const otherwise = statement.otherwise && only(statement.otherwise.statements);
  const isWhole = arms.length === statement.arms.length && !otherwise === !statement.otherwise;
  return isWhole ? { ...statement, arms, otherwise } : undefined;
}

const operands = [
  named('a word'),
  named('a quote'),
  form<Expression>('a number', () => ({
    kind: 'number',
    value: Number(peek(0).value),
    percent: peek(0).image.endsWith('%'),
  })),
  form<Expression>('a dice roll', () => ({ kind: 'dice', ...readDice(peek(0).image) })),
  form<Expression>('true', () => ({ kind: 'boolean', value: true })),
  form<Expression>('false', () => ({ kind: 'boolean', value: false })),
  form<Expression>('none', () => ({ kind: 'none' })),
  form<Expression>('self', () => ({ kind: 'self' })),
  prefix('-', Binding.sign),
  prefix('not', Binding.not),
  parenthesised,
  list,
  parent,
  conditional,
  match,
  whatIf,
];

const anyOperand = oneOf(() => operands);
