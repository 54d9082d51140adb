import { createThreadPool } from '@fray/node';
import { runnerOn } from '../runner.ts';
import { buildOf, duel, transcript } from '../testing/builds.ts';
import { ownThreadExecutor, pooledExecutor } from './local.ts';
import { Tiers } from './tiers.ts';

const GAME = `${duel} scenario S { battle Ana vs Bo; sweep Bo.attack in [1, 3] }`;

function memoryCache() {
  const codes = new Map();
  const entry = (contents) => {
    const key = contents.join();
    return { read: () => codes.get(key), write: (code) => codes.set(key, code) };
  };
  return { codes, entry };
}

const tiersOf = (text, cache) => new Tiers({ arm: { build: buildOf(text, { cache }) } });
const isOptimised = (tiers) => tiers.setup().arm.build.optimiser === undefined;

test.each([
  ['nothing has been played yet', 0, 60_000, false],
  ['little work is left', 50, 20, false],
  ['much work is left', 50, 60_000, true],
  ['many short requests have added up', 60_000, 20, true],
  ['the work has no end in sight', 0, Infinity, true],
])('when %s, having played %d ms with %d to go, optimising is %s', (_, ms, workMs, expected) => {
  const tiers = tiersOf(GAME, memoryCache());
  tiers.note({ outcomes: [], ms });
  tiers.expect(workMs);
  expect(isOptimised(tiers)).toBe(expected);
});

test('code in the cache is used from the first battle, unless the rules have changed', () => {
  const cache = memoryCache();
  buildOf(GAME, { cache }).optimiser.build();
  expect(isOptimised(tiersOf(GAME, cache))).toBe(true);
  expect(isOptimised(tiersOf(`${GAME}\n# A comment.\nscenario Other { battle Bo vs Bo }`, cache))).toBe(true);
  for (const [before, after] of [
    ['health = 21', 'health = 22'],
    ['/ 7', '/ 8'],
    ['[1, 3]', '[1, 3.5]'],
  ])
    expect(isOptimised(tiersOf(GAME.replace(before, after), cache))).toBe(false);
});

test('threads play code that is not optimised yet', async () => {
  const request = { build: buildOf(GAME, { cache: memoryCache() }), seed: 3, battles: 50 };
  const threads = runnerOn(pooledExecutor(createThreadPool(1), { alwaysThreads: true }));
  const played = await transcript(threads, request).finally(() => threads.close());
  expect(played).toEqual(await transcript(runnerOn(ownThreadExecutor()), request));
});

test('a run that changes code halfway gives what optimised code gives', async () => {
  const run = (build) =>
    transcript(runnerOn(ownThreadExecutor()), { build, seed: 3, battles: 3000, details: true });
  const cache = memoryCache();
  const hasty = buildOf(GAME, { tallies: true, cache });
  let asked = 0;
  const optimiser = { ...hasty.optimiser, costMs: () => (asked++ === 0 ? 1 : 0) };
  const whole = await run(buildOf(GAME, { tallies: true }));
  // However quick the battles are, some request comes after the warm-up.
  while (cache.codes.size === 0) expect(await run(Object.assign(hasty, { optimiser }))).toEqual(whole);
  expect(await run(buildOf(GAME, { tallies: true, cache }))).toEqual(whole);
});
