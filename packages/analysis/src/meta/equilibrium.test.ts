import fc from 'fast-check';
import { edgeOver, equilibriumOf } from './equilibrium.ts';
import { pairAt, upTo } from './matchups.ts';

const edgesFrom = (numbers) => (one, other) =>
  one === other ? 0 : Math.sign(other - one) * numbers[pairAt(one, other)];

function sharesOf(size, edge) {
  const { members, shares } = equilibriumOf(size, edge);
  return upTo(size).map((one) => shares[members.indexOf(one)] ?? 0);
}
const closeTo = (shares) => shares.map((share) => expect.closeTo(share, 4));

/** Few different edges make for ties, and so for many equilibria. */
const leagues = fc
  .tuple(fc.integer({ min: 2, max: 14 }), fc.constantFrom(1, 3, 10_000))
  .chain(([size, steps]) =>
    fc
      .array(fc.noBias(fc.integer({ min: -steps, max: steps })), {
        minLength: pairAt(size, 0),
        maxLength: pairAt(size, 0),
      })
      .map((numbers) => ({ size, numbers: numbers.map((number) => number / steps / 2) })),
  );

test('no entrant beats the mix, and the order of the entrants makes no difference', () => {
  const holds = ({ size, numbers }) => {
    const edge = edgesFrom(numbers);
    const mix = equilibriumOf(size, edge);
    expect(Math.max(...upTo(size).map((one) => edgeOver(mix, edge, one)))).toBeLessThan(2e-5);
    const backwards = sharesOf(size, (one, other) => edge(size - 1 - one, size - 1 - other));
    expect(backwards.reverse()).toEqual(sharesOf(size, edge).map((share) => expect.closeTo(share, 3)));
  };
  fc.assert(fc.property(leagues, holds), { seed: 1, numRuns: 150 });
});

test('entrants that differ by next to nothing do not stall it', () => {
  const specks = fc.array(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { minLength: 66, maxLength: 66 });
  const holds = (numbers) => {
    const speck = edgesFrom(numbers);
    const edge = (one, other) => [0, 0.5, 0, -0.5][(12 + one - other) % 4] + speck(one, other) / 1e9;
    const mix = equilibriumOf(12, edge);
    expect(Math.max(...upTo(12).map((one) => edgeOver(mix, edge, one)))).toBeLessThan(2e-5);
  };
  fc.assert(fc.property(specks, holds), { seed: 1, numRuns: 20 });
});

test('of many equilibria it takes the most even', () => {
  // Each beats the next, in a ring of four. Any mix with as much of 0 as of 2, and of 1 as of 3, is unbeaten.
  expect(sharesOf(4, edgesFrom([0.2, 0, 0.2, -0.2, 0, 0.2]))).toEqual(closeTo([0.25, 0.25, 0.25, 0.25]));
  // 0 and 1 are level. 2 beats 0 and loses to 1, and is kept out while 1 has three times the share of 0.
  expect(sharesOf(3, edgesFrom([0, -0.3, 0.1]))).toEqual(closeTo([0.25, 0.75, 0]));
});
