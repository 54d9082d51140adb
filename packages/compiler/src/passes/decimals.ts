import { ABSOLUTE_SLACK, RELATIVE_SLACK } from '@fray/checker';
import type { Builder } from '../ir/builder.ts';
import { operation } from '../ir/fold.ts';
import type { Operator, Value } from '../ir/ir.ts';
import { abs, add, convert, div, gt, le, lt, mul, nearest, neg, select, sub } from '../ir/values.ts';

function slack(value: Value): Value {
  return add(mul(abs(value), RELATIVE_SLACK), ABSOLUTE_SLACK);
}

function floor(b: Builder, value: Value): Value {
  const whole = b.keep(nearest(value));
  return sub(whole, convert(gt(sub(whole, value), slack(value)), 'f64'));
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
      return select(lt(x, 0), neg(size), size);
    }
    case 'mod':
      return sub(x, mul(y, floor(b, b.keep(div(x, y)))));
    default:
      return operation(op, 'f64', args);
  }
}
