import fc from 'fast-check';
import { axisOf, valuesAt } from './axes.ts';
import { worstMiss } from './landscape.ts';
import { search } from './search.ts';

const axis = (low, high, current, step?) => axisOf({ low, high, step }, current);
const logistic = (x) => 1 / (1 + Math.exp(-x));

/** Searches noiseless win rates for 50%, to half a point. */
async function evenOut(axes, ratesAt) {
  const { ranked, crossing } = await search(axes, async (point) => {
    const rates = ratesAt(valuesAt(axes, point)).map((rate) => Math.min(Math.max(rate, 1e-4), 1 - 1e-4));
    const pulls = rates.map((rate) => 50 * Math.log(rate / (1 - rate)));
    return { point, misses: rates.map((rate) => (rate - 0.5) / 0.005), pulls };
  });
  return {
    values: valuesAt(axes, ranked[0].point),
    miss: worstMiss(ranked[0]),
    crossing,
    tried: ranked.length,
  };
}

test('whole ranges step by one, and others by a round fraction', () => {
  expect(axis(60, 160, 100)).toEqual({ low: 60, step: 1, last: 100, origin: 40 });
  expect(axis(0, 1, undefined)).toEqual({ low: 0, step: 0.01, last: 100, origin: 50 });
  expect(valuesAt([axis(0.1, 0.5, 0.2)], [200])).toEqual([0.3]);
});

test('values that already meet the aim stay', async () => {
  expect(await evenOut([axis(0, 100, 37)], () => [0.5005])).toMatchObject({ values: [37], tried: 1 });
});

test('of two solutions, the nearer is taken', async () => {
  const twoRoots = ([x]) => [0.5 + ((x - 20) * (x - 70)) / 5000];
  expect((await evenOut([axis(0, 100, 55)], twoRoots)).values).toEqual([70]);
  expect((await evenOut([axis(0, 100, 35)], twoRoots)).values).toEqual([20]);
});

test('on a plateau that meets the aim, its near edge is taken', async () => {
  const plateau = ([x]) => [x < 43 ? 0.3 : x < 80 ? 0.5 : 0.7];
  expect((await evenOut([axis(0, 100, 10)], plateau)).values).toEqual([43]);
});

test('also when the plateau only just meets it', async () => {
  const plateau = ([x]) => [x < 43 ? 0.3 : x < 80 ? 0.497 : 0.7];
  expect((await evenOut([axis(0, 100, 10)], plateau)).values).toEqual([43]);
});

test('a jump over the aim gives its two neighbours', async () => {
  const { crossing } = await evenOut([axis(0, 1000, 10)], ([x]) => [x <= 617 ? 0.55 : 0.4]);
  expect([crossing.short.point, crossing.past.point]).toEqual([[617], [618]]);
});

test('two coarse values meet an aim that neither can alone', async () => {
  const found = await evenOut([axis(1, 20, 10), axis(1, 20, 10)], ([a, b]) => [
    0.52 + 0.05 * (a - 10) - 0.07 * (b - 10),
  ]);
  expect(found.values).toEqual([11, 11]);
});

test('a value that does nothing is left alone', async () => {
  const found = await evenOut([axis(0, 200, 50), axis(0, 200, 50)], ([a]) => [logistic((a - 120) / 60)]);
  expect(found.values).toEqual([120, 50]);
});

test('a hopeless start, where every slope is flat, is escaped', async () => {
  const cliff = ([a, b]) => [logistic((a + b - 1500) / 60), logistic((a + 2 * b - 2300) / 90)];
  expect((await evenOut([axis(0, 1000, 100), axis(0, 1000, 100)], cliff)).miss).toBeLessThan(1);
});

test('any league of unequal strengths is evened out, near where it was', async () => {
  const strengths = fc.array(fc.integer({ min: 700, max: 1300 }), { minLength: 3, maxLength: 7 });
  await fc.assert(
    fc.asyncProperty(strengths, async (start) => {
      const league = (values) =>
        values.map(
          (own) =>
            (values.reduce((sum, other) => sum + logistic((own - other) / 200), 0) - 0.5) /
            (values.length - 1),
        );
      const found = await evenOut(
        start.map((value) => axis(500, 1500, value)),
        league,
      );
      expect(found.miss).toBeLessThan(1);
      const mean = start.reduce((sum, value) => sum + value) / start.length;
      for (const value of found.values) expect(Math.abs(value - mean)).toBeLessThan(40);
    }),
    { seed: 1, numRuns: 15 },
  );
});
