import type * as S from '@fray/parser';
import { quote, textOf } from '../context/context.ts';
import type { Expression, Statement } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { anyUnit, inferredType, resolveType } from '../types/resolve.ts';
import { BOOL, NUMBER, optional, required } from '../types/types.ts';
import { checkPerform } from './acting.ts';
import { checkAssignment } from './assignment.ts';
import { checkEmit } from './emit.ts';
import { checkExpressionStatement } from './expression-statements.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { checkHoles } from './holes.ts';
import { checkJump, checkReturn, isAllowed } from './jumps.ts';
import { checkMatchStatement } from './match.ts';
import { coerce, requireList } from './mismatch.ts';
import { assuming } from './narrowing.ts';
import { connect, convert, fail, isMistake, numberAt, zeroOf } from './nodes.ts';
import { warnNeverNone } from './operators.ts';
import { checkRandomly } from './randomly.ts';
import { checkRecord } from './records.ts';
import { declareLocal, enclosedScope, innerScope, type Scope } from './scope.ts';
import { checkSaid, checkShown } from './shown.ts';
import { checkStep } from './steps.ts';
import { checkFollow, checkOnPick, checkTry, checkTryBest, checkTryOption } from './trying.ts';
import { checkWithDice } from './with-dice.ts';

export function checkBlock(scope: Scope, block: S.Block): Statement[] {
  return checkStatements(innerScope(scope), block.statements);
}

/** Checks statements in the very scope given, which receives their locals. */
export function checkStatements(scope: Scope, statements: S.Statement[]): Statement[] {
  const { agenda } = scope.context.ledger;
  agenda.depth += 1;
  const checked = statements.flatMap((statement) => checkStatement(scope, statement));
  agenda.depth -= 1;
  return checked;
}

function checkStatement(scope: Scope, syntax: S.Statement): Statement | Statement[] {
  const { span } = syntax;
  switch (syntax.kind) {
    case 'let':
      return checkLet(scope, syntax);
    case 'assign':
      return checkAssignment(scope, syntax);
    case 'expression':
      return checkExpressionStatement(scope, syntax.expression);
    case 'if':
      return checkIf(scope, syntax);
    case 'match':
      return checkMatchStatement(scope, syntax);
    case 'for': {
      const { list, element } = requireList(scope, checkExpression(scope, syntax.list));
      const inner = innerScope(scope, { inLoop: true });
      const local = declareLocal(inner, syntax.name, element);
      return { kind: 'for', local, list, body: checkBlock(inner, syntax.body), span };
    }
    case 'repeat':
      return {
        kind: 'repeat',
        times: checkAs(scope, syntax.count, NUMBER),
        body: checkLoopBody(scope, syntax.body),
        span,
      };
    case 'while': {
      const { inner, condition } = checkHead(scope, syntax);
      return { kind: 'while', condition, body: checkLoopBody(inner, syntax.body), span };
    }
    case 'return':
      return checkReturn(scope, syntax);
    case 'break':
    case 'continue':
    case 'restart':
      return checkJump(scope, syntax);
    case 'randomly':
      return checkRandomly(scope, syntax);
    case 'together':
      return {
        kind: 'together',
        body: checkStatements(enclosedScope(scope, 'together'), syntax.body.statements),
        span,
      };
    case 'turn': {
      const unit = checkAs(scope, syntax.unit, anyUnit(scope.context));
      return {
        kind: 'turn',
        unit,
        body: checkStatements(enclosedScope(scope, 'turn'), syntax.body.statements),
        span,
      };
    }
    case 'record':
      return checkRecord(scope, syntax);
    case 'say':
      return {
        kind: 'say',
        parts: syntax.parts.map((part) => (typeof part === 'string' ? part : checkSaid(scope, part))),
        span,
      };
    case 'try':
      return checkTry(scope, syntax);
    case 'try-best':
      return checkTryBest(scope, syntax);
    case 'try-option':
      return checkTryOption(scope, syntax);
    case 'on-pick':
      return checkOnPick(scope, syntax);
    case 'follow':
      return checkFollow(scope, syntax);
    case 'with-dice':
      return checkWithDice(scope, syntax);
    case 'emit':
      return checkEmit(scope, syntax);
    case 'perform':
      return checkPerform(scope, syntax);
    case 'do':
    case 'battle':
    case 'crawl':
      return checkStep(scope, syntax);
    case 'play':
      if (!isAllowed(scope, syntax, ['test'], 'a test')) return [];
      return { kind: 'play', rounds: syntax.rounds && checkAs(scope, syntax.rounds, NUMBER), span };
    case 'assert': {
      const condition = checkAs(scope, syntax.condition, BOOL);
      if (!isAllowed(scope, syntax, ['test'], 'a test')) return [];
      const message = syntax.message?.text ?? textOf(scope.context, syntax.condition.span);
      const reason =
        syntax.message?.text.includes('{') &&
        checkHoles(scope.context, syntax.message, (value) => checkShown(scope, value, 'a reason'), {
          isStrict: false,
        });
      return { kind: 'assert', condition, message, reason: reason || undefined, span };
    }
  }
}

function checkLoopBody(scope: Scope, body: S.Block): Statement[] {
  return checkStatements(innerScope(scope, { inLoop: true }), body.statements);
}

function checkLet(scope: Scope, { name, mutable, span, ...syntax }: S.LetStatement): Statement {
  const { context } = scope;
  const declared = syntax.type && resolveType(context, syntax.type);
  const given =
    syntax.value &&
    (declared ? checkAs(scope, syntax.value, declared) : checkExpression(scope, syntax.value));
  const value =
    given ??
    (declared && zeroOf(declared, span)) ??
    fail(scope, name.span, `${quote(name.text)} needs a value to start with`, {
      hint: 'Only a number, a bool, a list or a type with `?` can do without.',
    });
  const type =
    declared ??
    (mutable || value.type.kind === 'none' ? inferredType(context, value, name.text) : value.type);
  return { kind: 'set-local', local: declareLocal(scope, name, type, mutable), value, span };
}

/** The condition of an `if` or `while`, and the scope in which what it binds is known. */
function checkHead(
  scope: Scope,
  syntax: S.IfStatement | S.WhileStatement,
): { inner: Scope; condition: Expression } {
  const { bindings = [], span } = syntax;
  const inner = innerScope(scope);
  const tests: Expression[] = [];
  for (const binding of bindings) {
    const value = checkOptional(inner, binding.value, syntax.kind);
    const local = declareLocal(inner, binding.name, required(value.type));
    tests.push({ kind: 'bind', local, value, type: BOOL, span: value.span });
  }
  if (syntax.condition) tests.push(checkAs(inner, syntax.condition, BOOL));
  const condition = connect('and', tests, span);
  return { inner: assuming(inner, condition, true), condition };
}

function checkIf(scope: Scope, syntax: S.IfStatement): Statement {
  const { inner, condition } = checkHead(scope, syntax);
  const then = checkBlock(inner, syntax.then);
  const unmet = assuming(scope, condition, false);
  const otherwise = syntax.otherwise ? checkBlock(unmet, syntax.otherwise) : [];
  if (['return', 'break', 'continue'].includes(then.at(-1)?.kind ?? '')) scope.narrowed = unmet.narrowed;
  return { kind: 'if', condition, then, otherwise, span: syntax.span };
}

function checkOptional(scope: Scope, syntax: S.Expression, keyword: 'if' | 'while'): Expression {
  const value = checkExpression(scope, syntax);
  if (value.type.kind === 'optional' || isMistake(value)) return value;
  if (value.type.kind === 'list' || value.type.kind === 'none') {
    return fail(
      scope,
      value.span,
      `\`${keyword} let\` needs what may or may not be there, but this is ${phraseType(value.type)}`,
    );
  }
  warnNeverNone(scope, value);
  return convert(value, optional(value.type));
}

/** A number, or a bool that counts as 1 or 0. */
export function checkScore(scope: Scope, syntax: S.Expression): Expression {
  return asScore(scope, checkExpression(scope, syntax, NUMBER));
}

export function asScore(scope: Scope, value: Expression): Expression {
  if (value.type.kind !== 'bool') return coerce(scope, value, NUMBER);
  const { span } = value;
  return {
    kind: 'if',
    condition: value,
    then: numberAt(1, span),
    otherwise: numberAt(0, span),
    type: NUMBER,
    span,
  };
}
