import type { Expression } from '@fray/checker';
import { happens, rangeOfRoll, requireSides } from '../emit/dice.ts';
import type { Scope } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from './expressions.ts';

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

/** For the solver: a comparison with one die, as one chance with two outcomes. Undefined for any other. */
export function compareWithDie(s: Scope, { operator, left, right }: Comparison): Value | undefined {
  const { c } = s;
  if (left.type.kind !== 'number' || right.type.kind !== 'number') return undefined;
  const onRight = facesOf(s, right);
  const faces = onRight ?? facesOf(s, left);
  if (!faces) return undefined;
  const before = onRight && c.keep(lower(s, left));
  const [low, high] = faces();
  const other = before ?? c.keep(lower(s, right));
  const holds = (face: Value): Value =>
    onRight ? TESTS[operator](other, face) : TESTS[operator](face, other);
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
