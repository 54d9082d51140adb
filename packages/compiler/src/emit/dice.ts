import { MAX_ROLL, required, withCommas } from '@fray/abi';
import type { Span } from '@fray/parser';
import type { Builder } from '../ir/builder.ts';
import type { Cell, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Context } from './context.ts';
import { asBool, asNumber, isImagined, trace } from './notes.ts';

export const GOLDEN_GAMMA = v.long(0x9e3779b97f4a7c15n);
const WRITTEN_OUT_DICE = 4;
const DRAWS = 2 ** 32;
/** With no more faces than this, two unfair draws in a row are too rare for narrow code to carry a loop for. */
const SELDOM_UNFAIR = 4096;

function shifted(bits: Value, by: number): Value {
  return v.xor(bits, v.shrUnsigned(bits, by));
}

/** SplitMix64's finaliser but for its last shift, which leaves the top 31 bits as they are. */
function multiplied(b: Builder, start: Value): Value {
  const first = b.keep(v.mul(shifted(b.keep(start), 30), v.long(0xbf58476d1ce4e5b9n)));
  return b.keep(v.mul(shifted(first, 27), v.long(0x94d049bb133111ebn)));
}

export function mix(b: Builder, start: Value): Value {
  return shifted(multiplied(b, start), 31);
}

/** The next 64 bits of SplitMix64. */
export function nextBits(b: Builder, stream: Cell): Value {
  return mix(b, b.increase(stream, GOLDEN_GAMMA));
}

/** Of the 2³² draws, how many would favour some results. In floats, since dividing integers would tie up two registers. */
function unfairDraws(count: Value): Value {
  const among = v.convert(count, 'f64');
  return v.convert(v.sub(v.float(DRAWS), v.mul(v.floor(v.div(v.float(DRAWS), among)), among)), 'i32');
}

/** Uniform in `0..count-1`, by Lemire's method: the few draws that would favour some results are drawn again. */
export function drawBelow(b: Builder, stream: Cell, count: Value, mayBail = false): Value {
  const fixed = v.known(count) ?? 0;
  const rough = multiplied(b, b.increase(stream, GOLDEN_GAMMA));
  if (fixed > 1 && DRAWS % fixed === 0)
    return b.keep(v.convert(v.shrUnsigned(rough, 32 + Math.clz32(fixed - 1)), 'i32'));
  const scaled = (top: Value): Value => v.mul(top, v.unsigned(count));
  // The last shift can change only the lowest bit of a draw. That matters as seldom as unfairness does, so one test serves for both.
  const wide = b.variable(scaled(v.or(v.shrUnsigned(rough, 32), 1)));
  const isBelow = (limit: Value): Value => v.ltUnsigned(v.convert(v.get(wide), 'i32'), limit);
  const drawAgain = (): void => b.set(wide, scaled(v.shrUnsigned(nextBits(b, stream), 32)));
  const makeFair = (): void => {
    const limit = b.keep(unfairDraws(count));
    b.set(wide, scaled(v.shrUnsigned(shifted(rough, 31), 32)));
    if (mayBail && fixed <= SELDOM_UNFAIR) {
      b.when(isBelow(limit), drawAgain);
      return b.bailIf(isBelow(limit));
    }
    b.loop({ trips: 1 }, (fair) => {
      b.jumpIf(v.not(isBelow(limit)), fair);
      drawAgain();
    });
  };
  // Where the count proves to be a power of two only later, this leaves the test with nothing to do, and it goes.
  b.seldom(isBelow(v.add(count, count)), () => b.when(v.and(count, v.sub(count, 1)), makeFair));
  return b.keep(v.convert(v.shrUnsigned(v.get(wide), 32), 'i32'));
}

/** Stops for the solver, and gives its answer. `STOP_HEADER` says what the question means. */
export function ask(c: Context, question: Value): Value {
  c.store(c.cells.control.asked, v.convert(question, 'f64'));
  c.suspend();
  return c.load(c.cells.control.answer);
}

function below(c: Context, count: Value): Value {
  if (c.plan.dice === 'asked')
    return c.either(
      v.gt(count, 1),
      'i32',
      () => ask(c, count),
      () => 0,
    );
  const fixed = v.known(count);
  return c.invoke('below', { key: [fixed], result: 'i32' }, [count], (n) =>
    drawBelow(c, c.cells.control.dice, fixed === undefined ? n : count, c.isNarrow),
  );
}

/** A position among `count` things. A pick among one draws nothing. */
export function pickBelow(c: Context, count: Value): Value {
  const among = c.keep(count);
  return c.either(
    v.gt(among, 1),
    'i32',
    () => below(c, among),
    () => 0,
  );
}

const FRACTIONS = 2 ** 53;

/** Uniform in `0..FRACTIONS-1`. */
function numerator(c: Context): Value {
  return c.invoke('numerator', { result: 'i64' }, [], () =>
    v.shrUnsigned(nextBits(c, c.cells.control.dice), 11),
  );
}

/** Uniform in [0, 1). */
export function fraction(c: Context): Value {
  return v.mul(v.convert(numerator(c), 'f64'), 1 / FRACTIONS);
}

/** The least numerator whose fraction of `total` reaches `point`. Comparing with it spares the turn into a float. */
function numeratorReaching(point: number, total: number): Value {
  let [low, high] = [0, FRACTIONS];
  while (low < high) {
    const middle = low + Math.floor((high - low) / 2);
    if ((middle / FRACTIONS) * total < point) low = middle + 1;
    else high = middle;
  }
  return v.long(BigInt(low));
}

export function happens(c: Context, probability: Value): Value {
  if (c.plan.dice === 'seeded') {
    const fixed = c.plan.specialise ? v.known(probability) : undefined;
    return c.keep(
      fixed === undefined ? v.lt(fraction(c), probability) : v.lt(numerator(c), numeratorReaching(fixed, 1)),
    );
  }
  const isOpen = v.and(v.gt(probability, 0), v.lt(probability, 1));
  return c.either(
    isOpen,
    'i32',
    () => v.ne(ask(c, probability), 0),
    () => v.gt(probability, 0),
  );
}

export function chance(c: Context, probability: Value, span: Span): Value {
  const odds = c.keep(v.convert(probability, 'f64'));
  const result = happens(c, odds);
  trace(c, 'chance', () => ({ probability: asNumber(odds), result: asBool(result), span }));
  return result;
}

/** A position among weights, none negative and not all zero. */
export function pickWeighted(c: Context, numbers: Value[]): Value {
  const weights = numbers.map((weight) => c.keep(v.convert(weight, 'f64')));
  const sums: Value[] = [];
  if (c.plan.dice === 'asked') {
    for (const weight of weights.toReversed()) sums.unshift(c.keep(v.add(weight, sums[0] ?? 0)));
    const position = c.variable(v.ZERO);
    c.block((picked) =>
      weights.slice(0, -1).forEach((weight, at) => {
        c.jumpIf(happens(c, c.keep(v.div(weight, sums[at] ?? 1))), picked);
        c.set(position, at + 1);
      }),
    );
    return c.read(position);
  }
  for (const weight of weights) sums.push(c.keep(v.add(weight, sums.at(-1) ?? 0)));
  const total = sums.pop() ?? v.float(0);
  const fixed = c.plan.specialise ? v.known(total) : undefined;
  const point = c.keep(fixed === undefined ? v.mul(fraction(c), total) : numerator(c));
  const edgeOf = (sum: Value): Value =>
    fixed === undefined ? sum : numeratorReaching(required(v.known(sum)), fixed);
  return sums.reduce((position, sum) => c.keep(v.add(position, v.le(edgeOf(sum), point))), v.ZERO);
}

/** As `pickWeighted`, for weights that a loop visits. They add up to `total`, which is more than zero. */
export function pickWeightedAmong(
  c: Context,
  total: Value,
  each: (visit: (weight: Value) => void) => void,
): Value {
  const isExact = c.plan.dice === 'asked';
  const left = c.variable(isExact ? total : v.mul(fraction(c), total));
  const [position, picked] = [c.variable(v.ZERO), c.variable(v.ZERO)];
  c.block((done) =>
    each((number) => {
      const weight = c.keep(v.convert(number, 'f64'));
      // Rounding can leave a sliver at the end, which goes to the last that has any weight.
      c.set(picked, v.select(v.gt(weight, 0), v.get(position), v.get(picked)));
      c.jumpIf(isExact ? happens(c, c.keep(v.div(weight, v.get(left)))) : v.lt(v.get(left), weight), done);
      c.set(left, v.sub(v.get(left), weight));
      c.set(position, v.add(v.get(position), 1));
    }),
  );
  return c.read(picked);
}

/** Fails unless the number is whole and within what a range or roll allows. */
export function requireWhole(c: Context, value: Value, what: string, span: Span): Value {
  const hint = 'round it with `floor`, `ceil` or `round`';
  const kept = c.keep(value);
  c.failIf(v.not(v.isWhole(kept)), span, [`${what} must be a whole number, but is `, asNumber(kept)], {
    hint,
  });
  const limit = withCommas(MAX_ROLL);
  const message = [`${what} is `, asNumber(kept), `, and the limit is ${limit} either side of zero`];
  c.failIf(v.or(v.gt(kept, MAX_ROLL), v.lt(kept, -MAX_ROLL)), span, message);
  return c.keep(v.round(kept));
}

function rollChecked(c: Context, low: Value, high: Value, span: Span): Value {
  const first = v.convert(low, 'i32');
  const last = v.convert(high, 'i32');
  const drawn = (): Value => v.add(first, below(c, c.keep(v.add(v.sub(last, first), 1))));
  const scripted = (): Value => c.host('roll', first, last, v.int(c.sites.push({ message: [], span }) - 1));
  const result = c.plan.test?.rolls ? c.either(isImagined(c), 'i32', drawn, scripted) : drawn();
  const rolled = c.keep(v.bounded(result, low, high));
  trace(c, 'roll', () => ({ low: asNumber(low), high: asNumber(high), result: asNumber(rolled), span }));
  return rolled;
}

/** The lowest and the highest face of a roll. */
export function rangeOfRoll(c: Context, from: Value, to: Value, span: Span): [Value, Value] {
  const low = requireWhole(c, from, 'the low end of a roll', span);
  const high = requireWhole(c, to, 'the high end of a roll', span);
  c.failIf(v.gt(low, high), span, [
    'there is nothing to roll in the empty range ',
    asNumber(low),
    '..',
    asNumber(high),
  ]);
  return [low, high];
}

export function roll(c: Context, from: Value, to: Value, span: Span): Value {
  return rollChecked(c, ...rangeOfRoll(c, from, to, span), span);
}

export function requireSides(c: Context, faces: Value, span: Span): Value {
  const sides = requireWhole(c, faces, 'the number of sides', span);
  c.failIf(v.lt(sides, 1), span, ['a die cannot have ', asNumber(sides), ' sides']);
  return sides;
}

export function rollDice(c: Context, howMany: Value, faces: Value, span: Span): Value {
  const count = requireWhole(c, howMany, 'the number of dice', span);
  const sides = requireSides(c, faces, span);
  c.failIf(v.lt(count, 0), span, ['cannot roll ', asNumber(count), ' dice']);
  const one = (): Value => rollChecked(c, v.number(1), sides, span);
  const length = v.known(count) ?? Infinity;
  // The solver would keep apart the faces of dice that wait to be added up.
  if (length <= (c.plan.dice === 'asked' ? 1 : WRITTEN_OUT_DICE))
    return Array.from({ length }, one).reduce((sum, die) => v.add(sum, die), v.number(0));
  const sum = c.variable(v.number(0));
  c.count(v.ZERO, v.convert(count, 'i32'), 1, c.counted(span, length), () => {
    const die = one();
    c.set(sum, v.add(v.get(sum), die));
  });
  return c.read(sum);
}
