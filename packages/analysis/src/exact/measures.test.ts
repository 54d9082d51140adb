import { load, solve } from '@fray/node/library';
import fc from 'fast-check';

const game = (body, lines = '') => `class Post { life hp = 1 }
rules { var result = 0; round { ${body} } }
scenario S { battle Post vs Post; play 1 round; measure m = result; ${lines} }`;

async function distributionOf(body, effort) {
  const rows = await solve(load({ text: game(body) }), { table: 'distribution', effort });
  return new Map(rows.filter(({ measure }) => measure === 'm').map((row) => [row.value, row.probability]));
}

function expectClose(found, wanted) {
  for (const value of new Set([...found.keys(), ...wanted.keys()]))
    expect([value, found.get(value) ?? 0]).toEqual([value, expect.closeTo(wanted.get(value) ?? 0, 13)]);
}

/** Plays `play(die)` once for each way that its dice can fall, down to a probability of 1e-17. */
function bruteForce(play) {
  const found = new Map();
  const scripts = [[]];
  for (const script of scripts) {
    let [at, probability] = [0, 1];
    const value = play((sides) => {
      if (at === script.length) {
        for (let face = 2; face <= sides && probability > 1e-17; face++) scripts.push([...script, face]);
        script.push(1);
      }
      probability /= sides;
      return script[at++];
    });
    found.set(value, (found.get(value) ?? 0) + probability);
  }
  return found;
}

const sum = (faces) => faces.reduce((total, face) => total + face, 0);
const burst = (die, sides, face) => (face === sides ? [face, ...burst(die, sides, die(sides))] : [face]);
const steps = [
  ['', (faces) => faces],
  ['.highest(2)', (faces) => faces.toSorted((a, b) => b - a).slice(0, 2)],
  ['.lowest(1)', (faces) => faces.toSorted((a, b) => a - b).slice(0, 1)],
  ['.rerolling(d => d == 1)', (faces, die) => faces.map((face) => (face === 1 ? die(3) : face))],
];
const bursts = [
  ['', (faces) => faces],
  ['.exploding()', (faces, die) => faces.flatMap((face) => burst(die, 3, face))],
  ['.compounding()', (faces, die) => faces.map((face) => sum(burst(die, 3, face)))],
];
const uses = [
  ['result = POOL', sum],
  ['result = POOL.count(d => d >= 2)', (faces) => faces.filter((face) => face >= 2).length],
  [
    'result = POOL.count(d => d2 < d)',
    (faces, die) => faces.filter((face) => face > 2 || die(2) < face).length,
  ],
  ['result = if POOL.all(d => d > 1) then 1 else 0', (faces) => Number(faces.every((face) => face > 1))],
  [
    'for d in POOL.faces() { result = result * 2 mod 7 + d }',
    (faces) => faces.reduce((x, d) => ((x * 2) % 7) + d, 0),
  ],
  [
    'let all = POOL.faces(); result = all.sum() * d2 + all.count()',
    (faces, die) => sum(faces) * die(2) + faces.length,
  ],
];

test('pools of dice have the distributions that brute force finds', async () => {
  const parts = [fc.constantFrom(...bursts), fc.constantFrom(...steps), fc.constantFrom(...uses)];
  await fc.assert(
    fc.asyncProperty(...parts, async (first, second, use) => {
      const count = first[0] === '' ? 4 : 1;
      const pool = `${count}d3${first[0]}${second[0]}`;
      const rolled = (die) => Array.from({ length: count }, () => die(3));
      const wanted = bruteForce((die) => use[1](second[1](first[1](rolled(die), die), die), die));
      expectClose(await distributionOf(use[0].replace('POOL', pool)), wanted);
    }),
    { seed: 2, numRuns: Number(process.env.FRAY_RANDOM_GAMES ?? 12) },
  );
});

test('a comparison with one die counts the faces that pass', async () => {
  const tests = {
    '<': (a, b) => a < b,
    '>=': (a, b) => a >= b,
    '==': (a, b) => a === b,
    '!=': (a, b) => a !== b,
  };
  const limits = [-3, -2, 0.5, 1, 2.5, 3, 9];
  const measures = Object.keys(tests).flatMap((operator) => [
    `roll(-2..3) ${operator} x`,
    `x ${operator} d3`,
  ]);
  const text = `class Post { life hp = 1 }
param x = 0
rules { ${measures.map((each, at) => `var m${at} = false`).join('; ')}
  round { ${measures.map((each, at) => `m${at} = ${each}`).join('; ')} } }
scenario S { battle Post vs Post; play 1 round; sweep x in [${limits}]
  ${measures.map((each, at) => `measure "${each}" = m${at}`).join('; ')} }`;
  const rows = await solve(load({ text }), { table: 'measures' });
  const share = (faces, passes) => faces.filter(passes).length / faces.length;
  const wanted = limits.flatMap((x) =>
    Object.values(tests).flatMap((holds) => [
      share([-2, -1, 0, 1, 2, 3], (face) => holds(face, x)),
      share([1, 2, 3], (face) => holds(x, face)),
    ]),
  );
  expect(rows.filter(({ measure }) => measures.includes(measure)).map(({ mean }) => mean)).toEqual(
    wanted.map((mean) => expect.closeTo(mean, 13)),
  );
});

test.each([
  'repeat 40 { if d6 >= 3 and d6 >= 4 and d6 < 5 { result += 1 } }',
  'result = (1..40).count(i => d6 >= 3 and d6 >= 4 and d6 < 5)',
  'result = dice(dice(40d6.count(d => d >= 3), 6).count(d => d >= 4), 6).count(d => d < 5)',
  'for hit in 40d6.faces() { if hit >= 3 and d6 >= 4 and d6 < 5 { result += 1 } }',
])('forty attacks are binomial to the last: `%s`', async (body) => {
  const found = await distributionOf(body, 0.1);
  let wanted = (7 / 9) ** 40;
  for (let wounds = 0; wounds <= 40; wounds++) {
    expect(found.get(wounds) / wanted).toBeCloseTo(1, 11);
    wanted *= ((40 - wounds) / (wounds + 1)) * (2 / 7);
  }
});

test('lists that are no longer in use do not keep states apart', async () => {
  const ability = '[d6, d6, d6, d6].sort_by(d => d * 2).take(3).sum()';
  const found = await distributionOf(`result = ${ability}; result += ${ability}`, 0.05);
  expect(found.get(36)).toBeCloseTo(1 / 1296 ** 2, 18);
});

test('a measure is taken over the battles that give a sample', async () => {
  const lines = 'measure high = result / 10 + 0.2 when result > 2; measure never = 1 when result > 6';
  const [, , high, never] = await solve(load({ text: game('result = d6', lines) }), { table: 'measures' });
  expect(high).toMatchObject({
    mean: expect.closeTo(0.65, 13),
    sample_rate: expect.closeTo(2 / 3, 13),
    sd: expect.closeTo(Math.sqrt(0.0125), 13),
    p5: 0.5,
    p50: 0.6,
    p95: 0.8,
  });
  expect(never).toMatchObject({ mean: undefined, sample_rate: 0 });
});

test.each([[{ table: 'units' }], [{ effort: 0 }]])('%j is refused', async (options) => {
  await expect(solve(load({ text: game('') }), options)).rejects.toThrow(/`(table|effort)` must be/);
});
