import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSimulator, EnvironmentError } from '@fray/engine';
import { createThreadPool } from '@fray/node';
import { meanOf } from '@fray/stats';
import { jest } from '@jest/globals';
import fc from 'fast-check';
import { ownThreadExecutor, pooledExecutor } from './executors/local.ts';
import { precisionRule } from './precision.ts';
import { runnerOn } from './runner.ts';
import { detailsOf } from './tally/details.ts';
import { measuresOf, mergeTallies } from './tally/tally.ts';
import { all, buildOf, duel, transcript } from './testing/builds.ts';
import { erraticExecutor, poolWithoutThreads } from './testing/stand-ins.ts';

const here = runnerOn(ownThreadExecutor());
const threads = (workers, pool = createThreadPool(workers)) =>
  runnerOn(pooledExecutor(pool, { alwaysThreads: true }));
const draws = fc.array(fc.nat(100), { minLength: 5, maxLength: 30 });
const seeded = { seed: 1, numRuns: 5 };

const build = buildOf(
  `${duel} scenario "S" { battle Ana vs Bo; sweep Bo.attack in [1, 3, 4]; measure left = Ana.health when Ana.alive }`,
  { tallies: true },
);
const job = { build, seed: 7, battles: 600, details: true };

// Divides by zero about once in 700 battles, and only from the second variant on.
const failing = buildOf(`
  param risk = 0
  class Gambler {
    life health = 1
    action bet(foe in enemies) { damage(foe, 1 + 1 / (roll(1..700) - risk) / 1000 + 1) }
  }
  unit A: Gambler
  unit B: Gambler
  scenario "S" { battle A vs B; sweep risk in 0..3 }`);

describe('however the work is spread', () => {
  test('threads fetch the wide code when a number outgrows 32 bits, and not before', async () => {
    const growing = buildOf(`
      param factor = 1
      class Miser {
        life health = 3
        var hoard = 7
        action save(foe in enemies) { hoard = hoard * factor + roll(1..6); damage(foe, 1) }
      }
      unit A: Miser
      unit B: Miser
      scenario "S" { battle A vs B; sweep factor in [2, 100000]; measure hoard = A.hoard }`);
    const wide = jest.spyOn(growing, 'widen');
    const runner = threads(2);
    try {
      const small = { build: growing, seed: 1, battles: 300, variants: [0] };
      await transcript(runner, small);
      expect(wide).not.toHaveBeenCalled();

      const both = { ...small, variants: [0, 1] };
      const there = await transcript(runner, both);
      expect(there.results[1].tally.measures[0].min).toBeGreaterThan(2 ** 32);
      expect(there.rows).toEqual((await transcript(here, both)).rows);
    } finally {
      await runner.close();
    }
  });

  test.each([2, 5])('%d threads give what one gives, with a precision too', async (workers) => {
    const runner = threads(workers);
    try {
      for (const battles of [600, precisionRule(0.025, 1e8)]) {
        const [there, own] = [
          await transcript(runner, { ...job, battles }),
          await transcript(here, { ...job, battles }),
        ];
        expect(there.rows.join('\n')).toBe(own.rows.join('\n'));
        // What a thread posts has the constructors of another realm.
        expect(structuredClone(there.results)).toEqual(structuredClone(own.results));
      }
    } finally {
      await runner.close();
    }
  });

  test('tasks that end early and out of order change nothing', async () => {
    const rule = {
      looks: [50, 100, 200],
      isSettled: ({ variant, tally }) => tally.battles > 50 * variant.index,
    };
    const expected = await transcript(here, { ...job, battles: rule });
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 9 }), draws, async (capacity, draws) => {
        const runner = runnerOn(erraticExecutor(capacity, draws));
        expect(await transcript(runner, { ...job, battles: rule })).toEqual(expected);
      }),
      seeded,
    );
  });

  test('named stages merge to the same table', async () => {
    const saga = buildOf(
      `class F { life hp = 4; action hit(foe in enemies) { damage(foe, d4) } }
      unit Hero: F { hp = 14 }; unit Rat: F; unit Bat: F { hp = 6 }
      level Den { map """\n1.2\n""" }
      level Hall { map """\n1...2\n""" }
      mission Side { battle random [Rat, Bat] retry up to 1 }
      mission Saga {
        if chance(5%) { battle Rat on Hall as "Floor 2" }
        repeat d3 {
          let floor = d20
          battle Rat on (if floor == 1 and chance(10%) then Hall else Den) as "Floor {floor}"
          if chance(30%) { do Side }
        }
      }
      scenario S { send Hero on Saga }`,
      { tallies: true },
    );
    const stagesBy = async (runner) => {
      const [{ tally }] = await all(runner.run({ ...job, build: saga }));
      return detailsOf(tally).stages;
    };
    const simulator = createSimulator(saga);
    simulator.run({ variant: 0, seed: job.seed, first: 1, count: job.battles });
    const expected = await stagesBy(here);
    expect(expected).toHaveLength(22);
    expect(new Set(expected)).toEqual(new Set(simulator.takeTallies().stages));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 9 }), draws, async (capacity, draws) => {
        expect(await stagesBy(runnerOn(erraticExecutor(capacity, draws)))).toEqual(expected);
      }),
      seeded,
    );
    const two = threads(2);
    try {
      expect(structuredClone(await stagesBy(two))).toEqual(structuredClone(expected));
    } finally {
      await two.close();
    }
  });

  test('the lowest failing battle is the one reported, after the variants before it', async () => {
    const outcome = async (runner, battles = 5000) => {
      const delivered = [];
      try {
        for await (const { variant } of runner.run({ build: failing, seed: 1, battles }))
          delivered.push(variant.index);
      } catch ({ failure }) {
        return { delivered, variant: failure.variant, battle: failure.battle };
      }
    };
    const expected = await outcome(here);
    expect(expected).toMatchObject({ delivered: [0], variant: 1 });
    expect((await outcome(here, expected.battle - 1))?.variant).not.toBe(1);
    await fc.assert(
      fc.asyncProperty(draws, async (draws) => {
        expect(await outcome(runnerOn(erraticExecutor(8, draws)))).toEqual(expected);
      }),
      seeded,
    );
  });

  test.each([2, 3, 200])('%d shares add up to the whole', async (count) => {
    const small = { ...job, battles: 150 };
    const sums = [];
    for (let index = 0; index < count; index++) {
      for await (const { variant, tally } of here.run(small, { share: { index, count } })) {
        sums[variant.index] = sums[variant.index] ? mergeTallies(sums[variant.index], tally) : tally;
      }
    }
    expect(sums).toEqual((await all(here.run(small))).map(({ tally }) => tally));
  });

  test('a job can be picked up from any partial tally', async () => {
    const small = { ...job, battles: { looks: [40, 80], isSettled: () => false } };
    const [expected, bookmarks] = [[], []];
    const onPartial = (tally) => bookmarks.push({ delivered: expected.length, tally });
    for await (const result of runnerOn(erraticExecutor(1, [1, 0, 19])).run(small, { onPartial }))
      expected.push(result);
    expect(bookmarks.length).toBeGreaterThan(5);
    for (const bookmark of bookmarks.filter((_, index) => index % 5 === 0)) {
      expect(await all(here.run(small, { bookmark }))).toEqual(expected.slice(bookmark.delivered));
    }
  });
});

test('the tallies are those of the rows', async () => {
  const { results, rows } = await transcript(here, { ...job, variants: [1] });
  const [{ variant, tally }] = results;
  const cells = rows.map((row) => row.split(',').map(Number));
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const measures = measuresOf(tally, build.catalogue);
  expect([results.length, variant.label]).toEqual([1, 'Bo.attack=3']);
  expect(cells.map((row) => row[1])).toEqual(cells.map((_, index) => index + 1));
  expect(tally.wins).toEqual([0, 1].map((seat) => cells.filter((row) => row[2] === seat).length));
  expect(meanOf(tally.rounds)).toBe(mean(cells.map((row) => row[3])));
  expect(meanOf(measures.get('left'))).toBeCloseTo(
    mean(cells.filter((row) => row[2] === 0).map((row) => row[4])),
    10,
  );
  const { units } = detailsOf(tally);
  expect(measures.get('blows').count).toBe(units[0].turns + units[1].turns);
  expect(units[0].damageDealt).toBeCloseTo(units[1].damageTaken, 8);
});

test('a run can be extended', async () => {
  const plain = { build: failing, seed: 1, variants: [0] };
  const [[first], [rest], [whole]] = await Promise.all(
    [{ battles: 30 }, { skip: 30, battles: 70 }, { battles: 100 }].map((part) =>
      all(here.run({ ...plain, ...part })),
    ),
  );
  expect(mergeTallies(first.tally, rest.tally)).toEqual(whole.tally);
});

test('a stopping rule is asked once at each look, and the cap is owned up to', async () => {
  const asked = [[], [], []];
  const isSettled = ({ variant, tally }) => asked[variant.index].push(tally.battles) && variant.index === 0;
  const results = await all(here.run({ ...job, battles: { looks: [10, 20, 40], isSettled } }));
  expect(asked).toEqual([[10], [10, 20, 40], [10, 20, 40]]);
  expect(results.map(({ tally, settled, looks }) => [tally.battles, settled, looks])).toEqual([
    [10, true, 3],
    [40, false, 3],
    [40, false, 3],
  ]);
});

test('a slow reader holds the run back', async () => {
  let ordered = 0;
  const pool = poolWithoutThreads(2, ({ pieces }) =>
    pieces.forEach(({ from, to }) => (ordered += to - from)),
  );
  const stop = new AbortController();
  const onRows = async ({ first }) => {
    if (first < 1000) return;
    await sleep(200);
    stop.abort(new Error('enough'));
  };
  const endless = { build: failing, variants: [0], seed: 1, battles: 1e12, onRows, signal: stop.signal };
  await expect(all(threads(2, pool).run(endless))).rejects.toThrow('enough');
  expect(ordered).toBeLessThan(1e6);
});

test('a small job starts no thread, and progress ends at the whole', async () => {
  let [posted, progress] = [0, undefined];
  const runner = runnerOn(pooledExecutor(poolWithoutThreads(4, () => void posted++)));
  await all(
    runner.run({ build: failing, variants: [0], seed: 1, battles: 2, onProgress: (now) => (progress = now) }),
  );
  expect([posted, progress]).toEqual([0, { battles: 2, fraction: 1 }]);
});

test('this thread plays beside its helpers, to the same results', async () => {
  let [posted, helped] = [0, 0];
  const count = ({ pieces }) => void pieces.forEach(({ from, to }) => (helped += to - from));
  const helpers = { ...poolWithoutThreads(1, count), isStarted: () => true };
  const runner = runnerOn(
    pooledExecutor(
      poolWithoutThreads(2, () => void posted++),
      { helpers },
    ),
  );
  const long = { ...job, variants: [0], battles: 200_000 };
  expect(await all(runner.run(long))).toEqual(await all(here.run(long)));
  expect(posted).toBe(0);
  expect(helped).toBeGreaterThan(0);
  expect(helped).toBeLessThan(long.battles);
});

test('battles that look ahead go to threads from the first, where an interruption can end them', async () => {
  let posted = 0;
  const helpers = poolWithoutThreads(1);
  const runner = runnerOn(
    pooledExecutor(
      poolWithoutThreads(2, () => void posted++),
      { helpers },
    ),
  );
  const thinking = buildOf(`${duel} scenario "S" { battle Ana using lookahead(2) vs Bo }`);
  await all(runner.run({ build: thinking, seed: 1, battles: 1 }));
  expect(posted).toBe(1);
});

test('battles that all time out are noticed long before the end', async () => {
  const stalemate = buildOf(
    `${duel} scenario "S" { battle Ana vs Bo; max_rounds 5; sweep bonus in [-3, -2] }`,
  );
  const stop = new AbortController();
  const onTimeouts = (variant, battles) => stop.abort([variant.label, battles < 2000]);
  const running = all(
    here.run({ build: stalemate, seed: 1, battles: 1e12, onTimeouts, signal: stop.signal }),
  );
  await expect(running).rejects.toEqual(['bonus=-3', true]);
});

test('an interruption ends threads in mid-battle, and the runner can go on', async () => {
  const slow = buildOf(
    `${duel} scenario "S" { battle Ana vs Bo; setup { repeat 900_000_000 { Ana.attack += roll(0..1) - 0.5 } } }`,
  );
  const runner = threads(1);
  const signal = AbortSignal.timeout(300);
  await expect(all(runner.run({ build: slow, seed: 1, battles: 1e6, signal }))).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect(await all(runner.run({ ...job, battles: 5 }))).toHaveLength(3);
  await runner.close();
});

test.each([
  ['exits', 'module.exports = () => process.exit(9);', 'worker exited with code: 9'],
  ['cannot start', 'throw new Error("out of order");', 'out of order'],
])('a worker that %s is an error of the environment', async (_how, code, reason) => {
  const folder = mkdtempSync(join(tmpdir(), 'fray-test-'));
  writeFileSync(join(folder, 'worker.cjs'), code);
  const runner = threads(1, createThreadPool(1, join(folder, 'worker.cjs')));
  const error = await all(runner.run(job)).catch((thrown) => thrown);
  await runner.close();
  rmSync(folder, { recursive: true });
  expect(error).toBeInstanceOf(EnvironmentError);
  expect(error.message).toBe(`a worker thread died (${reason})`);
});
