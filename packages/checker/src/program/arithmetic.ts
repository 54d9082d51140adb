/**
 * Designers think in decimals, so numbers this close count as equal: 35% of 180 is 63. The slack is too
 * small to confuse whole numbers, or a quotient of two 32-bit numbers with a whole one.
 */
export const ABSOLUTE_SLACK = 1e-10;
export const RELATIVE_SLACK = 2e-15;

function slack(value: number): number {
  return ABSOLUTE_SLACK + RELATIVE_SLACK * Math.abs(value);
}

function nearest(value: number): number {
  const up = Math.round(value);
  return Math.abs(value % 1) === 0.5 && up % 2 !== 0 ? up - 1 : up;
}

/** The language's arithmetic. Compiled rules follow it step for step. */
export const decimal = {
  less: (left: number, right: number): boolean => right - left > slack(right),
  equal: (left: number, right: number): boolean => Math.abs(right - left) <= slack(right),
  floor: (value: number): number => nearest(value) - Number(nearest(value) - value > slack(value)),
  ceil: (value: number): number => nearest(value) + Number(value - nearest(value) > slack(value)),
  round: (value: number): number => Math.sign(value) * decimal.floor(Math.abs(value) + 0.5) + 0,
  isWhole: (value: number): boolean => decimal.equal(nearest(value), value),
  mod: (left: number, right: number): number => left - right * decimal.floor(left / right),
  /** Whole powers are multiplied out, so that they are the same on every machine. */
  pow(base: number, exponent: number): number {
    if (!Number.isInteger(exponent) || Math.abs(exponent) > 1024) return base ** exponent;
    let result = 1;
    for (let square = base, bits = Math.abs(exponent); bits > 0; bits >>= 1, square *= square) {
      if (bits & 1) result *= square;
    }
    return exponent < 0 ? 1 / result : result;
  },
};
