import type * as S from '@fray/parser';
import { offer } from '../context/symbols.ts';
import type { Expression, Type } from '../program/index.ts';
import { listType } from '../types/resolve.ts';
import { BOOL, fits, listOf, NUMBER } from '../types/types.ts';
import { checkChain } from './chains.ts';
import { checkMatchExpression } from './match.ts';
import { coerce, unify } from './mismatch.ts';
import { assuming } from './narrowing.ts';
import {
  builtIn,
  constant,
  convert,
  fail,
  isMistake,
  joined,
  mistake,
  numberAt,
  repeated,
  selfAt,
} from './nodes.ts';
import { checkBinary, checkClassTest, checkUnary } from './operators.ts';
import { enclosedScope, type Scope } from './scope.ts';
import { checkStatements } from './statements.ts';
import { visibleNames } from './visible.ts';

/** Types an expression. `wanted` only helps to tell what a bare name or an empty list means. */
export function checkExpression(scope: Scope, syntax: S.Expression, wanted?: Type): Expression {
  const { agenda } = scope.context.ledger;
  agenda.depth += 1;
  const value = checkForm(scope, syntax, wanted);
  agenda.depth -= 1;
  return value;
}

export function checkAs(scope: Scope, syntax: S.Expression, type: Type): Expression {
  return coerce(scope, checkExpression(scope, syntax, type), type);
}

function checkForm(scope: Scope, syntax: S.Expression, wanted: Type | undefined): Expression {
  const { span } = syntax;
  switch (syntax.kind) {
    case 'number':
      return numberAt(syntax.value, span);
    case 'boolean':
      return constant({ kind: 'bool', value: syntax.value }, span);
    case 'none': {
      const member = wanted?.kind === 'member' && scope.context.ledger.rows.get(wanted.of)?.get('none');
      return constant(member ? { kind: 'member', value: member } : { kind: 'none' }, span);
    }
    case 'dice':
      return builtIn('dice', [numberAt(syntax.count, span), numberAt(syntax.sides, span)], NUMBER, span);
    case 'self':
      return checkSelf(scope, span);
    case 'super':
      return fail(scope, span, '`super` can only call a method of the parent class, as in `super.name()`');
    case 'name':
    case 'member':
    case 'index':
    case 'call':
      return checkChain(scope, syntax, wanted);
    case 'list':
      return withCopies(scope, syntax, checkList(scope, syntax, wanted));
    case 'copies':
      return checkExpression(scope, syntax.value, wanted);
    case 'range': {
      const [low, high] = [checkAs(scope, syntax.from, NUMBER), checkAs(scope, syntax.to, NUMBER)];
      return { kind: 'range', low, high, type: listOf(NUMBER), span };
    }
    case 'unary':
      return checkUnary(scope, syntax);
    case 'binary':
      return checkBinary(scope, syntax, wanted);
    case 'is':
    case 'as':
      return checkClassTest(scope, syntax);
    case 'lambda':
      return fail(scope, span, 'only a list takes a `=>` argument, as in `enemies.where(e => e.ready)`');
    case 'if':
      return checkIf(scope, syntax, wanted);
    case 'match':
      return checkMatchExpression(scope, syntax, wanted);
    case 'what_if':
      return checkWhatIf(scope, syntax, wanted);
    case 'missing':
      offer(scope.context, span, () => visibleNames(scope, wanted));
      return mistake(span);
  }
}

export function checkSelf(scope: Scope, span: S.Span): Expression {
  if (scope.self) return selfAt(scope, span);
  if (scope.subject) {
    return fail(scope, span, 'there is no `self` here', {
      label: 'did you mean `this`?',
      hint: 'The piece or row is `this`. With `for Class` after its name, its reactions have the unit that holds it as `self`. A function takes a unit as a parameter.',
    });
  }
  if (scope.ownTeam) {
    return fail(scope, span, 'there is no `self` here', {
      label: 'did you mean `team`?',
      hint: 'This code belongs to a whole team, whose units are `team.units`.',
    });
  }
  return fail(scope, span, 'there is no `self` here', {
    hint: '`self` is the unit inside a class, unit, status, item, job, task or policy.',
  });
}

function checkList(scope: Scope, { elements, span }: S.ListExpression, wanted: Type | undefined): Expression {
  const element = wanted?.kind === 'list' ? wanted.of : undefined;
  if (elements.length === 0) {
    if (wanted?.kind === 'error') return mistake(span);
    if (element) return { kind: 'list', items: [], type: listOf(element), span };
    return fail(scope, span, 'an empty list does not say what it holds', {
      hint: 'Give it a type, as in `let targets: [Unit] = []`.',
    });
  }

  const values: Expression[] = [];
  for (const each of elements) values.push(checkExpression(scope, each, element ?? values[0]?.type));
  if (
    element?.kind === 'optional' &&
    values.every((value) => !isMistake(value) && fits(value.type, element))
  ) {
    return {
      kind: 'list',
      items: values.map((value) => convert(value, element)),
      type: listOf(element),
      span,
    };
  }
  const items = unify(scope, values, element, 'the items of a list');
  if (!items) return mistake(span);
  return { kind: 'list', items: items.values, type: listType(scope.context, items.type, span), span };
}

/** Repeats the items that are written `5 x item`. */
function withCopies(scope: Scope, { elements, span }: S.ListExpression, list: Expression): Expression {
  if (list.kind !== 'list' || !elements.some(({ kind }) => kind === 'copies')) return list;
  const parts = list.items.map((item, at): Expression => {
    const written = elements[at];
    return written?.kind === 'copies'
      ? repeated(checkAs(scope, written.count, NUMBER), item, written.span)
      : { ...list, items: [item] };
  });
  return { ...joined(parts, list.type, span), type: list.type, span };
}

function checkIf(scope: Scope, syntax: S.IfExpression, wanted: Type | undefined): Expression {
  const condition = checkAs(scope, syntax.condition, BOOL);
  const first = checkExpression(assuming(scope, condition, true), syntax.then, wanted);
  const second = checkExpression(assuming(scope, condition, false), syntax.otherwise, wanted ?? first.type);
  const branches = unify(scope, [first, second], wanted, 'the values of `then` and `else`');
  const [then, otherwise] = branches?.values ?? [];
  if (!branches || !then || !otherwise) return mistake(syntax.span);
  return { kind: 'if', condition, then, otherwise, type: branches.type, span: syntax.span };
}

function checkWhatIf(scope: Scope, syntax: S.WhatIfExpression, wanted: Type | undefined): Expression {
  if (scope.body === 'modify') return fail(scope, syntax.span, '`what_if` cannot be used inside `modify`');
  const inner = enclosedScope(scope, 'what_if');
  const body = checkStatements(inner, syntax.body.statements);
  const value = checkExpression(inner, syntax.value, wanted);
  if (value.type.kind === 'none') return fail(scope, value.span, 'this `what_if` always gives `none`');
  return { kind: 'what-if', body, value, type: value.type, span: syntax.span };
}
