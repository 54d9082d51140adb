import type * as S from '@fray/parser';
import { requireFixed } from '../constants/check.ts';
import { listed, quote, reportDuplicate } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import { isDamaged } from '../context/syntax-errors.ts';
import {
  type Class,
  DIRECTIONS,
  type Expression,
  isKindOf,
  type Statement,
  type Type,
} from '../program/index.ts';
import { describeConstant } from '../types/describe.ts';
import { required } from '../types/types.ts';
import { checkExpression } from './expressions.ts';
import { unify } from './mismatch.ts';
import { after, connect, fail, hold, isMistake, mistake } from './nodes.ts';
import { between, equality, isOfClass } from './operators.ts';
import type { Scope } from './scope.ts';
import { checkBlock } from './statements.ts';

/** Longer matches are split in halves, so that they need no deep stack. */
const LONGEST_CHAIN = 32;

interface Arm<Body> {
  condition: Expression;
  body: Body;
}

interface Coverage {
  /** By how each constant is written. */
  constants: Map<string, S.Span>;
  classes: Class[];
}

export function checkMatchStatement(scope: Scope, syntax: S.MatchStatement): Statement[] {
  const { prelude, conditions, missing } = checkPatterns(scope, syntax);
  const arms = syntax.arms.map((arm, at) => ({
    condition: conditions[at] ?? mistake(arm.span),
    body: checkBlock(scope, arm.body),
  }));
  const last = syntax.otherwise
    ? checkBlock(scope, syntax.otherwise)
    : missing?.length === 0
      ? arms.pop()?.body
      : [];
  const branches = branch(arms, last ?? [], (condition, then, otherwise): Statement[] => [
    { kind: 'if', condition, then, otherwise, span: syntax.span },
  ]);
  return [...prelude, ...branches];
}

export function checkMatchExpression(
  scope: Scope,
  syntax: S.MatchExpression,
  wanted: Type | undefined,
): Expression {
  const { span } = syntax;
  const { prelude, conditions, missing } = checkPatterns(scope, syntax);
  const values: Expression[] = [];
  for (const body of [
    ...syntax.arms.map((arm) => arm.body),
    ...(syntax.otherwise ? [syntax.otherwise] : []),
  ]) {
    values.push(checkExpression(scope, body, wanted ?? values[0]?.type));
  }
  if (conditions.some(isMistake) || isDamaged(scope.context, span)) return mistake(span);
  if (!syntax.otherwise && (missing?.length !== 0 || values.length === 0)) {
    const gap = missing?.length ? `for ${listed(missing.map(quote))}` : 'when no pattern fits';
    return fail(scope, syntax.subject.span, `this \`match\` gives no value ${gap}`, {
      hint: missing ? 'Add what is missing, or an `else => …` arm.' : 'Add an `else => …` arm.',
    });
  }

  const results = unify(scope, values, wanted, 'the values of a `match`');
  const last = results?.values.pop();
  if (!results || !last) return mistake(span);
  const arms = results.values.map((body, at) => ({ condition: conditions[at] ?? mistake(span), body }));
  const { type } = results;
  const value = branch(arms, last, (condition, then, otherwise): Expression => ({
    kind: 'if',
    condition,
    then,
    otherwise,
    type,
    span,
  }));
  return { ...after(prelude, value), span };
}

function branch<Body>(
  arms: Arm<Body>[],
  last: Body,
  choose: (condition: Expression, then: Body, otherwise: Body) => Body,
): Body {
  const early = arms.length > LONGEST_CHAIN ? arms.slice(0, arms.length >> 1) : [];
  const middle = early.at(-1);
  if (!middle) return arms.reduceRight((rest, arm) => choose(arm.condition, arm.body, rest), last);
  const isEarly = connect(
    'or',
    early.map((arm) => arm.condition),
    middle.condition.span,
  );
  return choose(
    isEarly,
    branch(early.slice(0, -1), middle.body, choose),
    branch(arms.slice(early.length), last, choose),
  );
}

/** `missing` holds the values that no arm takes, and is undefined if they cannot be listed. */
function checkPatterns(
  scope: Scope,
  syntax: S.MatchStatement | S.MatchExpression,
): { prelude: Statement[]; conditions: Expression[]; missing: string[] | undefined } {
  const prelude: Statement[] = [];
  const subject = hold(checkExpression(scope, syntax.subject), prelude);
  const coverage: Coverage = { constants: new Map(), classes: [] };
  const conditions = syntax.arms.map(({ patterns, span }) => {
    const tests = patterns.map((pattern) => checkPattern(scope, subject, pattern, coverage));
    return tests.some(isMistake) ? mistake(span) : connect('or', tests, span);
  });
  const missing = conditions.some(isMistake) ? [] : uncovered(subject.type, coverage);
  return { prelude, conditions, missing };
}

function checkPattern(
  scope: Scope,
  subject: Expression,
  syntax: S.Expression,
  coverage: Coverage,
): Expression {
  const { context } = scope;
  const global = syntax.kind === 'name' ? context.globals.get(syntax.name.text) : undefined;
  if (global?.kind === 'class' && ['unit', 'error'].includes(required(subject.type).kind)) {
    noteReference(context, syntax.span, global.value);
    coverage.classes.push(global.value);
    return isMistake(subject) ? subject : isOfClass(subject, global.value, syntax.span);
  }

  const pattern = requireFixed(context, checkExpression(scope, syntax, subject.type), 'a pattern');
  if (isMistake(subject)) return subject;
  if (pattern.kind === 'range') return between(scope, subject, pattern, syntax.span);
  const test = equality(scope, '==', subject, pattern, syntax.span);
  if (pattern.kind === 'constant' && !isMistake(test)) {
    const text = describeConstant(pattern.value);
    const earlier = coverage.constants.get(text);
    if (earlier) reportDuplicate(context, `${quote(text)} is matched twice`, syntax.span, earlier);
    else coverage.constants.set(text, syntax.span);
  }
  return test;
}

function uncovered(type: Type, coverage: Coverage): string[] | undefined {
  const unmatched = (names: readonly string[]): string[] =>
    names.filter((name) => !coverage.constants.has(name));
  switch (type.kind) {
    case 'optional':
      return uncovered(type.of, coverage)?.concat(unmatched(['none']));
    case 'bool':
      return unmatched(['true', 'false']);
    case 'direction':
      return unmatched(DIRECTIONS);
    case 'member':
      return unmatched(type.of.members.map((member) => member.name));
    case 'unit':
      return coverage.classes.some((each) => type.of && isKindOf(type.of, each)) ? [] : undefined;
    default:
      return undefined;
  }
}
