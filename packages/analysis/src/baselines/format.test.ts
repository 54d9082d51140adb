import { renderDiagnostic, writeName } from '@fray/parser';
import fc from 'fast-check';
import { readBaseline, writeBaseline } from './format.ts';

const sample = `fray baseline 1
# Written by \`fray test --update\`. Commit it.

scenario "Ana vs Bo"
  262144 battles, fingerprint 512:0123456789ab
  win_rate(Ana) = 53.170%
  win_rate(Bo) = 46.330%
  timeout_rate = 0.500%
  mean(rounds) = 8.66873 +- 0.0045 in 2..31
  mean(loot) = -1.5e-7 +- 0.01 in -4..2.5 of 1200
  mean(miracles) = too rare

scenario "Swept"
  variant "Bo.attack=3"
    4096 battles, fingerprint 256:ba9876543210
    win_rate(Ana) = 100.000% of 2048
    mean(rounds) = 5 +- 0 in 5..5

end
`;

const complaint = (text) =>
  renderDiagnostic(readBaseline('a.baseline', text).diagnostic, new Map([['a.baseline', text]]));

test('a baseline is written as it was read, with either line ending', () => {
  for (const text of [sample, sample.replaceAll('\n', '\r\n')]) {
    expect(writeBaseline(readBaseline('a.baseline', text).baseline)).toBe(sample);
  }
});

test('draws that are left out count as none', () => {
  const [variant] = readBaseline('a.baseline', sample).baseline.get('Ana vs Bo');
  expect(variant.outcomes.get('draw_rate')).toEqual({ kind: 'rate', value: 0, trials: 262144 });
});

test('any name survives', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.constantFrom('__proto__', 'a) = 5%', 'x\nend', '\u2028'),
  );
  fc.assert(
    fc.property(name, name, name, (scenario, title, team) => {
      const outcomes = new Map([
        [`win_rate(${writeName(team)})`, { kind: 'rate', value: 0.25, trials: 8 }],
        ['draw_rate', { kind: 'rate', value: 0, trials: 8 }],
        ['timeout_rate', { kind: 'rate', value: 0, trials: 8 }],
        ['mean(rounds)', undefined],
      ]);
      const variant = { title, battles: 8, fingerprint: { each: 2, digest: '0123456789ab' }, outcomes };
      const baseline = new Map([[scenario, [variant]]]);
      expect(readBaseline('a', writeBaseline(baseline))).toEqual({ baseline });
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a baseline cut off anywhere is refused', () => {
  for (let length = 0; length < sample.length - 1; length++) {
    expect(readBaseline('a', sample.slice(0, length))).toHaveProperty('diagnostic');
  }
});

test.each([
  ['newer', sample.replace('baseline 1', 'baseline 3')],
  ['another kind of file', '{ "wins": 3 }'],
  ['a merge conflict', sample.replace('  timeout', '<<<<<<< HEAD\n  timeout')],
  ['an impossible rate', sample.replace('53.170', '153.170')],
  ['a decimal comma', sample.replace('53.170', '53,170')],
  ['a scenario twice', sample.replace('"Swept"', '"Ana vs Bo"')],
  ['a lost line', sample.replace(/ +4096 battles.*\n/, '')],
])('the error for %s says where and why', (_, text) => {
  expect(complaint(text)).toMatchSnapshot();
});
