import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diff, load, run, test as check, writeReport } from '@fray/node/library';
import { folderWith } from '@fray/node/testing';
import { overviewOf } from './testing/overview.ts';

const rowsOf = async (text, table, options = {}) =>
  (await run(load({ text }), { tables: [table], workers: 1, ...options }))[table];

/** With runs of spaces made single. */
const shown = async (text) => (await overviewOf(load({ text }))).replace(/ +/g, ' ');

/** The words of the page. `age` may change the folder first. */
async function reportOf(text, age = (manifest) => manifest) {
  const out = join(folderWith(), 'out');
  await run(load({ text }), { out, workers: 1 });
  const manifest = join(out, 'run.json');
  writeFileSync(manifest, JSON.stringify(age(JSON.parse(readFileSync(manifest, 'utf8')))));
  return readFileSync(await writeReport(out), 'utf8')
    .replace(/<style>[^]*?<\/style>|<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');
}

const killer = 'class F { life hp = 1; action hit(foe in enemies) { damage(foe, 1) } }\n';

describe('a rate', () => {
  const truths = (odds) => `param odds = ${odds}
class F { life hp = 1; var lucky = chance(odds); action hit(foe in enemies) { record seen = lucky; damage(foe, 1) } }
unit A: F
scenario S { battle A vs F; runs 7; measure lucky = A.lucky; measure one = 1; expect mean(lucky) > 0.5 }`;

  test('that is measured or recorded as true or false has the interval of a win rate', async () => {
    const [wins] = await rowsOf(truths(1), 'summary');
    const rows = await rowsOf(truths(1), 'measures');
    expect(wins.win_rate_low).toBeCloseTo(0.025 ** (1 / 7), 10);
    expect(rows.map((row) => [row.measure, row.mean_low, row.mean_high])).toEqual([
      ['rounds', 1, 1],
      ['lucky', wins.win_rate_low, 1],
      ['one', 1, 1],
      ['seen', wins.win_rate_low, 1],
    ]);
    expect(await shown(truths(1))).toContain('lucky 1 0.590 to 1 ');
  });

  test('that is true or false stays within 0 and 1 in a verdict', async () => {
    const { checks } = await check(load({ text: truths(1) }), { workers: 1 });
    expect(checks[0].readings[0].estimate).toMatchObject({ value: 1, high: 1 });
  });

  test('that is true or false may have changed though no battle showed it', async () => {
    const { changes } = await diff(load({ text: truths(1) }), load({ text: truths(0.9999) }), { workers: 1 });
    const { change, low, high } = changes.find(({ outcome }) => outcome === 'mean(lucky)');
    expect([change, low < -0.0001, high > 0]).toEqual([0, true, true]);
  });
});

describe('what stops a team', () => {
  const stalemate = `class A { life hp = 10; action wait {} }
unit Me: A
unit Foe: A
rules { on start { if chance(2%) { for u in units.take(1) { damage(u, 99, source: units[2]) } } } }
mission M { battle Foe }
scenario S { send Me on M; max_rounds 5; runs 1000 }`;

  test('may be time', async () => {
    expect((await rowsOf(stalemate, 'stages'))[0].causes).toBe('(timeout): 982; Foe: 18');
    expect(await shown(stalemate)).toMatch(/\(timeout\) 98%, Foe 2%[^]*98.2% of runs timed out/);
    expect(await reportOf(stalemate)).toContain('(timeout) (98%), Foe (2%)');
  });

  test('may be time in a folder that does not list it', async () => {
    const page = await reportOf(stalemate, (manifest) => {
      manifest.scenarios[0].details[0].stages[0].causes.shift();
      return manifest;
    });
    expect(page).toContain('(timeout) (98%), Foe (2%)');
  });

  test('is not a foe that killed only one of them', async () => {
    const text = `class A { life hp = 1; action wait {} }
class Foe { life hp = 1; var done = false
  action hit(foe in enemies) { if done { win(team) } else { damage(foe, 1); done = true } } }
roster Pair { A, A }
mission M { battle Foe }
scenario S { send Pair on M; runs 10 }`;
    expect((await rowsOf(text, 'stages'))[0].causes).toBe('(rules): 10');
  });
});

test('a step that is retried is not said to end the attempts that lose it', async () => {
  const text = `${killer}unit Rat: F
unit Ogre: F { hp = 9 }
mission Lair { battle Ogre retry up to 2 }
mission M { battle Rat; do Lair }
scenario S { send F on M; runs 10 }`;
  const page = await reportOf(text);
  expect(page).toContain('lost most is “Ogre” in Lair, with 3 losses per attempt');
  expect(page).toContain('How often each step is lost');
  expect(page).not.toMatch(/attempts end|300/);
  expect(await shown(text)).toMatch(/Lost to\n.*\n Lair Ogre 3 0.0% 1 Ogre/);
});

test('steps of one name are counted in visits', async () => {
  const text = `${killer}unit Rat: F
mission M { if chance(30%) { battle Rat as "Pests"; battle Rat as "Pests" } }
scenario S { send F on M; runs 100 }`;
  expect(await shown(text)).toContain('Visits per run');
});

test('a named step is one step in all variants, whatever its number', async () => {
  const text = `${killer}unit Rat: F
unit Ogre: F { hp = 9 }
param rats = 1
mission M { for n in 1..rats { battle Rat as "Rat {n}" }; battle Ogre as "Boss" }
scenario S { sweep rats in [1, 2]; send F on M; runs 10 }`;
  expect(await reportOf(text)).toContain(
    '“Boss”, where 100.0% of attempts end on average over the 2 variants.',
  );
});

test('a side that plays alone has its finding', async () => {
  const text =
    'rules { victory manual }\nclass C { action go { lose(team) } }\nscenario S { battle C; runs 10 }';
  expect(await reportOf(text)).toContain('C plays alone, and wins 0.0%');
});

test('a map names its terrain, and opens without it', async () => {
  const text = `${killer}enum Ground { Grass, Fen, Scree }
rules { grid hex; terrain Ground = Grass }
unit Ogre: F { hp = 9 }
legend { "f" = Fen; "O" = Ogre }
level L { map """
  @ f #
   f . O
""" }
scenario S { crawl F through L; runs 10 }`;
  const older = (manifest) => {
    const [level] = manifest.scenarios[0].levels;
    expect(level).toMatchObject({ isHex: true, terrain: [{ name: 'Fen', glyph: 'f', tiles: [1, 3] }] });
    Object.assign(level, { isHex: undefined, terrain: undefined });
    return manifest;
  };
  expect(await reportOf(text)).toMatch(/Where they die: L.* O Ogre ■ f Fen/);
  expect(await reportOf(text, older)).toMatch(/Where they die: L(?!.*Fen)/);
});

describe('a step in a loop', () => {
  const repeated = (steps) =>
    `${killer}unit Rat: F\nmission M { ${steps} }\nscenario S { send F on M; runs 100 }`;

  test('is counted in visits', async () => {
    const text = repeated('battle F; repeat 3 { battle Rat }');
    expect(await shown(text)).toMatch(
      /Stage Visits per run Visits cleared Rounds\n F 1 100.0% 1\n Rat 3 100.0% 1/,
    );
    const unmarked = (manifest) => ({
      ...manifest,
      scenarios: [{ ...manifest.scenarios[0], repeatsStages: undefined }],
    });
    for (const page of [await reportOf(text), await reportOf(text, unmarked)]) {
      expect(page).toMatch(/Visits per attempt.* 2\. Rat 3 100.0%/);
      expect(page).not.toContain('300.0%');
    }
  });

  test('is counted in visits though they are fewer than the runs', async () => {
    const text = repeated('if chance(10%) { repeat 3 { battle Rat } }');
    expect(await shown(text)).toContain('Visits per run');
    expect(await reportOf(text)).toContain('Visits per attempt');
  });
});

test('a step that can be skipped is not charted as one that few get past', async () => {
  const mission = (steps) =>
    `${killer}unit Rat: F\nmission M { ${steps} }\nscenario S { send F on M; runs 100 }`;
  expect(await reportOf(mission('battle Rat; battle Rat'))).toContain('Who gets past each step');
  const page = await reportOf(mission('if chance(10%) { battle Rat }; battle Rat'));
  expect(page).toContain('Where attempts end');
  expect(page).not.toContain('Who gets past');
});

test.each([5, 200])(
  'over %i battles, a true-or-false measure changes just as the win that it stands for',
  async (runs) => {
    const text = (
      odds,
    ) => `class F { life hp = 1; var lucky = chance(${odds}); action hit(f in enemies) { if lucky { damage(f, 1) } } }
unit A: F
scenario S { battle A vs F; max_rounds 1; measure lucky = A.lucky }`;
    const { changes } = await diff(load({ text: text(0.9) }), load({ text: text(0.1) }), {
      runs,
      workers: 1,
    });
    const [win, mean] = ['win_rate(A)', 'mean(lucky)'].map((name) =>
      changes.find(({ outcome }) => outcome === name),
    );
    expect(mean.low).toBeCloseTo(win.low, 9);
    expect(mean.high).toBeCloseTo(win.high, 9);
  },
);

test('a mean just under 1 does not show as 1, and units that die without damage are listed', async () => {
  const overview =
    await shown(`class F { life hp = 1; var lucky = chance(99.98%); action wither(f in enemies) { f.hp.max -= 1 } }
unit A: F
scenario S { battle A vs F; runs 50_000; measure lucky = A.lucky }`);
  expect(overview).toMatch(/lucky >0\.999 /);
  expect(overview).toMatch(/Survives[^]* F 0\.0%/);
});

test('a single round is no "1 rounds"', async () => {
  expect(await reportOf(`${killer}unit A: F\nscenario S { battle A vs F; runs 10 }`)).toMatch(
    /lasts 1 round on/,
  );
});

describe('a unit that sits battles out', () => {
  const units = `class A { life hp = 10; stat p = 10; action hit(foe in enemies) { damage(foe, p) } }
unit X: A
unit Y: A
unit Z: A
unit Dummy: A { p = 0 }
group G { X, Y, Z }
`;
  const drawn = `${units}scenario S { battle random G vs Dummy; runs 900 }`;

  test('is measured by its appearances', async () => {
    expect(await shown(drawn)).toMatch(/Unit, per appearance Appearances[^]* X 309 100.0% 10 0 1\n/);
    const page = await reportOf(drawn);
    expect(page).toMatch(/Damage by unit Per appearance of the unit\..* X 309 100.0% 10 0 1 /);
    expect(page).toMatch(/Damage by action Per appearance of the unit\..* X hit 1 10 /);
  });

  test('keeps its means per battle in the table', async () => {
    const row = (await rowsOf(drawn, 'units')).find(({ unit }) => unit === 'X');
    expect(row.mean_damage_dealt).toBeCloseTo((10 * 309) / 900, 10);
  });
});

describe('a sweep of missions', () => {
  const measures = Array.from({ length: 14 }, (_, at) => `measure m${at} = ${at}`).join('; ');
  const study = (lines) => `${killer}param odds = 1
task Leap(risk: number) for F { require risk < 1 else "too far" }
mission Easy { do Leap(0); battle F }
mission Hard { do Leap(0); do Leap(odds); battle F }
scenario S { sweep quest in [Easy, Hard]; send F on quest; runs 10; ${lines} }`;

  test('says which variants a figure is of', async () => {
    expect(await reportOf(study(''))).toContain(
      '“Leap” (step 2) in Hard, where 100.0% of attempts end in the one variant that has it.',
    );
    const page = await reportOf(study('sweep odds in [0, 1]'));
    expect(page).toContain(
      '“Leap” (step 2) in Hard, where 50.0% of attempts end on average over the 2 variants that have it.',
    );
    expect(page).toMatch(/Survival through the steps: Easy.*Survival through the steps: Hard/);
  });

  test('says which measures it leaves out', async () => {
    const page = await reportOf(study(measures));
    expect(page).toContain('Mean m11');
    expect(page).toContain(
      'Not charted, with a mean of 0 throughout: m0. Not charted, for lack of room: m12, m13.',
    );
    expect(await shown(study(measures))).toContain('… and 11 more measures');
  });

  test('does not call an attempt a battle', async () => {
    const page = await reportOf(study(''));
    expect(page).toContain('1 scenario · 20 attempts');
    expect(page).toContain('Damage by unit Per attempt.');
    expect(page).not.toMatch(/per battle|battle length|\d battles/i);
  });

  test('says when it is too long to list its stages', async () => {
    expect(await shown(study('sweep odds in 1..21'))).toContain('see the stages with --table stages');
  });
});
