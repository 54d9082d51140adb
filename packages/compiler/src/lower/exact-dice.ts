import type { Expression } from '@fray/checker';
import { happens, rangeOfRoll, requireSides } from '../emit/dice.ts';
import { forEach, kindOfList, mostOf, type List, type Stream } from '../emit/lists/list.ts';
import { kindOf } from '../emit/representation.ts';
import type { Scope } from '../emit/scope.ts';
import { isInert, onlyRolls } from '../emit/source.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from './expressions.ts';
import { lowerList, stepOf } from './lists/expressions.ts';
import { lowerStatements } from './statements.ts';

// The solver cares how likely each result is, and not in what order the dice fall. So its builds use up each die as
// soon as they can, which leaves fewer states between one chance and the next.

type Comparison = Expression & { kind: 'compare' };

const TESTS = { '<': v.lt, '<=': v.le, '>': v.gt, '>=': v.ge, '==': v.eq, '!=': v.ne };

/** For a single die or `roll`, what works out its lowest and highest face. */
function facesOf(s: Scope, e: Expression): (() => [Value, Value]) | undefined {
  if (e.kind !== 'built-in') return undefined;
  const [first, second] = e.args;
  if (!first || !second) return undefined;
  if (e.name === 'roll') return () => rangeOfRoll(s.c, lower(s, first), lower(s, second), e.span);
  const isOne = first.kind === 'constant' && first.value.kind === 'number' && first.value.value === 1;
  if (e.name === 'dice' && isOne) return () => [v.number(1), requireSides(s.c, lower(s, second), e.span)];
  return undefined;
}

/** A comparison with one die, as one chance with two outcomes. Undefined for any other. */
export function compareWithDie(s: Scope, { operator, left, right }: Comparison): Value | undefined {
  const { c } = s;
  if (left.type.kind !== 'number' || right.type.kind !== 'number') return undefined;
  const onRight = facesOf(s, right);
  const faces = onRight ?? facesOf(s, left);
  if (!faces) return undefined;
  const before = onRight && c.keep(lower(s, left));
  const [low, high] = faces();
  const other = before ?? c.keep(lower(s, right));
  const holds = (face: Value): Value => (onRight ? TESTS[operator](other, face) : TESTS[operator](face, other));
  // The faces below the nearest one all compare alike, and so do those above it.
  const nearest = c.keep(v.min(v.max(v.round(other), low), high));
  const passing = (face: Value, count: Value): Value => v.select(holds(face), count, v.number(0));
  const passes = [
    passing(low, v.sub(nearest, low)),
    passing(nearest, v.number(1)),
    passing(high, v.sub(high, nearest)),
  ].reduce((sum, count) => v.add(sum, count));
  return happens(c, c.keep(v.convert(v.div(passes, v.add(v.sub(high, low), 1)), 'f64')));
}

/** Whether it is a `where` or a `map` that does nothing but roll. */
function isRollingStep({ c }: Scope, e: Expression): e is Expression & { kind: 'list-operation'; operation: 'where' | 'map' } {
  return (
    e.kind === 'list-operation' &&
    (e.operation === 'where' || e.operation === 'map') &&
    onlyRolls(c.program, e.lambda.body)
  );
}

/** A list for code that goes through it once and changes nothing. For the solver, its dice are rolled on the way. */
export function walkedOnce(s: Scope, e: Expression): List {
  const { c } = s;
  if (c.plan.dice !== 'asked' || isInert(c.program, e)) return lowerList(s, e);
  if (e.kind === 'block') {
    lowerStatements(s, e.body);
    return walkedOnce(s, e.value);
  }
  if (e.kind === 'list' && e.items.length > 1 && e.items.every((item) => isDie(s, item))) {
    const each: Stream['each'] = (visit) => e.items.forEach((item) => visit(c.keep(lower(s, item))));
    return { form: 'stream', kind: 'number', most: v.int(e.items.length), stable: false, each };
  }
  if (!isRollingStep(s, e)) return lowerList(s, e);
  const source = walkedOnce(s, e.list);
  const step = stepOf(s, e.lambda);
  const each: Stream['each'] = (visit) =>
    forEach(s, source, step.span, 1, (element, inner) => {
      const result = c.keep(step.apply(element, inner));
      if (e.operation === 'map') visit(result);
      else c.when(result, () => visit(element));
    });
  const kind = e.operation === 'map' ? kindOf(e.lambda.body.type) : kindOfList(source);
  return { form: 'stream', kind, most: mostOf(source), stable: false, each };
}

function isDie(s: Scope, e: Expression): boolean {
  return facesOf(s, e) !== undefined && onlyRolls(s.c.program, e);
}
