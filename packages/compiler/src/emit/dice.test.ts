import { Builder } from '../ir/builder.ts';
import { get } from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { assemble } from '../wasm/assemble.ts';
import { drawBelow, nextBits } from './dice.ts';

const stream = looseCell('i64');

/** The compiled generator by itself, started from a state. */
function generator(state) {
  const b = new Builder();
  const routine = (exported, parameters, kind, write) => {
    const result = { kind };
    const body = b.gather(() => b.set(result, write(...parameters.map(get))));
    return { name: exported, exported, parameters, result, body };
  };
  const routines = [
    routine('next', [], 'i64', () => nextBits(b, stream)),
    routine('below', [{ kind: 'i32' }], 'i32', (count) => drawBelow(b, stream, count)),
  ];
  const module = new WebAssembly.Module(assemble({ routines, end: 8 }));
  const { memory, next, below } = new WebAssembly.Instance(module, { engine: { fail() {} } }).exports;
  new BigUint64Array(memory.buffer)[0] = state;
  return { next: () => BigInt.asUintN(64, next()), below };
}

function chiSquare(counts) {
  const expected = counts.reduce((sum, count) => sum + count) / counts.length;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

test.each([
  [
    1234567n,
    [
      6457827717110365317n,
      3203168211198807973n,
      9817491932198370423n,
      4593380528125082431n,
      16408922859458223821n,
    ],
  ],
  [0n, [0xe220a8397b1dcdafn, 0x6e789e6aa1b965f4n, 0x06c45d188009454fn]],
])('SplitMix64 from %s gives its published outputs', (state, outputs) => {
  const { next } = generator(state);
  expect(outputs.map(next)).toEqual(outputs);
});

test('a die is fair', () => {
  const { below } = generator(1n);
  const counts = Array(6).fill(0);
  for (let draw = 0; draw < 300_000; draw++) counts[below(6)]++;
  // The 99.9th percentile for five degrees of freedom.
  expect(chiSquare(counts)).toBeLessThan(20.5);
});

test('a range that does not divide 2³² is fair too', () => {
  // Without the redraws, results here would fall 3 : 3 : 2 by their remainder on division by three.
  const { below } = generator(1n);
  const counts = Array(3).fill(0);
  for (let draw = 0; draw < 60_000; draw++) counts[below(3 * 2 ** 29) % 3]++;
  expect(chiSquare(counts)).toBeLessThan(13.8);
});

test.each([1, 2, 8, 2 ** 30])('a draw below %d, a power of two, is the top bits of one word', (count) => {
  const [drawing, words] = [generator(5n), generator(5n)];
  const times = (draw) => Array.from({ length: 200 }, draw);
  expect(times(() => drawing.below(count))).toEqual(
    times(() => Number((words.next() * BigInt(count)) >> 64n)),
  );
});
