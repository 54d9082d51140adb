import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@fray/node/testing';
import { diff, load, run, test as check, tune } from '@fray/node/library';
import { draft } from '../testing/games.ts';

const options = { workers: 1 };
const readingsOf = async (lines) => (await check(load({ text: draft(lines) }), options)).checks[0].readings;
const verdictsOf = (readings) =>
  Object.fromEntries(readings.map(({ outcome, verdict }) => [outcome, verdict]));

describe('an expectation', () => {
  test('without a key holds for every key', async () => {
    expect(verdictsOf(await readingsOf('expect take_rate(reward) in 40%..60%'))).toEqual(
      Object.fromEntries(
        ['Axe', 'Bow', 'Club', 'Dart', 'Dud'].map((card) => [`take_rate(reward[${card}])`, 'passed']),
      ),
    );
  });

  test('fails on the one key that breaks it', async () => {
    expect(verdictsOf(await readingsOf('set last_odds = 20%; expect clear_rate > 50%'))).toEqual({
      'clear_rate("Floor 1")': 'passed',
      'clear_rate("Floor 2")': 'passed',
      'clear_rate("Floor 3")': 'failed',
    });
  });

  test.each([
    ['mean(cards[2]) in 1.9..2.1', 'mean(cards[2])'],
    ['survival_rate(Ana) in 35%..50%', 'survival_rate(Ana)'],
    ['death_rate(Ana["Floor 1"]) in 22%..32%', 'death_rate(Ana["Floor 1"])'],
    ['damage_dealt(Rat["Floor 1"]) in 2.2..3.2', 'damage_dealt(Rat["Floor 1"], Cellar)'],
  ])('can be `%s`', async (line, outcome) => {
    expect(verdictsOf(await readingsOf(`expect ${line}`))).toEqual({ [outcome]: 'passed' });
  });

  test('about a key that never turns up stays open, and names the nearest', async () => {
    expect(await readingsOf('expect take_rate(reward[Clubs]) < 80%')).toMatchObject([
      { verdict: 'open', remark: 'no battle gave a sample; did you mean take_rate(reward[Club])?' },
    ]);
  });
});

test('an aim can be about one stage', async () => {
  const text = draft('tune last_odds in 0..1 step 0.01; aim clear_rate("Floor 3") = 48%');
  const [{ kind, proposals }] = await tune(load({ text }), { ...options, precision: 0.01 });
  expect(kind).toBe('met');
  // Her three cards add 0.03 each, but for the one time in five that the last is the dud.
  expect(Math.abs(proposals[0].values[0].value + 0.084 - 0.48)).toBeLessThan(0.015);
});

test('a baseline holds the figures that are tracked, and fails on one that moves while the wins do not', async () => {
  const file = join(folderWith(), 'run.fray');
  const checked = (lines, more) => {
    writeFileSync(file, draft(`tolerance 5%; tolerance 10% of mean\n${lines}`));
    return check(load(file), { ...options, ...more });
  };
  await checked('track take_rate(reward)', { update: true });
  const saved = readFileSync(file.replace('.fray', '.baseline'), 'utf8');
  expect(saved).toMatch(/^fray baseline 2\n[^]*mean\(cards\[3\]\) = 3 [^]*take_rate\(reward\[Dud\]\) = \d/);
  expect(await checked('track take_rate(reward)')).toMatchObject({ verdict: 'passed', notices: [] });
  expect((await checked('track take_rate(reward)', { seed: 9 })).verdict).toBe('passed');
  expect((await checked('track clear_rate')).notices.map(({ kind }) => kind)).toEqual(['new', 'missing']);

  const policy = 'policy keen for Team { try reward(Axe) }';
  writeFileSync(
    file,
    `${readFileSync(file, 'utf8').replace('track clear_rate', 'track take_rate(reward)').replace('send Ana', 'send Ana using keen')}${policy}`,
  );
  const failed = (await check(load(file), options)).checks[0].readings.filter(
    ({ verdict }) => verdict === 'failed',
  );
  expect(failed.map(({ outcome }) => outcome)).toContain('take_rate(reward[Axe])');
  expect(failed.every(({ outcome }) => outcome.startsWith('take_rate'))).toBe(true);
});

describe('a diff', () => {
  const [before, after] = [load({ text: draft() }), load({ text: draft('set last_odds = 50%') })];
  const changed = ({ figures }) =>
    figures.filter(({ distinguishable }) => distinguishable).map(({ outcome }) => outcome);

  test('names the stage and the unit that a change touched, and no other stage', async () => {
    const difference = await diff(before, after, { ...options, runs: 5000 });
    expect(changed(difference)).toEqual(
      expect.arrayContaining(['clear_rate("Floor 3")', 'death_rate(Ana["Floor 3"])']),
    );
    expect(changed(difference).join()).not.toMatch(/Floor [12]|take_rate|cards/);
    const { low, high } = difference.figures.find(({ outcome }) => outcome === 'clear_rate("Floor 3")');
    expect([low < -0.2, high > -0.2]).toEqual([true, true]);
  });

  test('does the same from result folders', async () => {
    const folders = ['old', 'new'].map((name) => join(folderWith(), name));
    await run(before, { ...options, runs: 5000, out: folders[0] });
    await run(after, { ...options, runs: 5000, seed: 2, out: folders[1] });
    const names = changed(await diff(...folders));
    expect(names).toEqual(expect.arrayContaining(['clear_rate("Floor 3")', 'death_rate(Ana["Floor 3"])']));
    expect(names.join()).not.toMatch(/Floor [12]|take_rate|cards/);
  });
});
