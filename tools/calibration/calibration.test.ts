import { experiments, goals, observe } from './experiments.ts';

// A quick share of the full measurement, which takes minutes.
test.each([
  ['precision', 100],
  ['pairedPrecision', 20],

  ['rateBaselines', 4],
  ['certainBaselines', 5],
])('%s meets its goals over %d seeds', async (name, seeds) => {
  const claims = await observe(experiments[name], seeds);
  expect(claims.size).toBeGreaterThan(0);
  for (const [claim, observations] of claims) {
    const share = observations.filter(({ happened }) => happened).length / seeds;
    expect([claim, goals[observations[0].goal](share)]).toEqual([claim, true]);
  }
});
