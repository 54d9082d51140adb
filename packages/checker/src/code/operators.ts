import type * as S from '@fray/parser';
import { warn } from '../context/context.ts';
import { findGlobal } from '../context/globals.ts';
import type { Class, Expression, Statement, Type } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { anyUnit } from '../types/resolve.ts';
import { BOOL, fits, join, listOf, NUMBER, optional, required, unitOf } from '../types/types.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { spillsOver } from './hyphens.ts';
import { brief, coerce, requireList, unify } from './mismatch.ts';
import { needsContext } from './names.ts';
import { assuming } from './narrowing.ts';
import {
  after,
  connect,
  constant,
  convert,
  fail,
  hold,
  isMistake,
  joined,
  mistake,
  noneOf,
  numberAt,
  unwrap,
} from './nodes.ts';
import type { Scope } from './scope.ts';

export function checkUnary(scope: Scope, syntax: S.UnaryExpression): Expression {
  const { span } = syntax;
  if (syntax.operator === 'not')
    return { kind: 'not', operand: checkAs(scope, syntax.operand, BOOL), type: BOOL, span };
  if (syntax.operand.kind === 'number') return numberAt(0 - syntax.operand.value, span);
  return { kind: 'negate', operand: checkAs(scope, syntax.operand, NUMBER), type: NUMBER, span };
}

export function checkBinary(scope: Scope, syntax: S.BinaryExpression, wanted: Type | undefined): Expression {
  const { operator, span } = syntax;
  if (operator === '??') return checkFallback(scope, syntax, wanted);
  if (operator === 'in') return checkIn(scope, syntax);
  if (operator === '==' || operator === '!=') return checkEquality(scope, syntax, operator);

  const operands = operator === 'and' || operator === 'or' ? BOOL : NUMBER;
  const first = checkExpression(
    scope,
    syntax.left,
    operator === '+' && wanted?.kind === 'list' ? wanted : operands,
  );
  const isJoin = operator === '+' && first.type.kind === 'list';
  const later = operands === BOOL ? assuming(scope, first, operator === 'and') : scope;
  const second = checkExpression(later, syntax.right, isJoin ? first.type : operands);
  if (isJoin && second.type.kind === 'list') {
    const lists = unify(scope, [first, second], wanted, 'the two sides of `+`');
    return lists ? joined(lists.values, lists.type, span) : mistake(span);
  }
  if (spillsOver(first, syntax.left.span)) return first;
  if (spillsOver(second, syntax.right.span)) return second;
  const refusal = refuseListArithmetic(scope, operator, [first.type, second.type], span);
  if (refusal) return refusal;
  const [left, right] = [coerce(scope, first, operands), coerce(later, second, operands)];
  switch (operator) {
    case 'and':
    case 'or':
      return { kind: operator, left, right, type: BOOL, span };
    case '<':
    case '<=':
    case '>':
    case '>=':
      return { kind: 'compare', operator, left, right, type: BOOL, span };
    default:
      return { kind: 'arithmetic', operator, left, right, type: NUMBER, span };
  }
}

/** Beside a number, a list is taken for its length. Beside anything else, someone means to change the list. */
function refuseListArithmetic(
  scope: Scope,
  operator: string,
  sides: Type[],
  span: S.Span,
): Expression | undefined {
  const kinds = sides.map((side) => required(side).kind);
  if ((operator !== '+' && operator !== '-') || !kinds.includes('list') || kinds.includes('number'))
    return undefined;
  if (kinds.includes('error')) return mistake(span);
  return fail(
    scope,
    span,
    `\`${operator}\` cannot ${operator === '+' ? 'add one item to' : 'take from'} a list`,
    {
      hint:
        operator === '+'
          ? 'It joins two lists, as in `list + [x]`. A `var` can also `.add(x)`.'
          : 'Narrow it with `.where(…)`. A `var` can also `.remove(x)`.',
    },
  );
}

function checkEquality(scope: Scope, syntax: S.BinaryExpression, operator: '==' | '!='): Expression {
  const early = needsContext(scope, syntax.left) ? checkExpression(scope, syntax.right) : undefined;
  const left = checkExpression(scope, syntax.left, early?.type);
  const right = early ?? checkExpression(scope, syntax.right, left.type);
  return equality(scope, operator, left, right, syntax.span);
}

export function equality(
  scope: Scope,
  operator: '==' | '!=',
  left: Expression,
  right: Expression,
  span: S.Span,
): Expression {
  if (isMistake(left) || isMistake(right)) return mistake(span);
  const type = join(left.type, right.type);
  const [value, other] = left.type.kind === 'none' ? [right, left] : [left, right];
  if (!type || type.kind === 'list' || (other.type.kind !== 'none' && !hasIdentity(type))) {
    return fail(scope, span, `cannot compare ${phraseType(left.type)} with ${phraseType(right.type)}`, {
      hint: comparisonHint(required(left.type), required(right.type)),
    });
  }
  if (type.kind === 'none') return constant({ kind: 'bool', value: operator === '==' }, span);
  if (other.type.kind === 'none' && value.type.kind !== 'optional') warnNeverNone(scope, value);
  return {
    kind: 'compare',
    operator,
    left: convert(left, type),
    right: convert(right, type),
    type: BOOL,
    span,
  };
}

function hasIdentity(type: Type): boolean {
  return !['hit', 'choice'].includes(required(type).kind);
}

function comparisonHint(left: Type, right: Type): string | undefined {
  const kinds = [left.kind, right.kind];
  if (kinds.includes('unit') && kinds.includes('template')) return "To test a unit's class, write `is`.";
  const piece = [left, right].find((type) => type.kind === 'piece')?.of;
  if (piece?.face && kinds.includes('member')) return `For a piece's row, add \`.${piece.face.name}\`.`;
  if (kinds.includes('unit') && kinds.includes('team')) return "For a unit's team, add `.team`.";
  if (kinds.includes('list') && kinds.includes('none'))
    return 'To see if a list holds anything, add `.any()`.';
  return kinds.includes('list') && left.kind !== right.kind
    ? 'To look for it in the list, write `in`.'
    : undefined;
}

export function warnNeverNone(scope: Scope, value: Expression): void {
  warn(scope.context, value.span, `\`${brief(scope, value)}\` is never \`none\``, {
    label: `this is always ${phraseType(value.type)}`,
  });
}

function checkFallback(scope: Scope, syntax: S.BinaryExpression, wanted: Type | undefined): Expression {
  const left = checkExpression(scope, syntax.left, wanted && optional(wanted));
  const right = checkExpression(
    scope,
    syntax.right,
    left.type.kind === 'none' ? wanted : required(left.type),
  );
  if (left.type.kind === 'none') return right;
  if (left.type.kind !== 'optional') {
    if (!isMistake(left)) warnNeverNone(scope, left);
    return left;
  }
  const { test, value } = unwrap(left);
  const sides = unify(scope, [value, right], wanted, 'the two sides of `??`');
  const [then, otherwise] = sides?.values ?? [];
  if (!sides || !then || !otherwise) return mistake(syntax.span);
  return { kind: 'if', condition: test, then, otherwise, type: sides.type, span: syntax.span };
}

function checkIn(scope: Scope, { left, right, span }: S.BinaryExpression): Expression {
  const early = needsContext(scope, left) ? requireList(scope, checkExpression(scope, right)) : undefined;
  const sought = checkExpression(scope, left, early?.element);
  const { list } = early ?? requireList(scope, checkExpression(scope, right, listOf(sought.type)));
  const body: Statement[] = [];
  const value = hold(sought, body);
  return after(
    body,
    list.kind === 'range' ? between(scope, value, list, span) : contains(scope, list, value, span),
  );
}

/** Whether a number, held so that it can be read twice, lies anywhere from one end of a range to the other. */
export function between(
  scope: Scope,
  value: Expression,
  range: { low: Expression; high: Expression },
  span: S.Span,
): Expression {
  const present = value.type.kind === 'optional' ? unwrap(value) : undefined;
  const left = coerce(scope, present?.value ?? value, NUMBER);
  const bounds: Expression[] = [
    { kind: 'compare', operator: '>=', left, right: range.low, type: BOOL, span },
    { kind: 'compare', operator: '<=', left, right: range.high, type: BOOL, span },
  ];
  return connect('and', present ? [present.test, ...bounds] : bounds, span);
}

export function contains(scope: Scope, list: Expression, value: Expression, span: S.Span): Expression {
  if (list.type.kind !== 'list' || isMistake(value)) return mistake(span);
  const element = list.type.of;
  const shared =
    value.type.kind === 'none' && element.kind !== 'optional' ? undefined : join(value.type, element);
  if (!shared || !hasIdentity(shared)) {
    return fail(scope, value.span, `cannot look for ${phraseType(value.type)} in ${phraseType(list.type)}`);
  }
  const present = value.type.kind === 'optional' && element.kind !== 'optional' ? unwrap(value) : undefined;
  const argument = present?.value ?? convert(value, shared);
  const found: Expression = {
    kind: 'list-operation',
    operation: 'contains',
    list,
    argument,
    type: BOOL,
    span,
  };
  return present ? connect('and', [present.test, found], span) : found;
}

export function checkClassTest(scope: Scope, syntax: S.IsExpression | S.AsExpression): Expression {
  const { span } = syntax;
  const value = checkExpression(scope, syntax.value, optional(anyUnit(scope.context)));
  const to = findGlobal(scope.context, syntax.className, ['class'])?.value;
  if (!fits(value.type, optional(unitOf(undefined))) || value.type.kind === 'none') {
    return fail(scope, value.span, `\`${syntax.kind}\` needs a unit, but this is ${phraseType(value.type)}`, {
      hint: value.type.kind === 'list' ? `For a list, write \`.of(${syntax.className.text})\`.` : undefined,
    });
  }
  if (!to || isMistake(value)) return mistake(span);
  return syntax.kind === 'as' ? cast(value, to, span) : isOfClass(value, to, span);
}

function cast(value: Expression, to: Class, span: S.Span): Expression {
  return { kind: 'cast', value, to, type: optional(unitOf(to)), span };
}

export function isOfClass(value: Expression, to: Class, span: S.Span): Expression {
  const left = cast(value, to, span);
  return { kind: 'compare', operator: '!=', left, right: noneOf(left.type, span), type: BOOL, span };
}
