/** `digits × 2^exponent`, with odd digits. */
interface Dyadic {
  digits: bigint;
  exponent: number;
}

/** A sum that was never rounded, and so is the same in any order. It is a plain number whenever one can hold it. */
export type Exact = number | Dyadic;

const { abs } = Math;
const bits = new DataView(new ArrayBuffer(8));

function toDyadic(value: Exact): Dyadic {
  if (typeof value !== 'number') return value;
  if (Number.isSafeInteger(value)) return { digits: BigInt(value), exponent: 0 };
  if (!Number.isFinite(value)) throw new RangeError(`${value} cannot be summed exactly`);
  bits.setFloat64(0, abs(value));
  const word = bits.getBigUint64(0);
  const biased = Number(word >> 52n);
  const digits = BigInt.asUintN(52, word) | (biased === 0 ? 0n : 1n << 52n);
  return { digits: value < 0 ? -digits : digits, exponent: Math.max(biased, 1) - 1075 };
}

function bitLength(digits: bigint): number {
  return (digits < 0n ? -digits : digits).toString(2).length;
}

/** In two steps, since the power alone may overflow where the product does not. */
function scale(value: number, exponent: number): number {
  const half = Math.trunc(exponent / 2);
  return value * 2 ** half * 2 ** (exponent - half);
}

function normalise(digits: bigint, exponent: number): Exact {
  if (digits === 0n) return 0;
  const zeros = bitLength(digits & -digits) - 1;
  const odd = { digits: digits >> BigInt(zeros), exponent: exponent + zeros };
  const length = bitLength(odd.digits);
  const fits = length <= 53 && odd.exponent >= -1074 && odd.exponent + length <= 1024;
  return fits ? scale(Number(odd.digits), odd.exponent) : odd;
}

/** What rounding lost when `a + b` gave `sum` (Knuth's two-sum). */
export function lostInSum(a: number, b: number, sum: number): number {
  const shareOfB = sum - a;
  return a - (sum - shareOfB) + (b - shareOfB);
}

export function addExact(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && lostInSum(a, b, a + b) === 0) return a + b;
  const [x, y] = [toDyadic(a), toDyadic(b)];
  const exponent = Math.min(x.exponent, y.exponent);
  const digits = (x.digits << BigInt(x.exponent - exponent)) + (y.digits << BigInt(y.exponent - exponent));
  return normalise(digits, exponent);
}

export function multiplyExact(...factors: Exact[]): Exact {
  let product: Exact = 1;
  for (let at = 0; at < factors.length; at++) {
    const factor = factors[at] as Exact;
    if (isWhole(product) && isWhole(factor) && isWhole(product * factor)) {
      product = product * factor + 0;
    } else {
      const [x, y]: [Dyadic, Dyadic] = [toDyadic(product), toDyadic(factor)];
      product = normalise(x.digits * y.digits, x.exponent + y.exponent);
    }
  }
  return product;
}

function isWhole(value: Exact): value is number {
  return Number.isSafeInteger(value);
}

/** The leading bits as a number, and the power of two that they stand for. */
function leadingBits(value: Exact): [number, number] {
  const { digits, exponent } = toDyadic(value);
  const excess = Math.max(bitLength(digits) - 64, 0);
  // The digits are odd, so something is cut off: the last bit says so, which makes Number() round correctly.
  return [Number(excess === 0 ? digits : (digits >> BigInt(excess)) | 1n), exponent + excess];
}

export function roundExact(value: Exact): number {
  return typeof value === 'number' ? value : scale(...leadingBits(value));
}

/** Stays finite when only the dividend is too large for a number. */
export function divideExact(dividend: Exact, divisor: number): number {
  if (typeof dividend === 'number') return dividend / divisor;
  const [leading, exponent] = leadingBits(dividend);
  return scale(leading / divisor, exponent);
}

/** `√(dividend / divisor)`, likewise. */
export function rootOfRatio(dividend: Exact, divisor: number): number {
  if (typeof dividend === 'number') return Math.sqrt(Math.max(dividend, 0) / divisor);
  const [leading, exponent] = leadingBits(dividend);
  const half = Math.floor(exponent / 2);
  return scale(Math.sqrt((Math.max(leading, 0) * 2 ** (exponent - 2 * half)) / divisor), half);
}
