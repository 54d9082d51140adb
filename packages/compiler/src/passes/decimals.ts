import { ABSOLUTE_SLACK, NO_FRACTIONS, RELATIVE_SLACK, WIDEST_SLACK } from '@fray/abi';
import type { Builder } from '../ir/builder.ts';
import { operation } from '../ir/fold.ts';
import type { Operator, Value } from '../ir/ir.ts';
import {
  abs,
  add,
  and,
  convert,
  div,
  float,
  ge,
  get,
  gt,
  known,
  le,
  lowBits,
  lt,
  min,
  mul,
  nearest,
  neg,
  select,
  sub,
} from '../ir/values.ts';

/** Added to a small float, this leaves the nearest whole number in its lowest bits. */
const ROUNDER = 1.5 * NO_FRACTIONS;

function uncappedSlack(value: Value): Value {
  return add(mul(abs(value), RELATIVE_SLACK), ABSOLUTE_SLACK);
}

function slack(value: Value): Value {
  return min(uncappedSlack(value), WIDEST_SLACK);
}

/** `floor` as an `i32`, for a value that is known to fit one. */
export function smallFloor(b: Builder, value: Value): Value {
  const shifted = b.keep(add(value, ROUNDER));
  return sub(lowBits(shifted), gt(sub(sub(shifted, ROUNDER), value), uncappedSlack(value)));
}

/** `lt`, where what follows need not wait for the slack, since that seldom changes the answer. */
export function quickLess(b: Builder, left: Value, right: Value): Value {
  const [x, y] = [b.keep(left), b.keep(right)];
  if (known(y) !== undefined) return gt(sub(y, x), slack(y));
  const isLess = { kind: 'i32', isTruth: true } as const;
  b.set(isLess, lt(x, y));
  b.seldom(and(get(isLess), le(sub(y, x), uncappedSlack(y))), () => b.set(isLess, gt(sub(y, x), slack(y))));
  return get(isLess);
}

function floor(b: Builder, value: Value): Value {
  const whole = b.keep(nearest(value));
  return sub(whole, convert(gt(sub(whole, value), slack(value)), 'f64'));
}

/** JavaScript's `%`, by long division, which never rounds. */
function exactRemainder(b: Builder, x: Value, y: Value): Value {
  const [rest, part] = [b.variable(abs(x)), b.variable(abs(y))];
  b.loop({}, (end) => {
    b.jumpIf(gt(mul(get(part), 2), get(rest)), end);
    b.set(part, mul(get(part), 2));
  });
  b.loop({}, (end) => {
    b.jumpIf(lt(get(part), abs(y)), end);
    b.set(rest, sub(get(rest), select(ge(get(rest), get(part)), get(part), 0)));
    b.set(part, mul(get(part), 0.5));
  });
  return select(lt(x, 0), neg(get(rest)), get(rest));
}

function modulo(b: Builder, dividend: Value, y: Value): Value {
  const isVast = and(ge(abs(dividend), NO_FRACTIONS), lt(abs(dividend), Infinity));
  const x = b.either(
    and(isVast, and(gt(abs(y), 0), lt(abs(y), Infinity))),
    'f64',
    () => exactRemainder(b, dividend, y),
    () => dividend,
  );
  const times = b.keep(nearest(div(x, y)));
  const rest = b.keep(sub(x, mul(y, times)));
  const wrapped = select(le(abs(rest), slack(x)), float(0), sub(x, mul(y, sub(times, 1))));
  return select(lt(mul(rest, y), 0), wrapped, rest);
}

/** An operation on language numbers held as `f64`, step for step as the checker's `decimal` does it. */
export function decimalOperation(b: Builder, op: Operator, operands: Value[]): Value {
  const args = operands.map((operand) => b.keep(operand));
  const [x, y = x] = args;
  if (!x || !y) throw new Error(`${op} has no operand`);
  switch (op) {
    case 'lt':
      return gt(sub(y, x), slack(y));
    case 'eq':
      return lt(sub(abs(sub(y, x)), slack(y)), Number.MIN_VALUE);
    case 'isWhole':
      return le(abs(sub(x, nearest(x))), slack(x));
    case 'isFinite':
      return lt(abs(x), Infinity);
    case 'floor':
      return floor(b, x);
    case 'ceil':
      return neg(floor(b, b.keep(neg(x))));
    case 'round': {
      const size = b.keep(floor(b, b.keep(add(abs(x), 0.5))));
      return select(lt(abs(x), NO_FRACTIONS), select(lt(x, 0), neg(size), size), x);
    }
    case 'mod':
      return modulo(b, x, y);
    default:
      return operation(op, 'f64', args);
  }
}
