import fc from 'fast-check';
import { Accumulator } from './accumulator.ts';
import { addExact, divideExact, multiplyExact, roundExact } from './exact.ts';

const seeded = { seed: 1, numRuns: 150 };
const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
const everyday = fc.integer({ min: -1e9, max: 1e9 }).map((whole) => whole / 7);
const sum = (values) => values.reduce(addExact, 0);

test('a sum keeps what floats would lose', () => {
  expect(sum([1e300, 1, -1e300])).toBe(1);
  expect(roundExact(sum(Array(10).fill(0.1)))).toBe(1);
  expect(sum([Number.MIN_VALUE, 1, -1])).toBe(Number.MIN_VALUE);
});

test('a sum is the same in any order', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(finite, everyday)), (values) => {
      expect(sum(values.toSorted((a, b) => a - b))).toEqual(sum(values));
    }),
    seeded,
  );
});

test('rounding one sum or product gives what the processor gives', () => {
  fc.assert(
    fc.property(everyday, everyday, (a, b) => {
      expect(roundExact(addExact(a, b))).toBe(a + b);
      expect(roundExact(multiplyExact(a, b))).toBe(a * b + 0);
    }),
    seeded,
  );
});

test('the accumulator agrees with big integers', () => {
  const number = fc.oneof(finite, everyday);
  fc.assert(
    fc.property(fc.array(fc.tuple(number, number, fc.integer({ min: 1, max: 1e9 }))), (terms) => {
      const accumulator = new Accumulator();
      for (const [a, b, times] of terms) {
        accumulator.addProduct(a, b);
        accumulator.addSquares(a, times);
      }
      const products = terms.flatMap(([a, b, times]) => [multiplyExact(a, b), multiplyExact(a, a, times)]);
      expect(accumulator.total()).toEqual(sum(products));
    }),
    seeded,
  );
});

test('a total too large for a number still gives its mean', () => {
  expect(divideExact(sum([1e308, 1e308, 1e308, 1e308]), 4)).toBe(1e308);
});
