import type { Builder } from '../ir/builder.ts';
import { operation } from '../ir/fold.ts';
import type { Operation, Range, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { quickLess, smallFloor } from './decimals.ts';
import { rangeOfOperation, WHOLE_LIMIT } from './ranges.ts';

const SMALL_FACTOR = 1024;

interface Narrowing {
  b: Builder;
  lower: (value: Value) => Value;
  rangeOf: (value: Value) => Range | undefined;
}

/** The answer to a test that the ranges of its operands already settle. */
export function decidedByRange({ op, args }: Operation, rangeOf: Narrowing['rangeOf']): Value | undefined {
  const [a, b] = args.map(rangeOf);
  if (!a) return undefined;
  if (op === 'isWhole' && a.whole) return v.TRUE;
  if (op === 'isFinite' && Number.isFinite(a.low) && Number.isFinite(a.high)) return v.TRUE;
  if (!b?.whole || !a.whole) return undefined;
  if (op === 'lt') return a.high < b.low ? v.TRUE : a.low >= b.high ? v.ZERO : undefined;
  return op === 'eq' && (a.high < b.low || b.high < a.low) ? v.ZERO : undefined;
}

/** A sum of whole terms in 64 bits, so that it needs checking only once. It stays far below where floats lose digits. */
function wideSum(narrowing: Narrowing, value: Value): Value {
  const { lower, rangeOf } = narrowing;
  const [x, y] = 'args' in value && value.args.every((arg) => rangeOf(arg)?.whole) ? value.args : [];
  if (x && y && (value.op === 'add' || value.op === 'sub'))
    return operation(value.op, 'i64', [wideSum(narrowing, x), wideSum(narrowing, y)]);
  if (x && y && value.op === 'mul' && Math.abs(v.known(y) ?? Infinity) <= SMALL_FACTOR)
    return v.mul(v.convert(lower(x), 'i64'), v.convert(lower(y), 'i64'));
  return v.convert(lower(value), 'i64');
}

function checkedArithmetic(narrowing: Narrowing, value: Operation, x: Value, y: Value, range: Range): Value {
  const { b, lower, rangeOf } = narrowing;
  const { op } = value;
  if (range.low >= -WHOLE_LIMIT && range.high <= WHOLE_LIMIT)
    return operation(op, 'i32', [lower(x), lower(y)]);
  const { low: step = 0, high } = rangeOf(y) ?? {};
  if (step === high && op !== 'mul') {
    const [start, change] = [b.keep(lower(x)), op === 'add' ? step : -step];
    b.bailIf(change > 0 ? v.gt(start, WHOLE_LIMIT - change) : v.lt(start, -WHOLE_LIMIT - change));
    return v.add(start, change);
  }
  const wide = b.keep(
    op === 'mul' ? v.mul(v.convert(lower(x), 'i64'), v.convert(lower(y), 'i64')) : wideSum(narrowing, value),
  );
  b.bailIf(v.not(v.ltUnsigned(v.add(wide, WHOLE_LIMIT), 2 * WHOLE_LIMIT + 1)));
  return v.convert(wide, 'i32');
}

/** `floor(a / n)` for a whole `a` and a constant `n`, without a division. */
function flooredQuotient({ lower, rangeOf }: Narrowing, quotient: Value): Value | undefined {
  if (quotient.op !== 'div') return undefined;
  const [dividend, divisor] = [quotient.args[0], v.known(quotient.args[1])];
  const range = dividend && rangeOf(dividend);
  if (!dividend || !range?.whole || !divisor || divisor < 1 || divisor !== (divisor | 0)) return undefined;
  if ((divisor & (divisor - 1)) === 0) return v.shr(lower(dividend), Math.log2(divisor));
  return range.low >= 0 ? v.div(lower(dividend), divisor) : undefined;
}

/** `sqrt(a) < n` and `n < sqrt(a)` for whole numbers, by comparing squares. Distances are compared this way. */
function comparedSquares({ b, lower, rangeOf }: Narrowing, left: Value, right: Value): Value | undefined {
  const [root, other] = left.op === 'sqrt' ? [left, right] : [right, left];
  const square = root.op === 'sqrt' ? root.args[0] : undefined;
  const [squares, others] = [square && rangeOf(square), rangeOf(other)];
  if (!square || !squares?.whole || !others?.whole || squares.low < 0 || others.low < 0) return undefined;
  if (others.high ** 2 > WHOLE_LIMIT) return undefined;
  const side = b.keep(lower(other));
  return root === left ? v.lt(lower(square), v.mul(side, side)) : v.lt(v.mul(side, side), lower(square));
}

/** `a < b / n` and `a / n < b` for whole numbers and a constant `n`, by multiplying out. */
function comparedProducts({ lower, rangeOf }: Narrowing, left: Value, right: Value): Value | undefined {
  const [quotient, other] = left.op === 'div' ? [left, right] : [right, left];
  const [dividend, by] = quotient.op === 'div' ? quotient.args : [];
  const divisor = v.known(by) ?? 0;
  if (!dividend || !rangeOf(dividend)?.whole || !rangeOf(other)?.whole) return undefined;
  if (!Number.isInteger(divisor) || divisor < 1 || divisor > SMALL_FACTOR) return undefined;
  const [plain, scaled] = [v.convert(lower(dividend), 'i64'), v.mul(v.convert(lower(other), 'i64'), divisor)];
  return quotient === left ? v.lt(plain, scaled) : v.lt(scaled, plain);
}

function roundedOff(b: Builder, op: 'floor' | 'ceil', operand: Value, { low, high }: Range): Value {
  const x = b.keep(op === 'floor' ? operand : v.neg(operand));
  if (Math.max(-low, high) >= WHOLE_LIMIT - 1) b.bailIf(v.not(v.lt(v.abs(x), WHOLE_LIMIT - 1)));
  return op === 'floor' ? smallFloor(b, x) : v.neg(smallFloor(b, x));
}

function wholeRemainder(b: Builder, x: Value, y: Value, dividend: Range): Value {
  if (dividend.low >= 0) return v.rem(x, y);
  const divisor = b.keep(y);
  const rest = b.keep(v.rem(x, divisor));
  return v.add(rest, v.select(v.lt(rest, 0), divisor, 0));
}

/** An operation on language numbers in 32-bit arithmetic wherever that gives the same result. */
export function wholeOperation(narrowing: Narrowing, value: Operation, decimal: () => Value): Value {
  const { b, lower, rangeOf } = narrowing;
  const { op } = value;
  const [x, y = x] = value.args;
  const [first, second] = [x && rangeOf(x), y && rangeOf(y)];
  if (!x || !y || !first || !second) return decimal();
  const result = rangeOfOperation(op, first, second);
  const whole = first.whole && second.whole;
  const narrowed = (): Value => {
    const wide = b.keep(decimal());
    if (result.low < -WHOLE_LIMIT || result.high > WHOLE_LIMIT)
      b.bailIf(v.not(v.lt(v.abs(wide), WHOLE_LIMIT)));
    return v.convert(wide, 'i32');
  };
  switch (op) {
    case 'floor':
    case 'ceil':
    case 'round':
      if (whole) return lower(x);
      if (op === 'round') return narrowed();
      return (
        (op === 'floor' ? flooredQuotient(narrowing, x) : undefined) ?? roundedOff(b, op, lower(x), first)
      );
    case 'lt':
      if (whole) return v.lt(lower(x), lower(y));
      return (
        comparedSquares(narrowing, x, y) ??
        comparedProducts(narrowing, x, y) ??
        quickLess(b, v.convert(lower(x), 'f64'), v.convert(lower(y), 'f64'))
      );
    case 'eq':
      return whole ? v.eq(lower(x), lower(y)) : decimal();
    case 'add':
    case 'sub':
    case 'mul':
      return whole ? checkedArithmetic(narrowing, value, x, y, result) : decimal();
    case 'mod':
      if (!whole) return decimal();
      return second.low > 0 ? wholeRemainder(b, lower(x), lower(y), first) : narrowed();
    case 'min':
    case 'max':
      if (!whole) return decimal();
      if (first.low >= second.high) return lower(op === 'max' ? x : y);
      if (first.high <= second.low) return lower(op === 'max' ? y : x);
      return operation(op, 'i32', [lower(x), lower(y)]);
    case 'neg':
    case 'abs':
      return whole ? operation(op, 'i32', [lower(x)]) : decimal();
    default:
      return decimal();
  }
}
