import { addExact, lostInSum, multiplyExact, type Exact } from './exact.ts';

const LEVELS = 4;
const SPLITTER = 2 ** 27 + 1;

/** Products of such numbers neither overflow nor lose bits to underflow. */
function isModerate(value: number): boolean {
  const size = value < 0 ? -value : value;
  return size < 1e100 && (size > 1e-100 || size === 0);
}

/** Sums exactly at nearly the speed of floats: each level takes what the one above lost to rounding. */
export class Accumulator {
  private readonly levels = new Array<number>(LEVELS).fill(0);
  private rest: Exact = 0;

  add(value: number): void {
    if (isModerate(value)) this.cascade(value);
    else this.rest = addExact(this.rest, value);
  }

  addProduct(a: number, b: number): void {
    if (!isModerate(a) || !isModerate(b)) {
      this.rest = addExact(this.rest, multiplyExact(a, b));
      return;
    }
    // Dekker's product: halves of 26 bits multiply without rounding.
    const product = a * b;
    const aHigh = SPLITTER * a - (SPLITTER * a - a);
    const bHigh = SPLITTER * b - (SPLITTER * b - b);
    const aLow = a - aHigh;
    const bLow = b - bHigh;
    this.cascade(product);
    this.cascade(aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow);
  }

  addSquares(value: number, times: number): void {
    if (times === 1) this.addProduct(value, value);
    else if (value === (value << 8) >> 8) this.addProduct(value * value, times);
    else this.rest = addExact(this.rest, multiplyExact(value, value, times));
  }

  total(): Exact {
    return this.levels.reduce<Exact>(addExact, this.rest);
  }

  private cascade(value: number): void {
    let carry = value;
    for (let level = 0; level < LEVELS && carry !== 0; level++) {
      const held = this.levels[level] ?? 0;
      const sum = held + carry;
      this.levels[level] = sum;
      carry = lostInSum(held, carry, sum);
    }
    if (carry !== 0) this.rest = addExact(this.rest, carry);
  }
}
