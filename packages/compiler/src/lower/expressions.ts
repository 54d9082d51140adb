import type { Expression, Param, Type } from '@fray/checker';
import { changeLife } from '../battle/damage.ts';
import { teamPick } from '../battle/picks.ts';
import { stackCount } from '../battle/stacks.ts';
import { applyStatus } from '../battle/statuses.ts';
import { soleUnit, unitInPlay } from '../battle/unit-lists.ts';
import { arithmetic, finite } from '../emit/arithmetic.ts';
import { readCell, readChart, valueInput } from '../emit/inputs.ts';
import { store } from '../emit/lists/list.ts';
import { areEqual, blank, blankConstant, constantValue, kindOf, wrap } from '../emit/representation.ts';
import { bind, scopeOf, unitOf, type Scope, type Unit } from '../emit/scope.ts';
import { isOfClass, teamAt } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { isVarying, type ValueSource } from '../layout/settings.ts';
import { playingTeamsOf } from '../plan.ts';
import { makePiece } from '../vars/pieces.ts';
import { builtInValue } from './built-ins/dispatch.ts';
import { lowerCall } from './calls.ts';
import { rollCell } from './dice-cells.ts';
import { compareWithDie } from './die-comparisons.ts';
import { lowerFieldRead } from './fields.ts';
import { lowerListChange } from './lists/changes.ts';
import { lowerList, lowerQuery } from './lists/expressions.ts';
import { lowerOptional } from './optionals.ts';
import { lowerSearch } from './searches.ts';
import { lowerStatements } from './statements.ts';
import { lowerWhatIf } from './what-if.ts';

const ORDERINGS = { '<': v.lt, '<=': v.le, '>': v.gt, '>=': v.ge };

export function lowerAll(s: Scope, expressions: Expression[]): Value[] {
  return expressions.map((each) => lower(s, each));
}

export function lowerUnit(s: Scope, e: Expression): Unit {
  return e.kind === 'self' ? s.self : unitOf(s.c.keep(lower(s, e)), e.type);
}

/** The value of a param or the first value of a field, wherever it comes from. */
export function lowerSource(s: Scope, source: ValueSource | undefined, type: Type): Value {
  if (!source) return constantValue(s.c, blankConstant(type), type);
  if (isVarying(source)) return valueInput(s.c, source).read();
  const value = lower(s, source);
  return source.type.kind === 'optional' || source.type.kind === 'none' ? value : wrap(value, type);
}

function lowerParam({ c }: Scope, param: Param): Value {
  const { settings } = c;
  const value = settings.constantOfParam(param);
  if (value) return constantValue(c, value, param.type);
  const write = (): Value =>
    settings.withParam(param, (source) => lowerSource(scopeOf(c), source, param.type));
  return settings.isResolving(param)
    ? write()
    : c.invoke('param', { key: [param], result: kindOf(param.type), span: param.span }, [], write);
}

/** Infinity carries through arithmetic, so a whole sum needs checking only once. */
function unchecked(s: Scope, e: Expression): Value {
  if (e.kind !== 'arithmetic') return lower(s, e);
  return arithmetic(s.c, e.operator, unchecked(s, e.left), unchecked(s, e.right), e.span);
}

function compare(s: Scope, e: Expression & { kind: 'compare' }): Value {
  const { operator, left, right } = e;
  const asked = s.c.plan.dice === 'asked' ? compareWithDie(s, e) : undefined;
  if (asked) return asked;
  const [a, b] = [lower(s, left), lower(s, right)];
  if (operator !== '==' && operator !== '!=') return ORDERINGS[operator](a, b);
  const same = a.kind === 'f64' ? areEqual(s.c.keep(a), s.c.keep(b)) : v.eq(a, b);
  return operator === '==' ? same : v.not(same);
}

function readLocal(s: Scope, e: Expression & { kind: 'local' }): Value {
  const binding = s.locals.get(e.local);
  // Only code that cannot run reads a name whose `if let` was never reached.
  if (!binding) return blank(e.type);
  if ('list' in binding || 'changing' in binding) return store(s.c, lowerList(s, e), e.span);
  return 'value' in binding ? binding.value : s.c.read(binding.variable);
}

function cast(s: Scope, e: Expression & { kind: 'cast' }): Value {
  const unit = lowerUnit(s, e.value);
  const test = (): Value => isOfClass(s.c, unit, e.to);
  const fits = e.value.type.kind === 'optional' ? s.c.either(unit.at, 'i32', test, () => 0) : test();
  return v.select(fits, unit.at, 0);
}

function bindIfPresent(s: Scope, { local, value: given }: Expression & { kind: 'bind' }): Value {
  const { type } = given;
  const { present, value } =
    type.kind === 'optional'
      ? lowerOptional(s, given)
      : { present: v.int(type.kind !== 'none'), value: lower(s, given) };
  bind(s, local, value);
  return present;
}

function lowerValues<Key>(s: Scope, expressions: Map<Key, Expression>): Map<Key, Value> {
  return new Map([...expressions].map(([key, each]) => [key, s.c.keep(lower(s, each))]));
}

function lowerHit(s: Scope, e: Expression & { kind: 'damage' | 'heal' }): Value {
  const [target, amount] = [lowerUnit(s, e.target), s.c.keep(lower(s, e.amount))];
  const details = lowerValues(s, e.details);
  return changeLife(s, e.kind, target, amount, details, e.source && s.c.keep(lower(s, e.source)));
}

/** A list comes back as its address in memory. */
export function lower(s: Scope, e: Expression): Value {
  const { c } = s;
  switch (e.kind) {
    case 'constant':
      return constantValue(c, e.value, e.type);
    case 'param':
      return lowerParam(s, e.param);
    case 'local':
      return readLocal(s, e);
    case 'self':
      return s.self.at;
    case 'own-team':
      return s.team;
    case 'field':
      return lowerFieldRead(s, e);
    case 'cell':
      return (e.column.isDice ? rollCell : readCell)(c, e.column, lower(s, e.row));
    case 'chart':
      return readChart(c, e.chart, lower(s, e.row), lower(s, e.column));
    case 'negate':
      return v.neg(lower(s, e.operand));
    case 'not':
      return v.not(lower(s, e.operand));
    case 'arithmetic':
      return finite(c, unchecked(s, e), e.span);
    case 'compare':
      return compare(s, e);
    case 'and':
      return c.either(
        lower(s, e.left),
        'i32',
        () => lower(s, e.right),
        () => 0,
      );
    case 'or':
      return c.either(
        lower(s, e.left),
        'i32',
        () => 1,
        () => lower(s, e.right),
      );
    case 'some':
      return wrap(lower(s, e.value), e.type);
    case 'bind':
      return bindIfPresent(s, e);
    case 'cast':
      return cast(s, e);
    case 'if':
      return c.either(
        lower(s, e.condition),
        kindOf(e.type),
        () => branch(s, e, e.then),
        () => branch(s, e, e.otherwise),
      );
    case 'block':
      lowerStatements(s, e.body);
      return lower(s, e.value);
    case 'what-if':
      return lowerWhatIf(s, e);
    case 'call':
      return lowerCall(s, e);
    case 'built-in':
      return e.type.kind === 'list' ? store(c, lowerList(s, e), e.span) : builtInValue(s, e);
    case 'list-operation':
      return e.type.kind === 'list' ? store(c, lowerList(s, e), e.span) : lowerQuery(s, e);
    case 'list':
    case 'range':
      return store(c, lowerList(s, e), e.span);
    case 'list-change':
      return lowerListChange(s, e);
    case 'make':
      return makePiece(c, e.piece, lowerValues(s, e.args), e.span);
    case 'search':
      return lowerSearch(s, e);
    case 'damage':
    case 'heal':
      return lowerHit(s, e);
    case 'apply':
      applyStatus(
        s,
        lowerUnit(s, e.target),
        e.status,
        lowerValues(s, e.args),
        e.stacks && stackCount(c, lower(s, e.stacks), e.stacks.span),
        e.span,
      );
      return v.ZERO;
    case 'pick':
      return teamPick(s, e);
    case 'team-in-play':
      if (e.side >= playingTeamsOf(c.plan.trial?.contest))
        c.fail(e.span, [`this is side ${e.side + 1}, and fewer are in play here`]);
      return teamAt(c, Math.min(e.side, c.teamCount - 1));
    case 'sole-unit':
      return soleUnit(c, e.side);
    case 'unit-in-play':
      return unitInPlay(c, e.template, e.span);
  }
}

/** An `if` used for its effects may have sides of any type. */
function branch(s: Scope, whole: Expression, side: Expression): Value {
  const value = lower(s, side);
  return whole.type.kind === 'void' ? v.ZERO : value;
}
