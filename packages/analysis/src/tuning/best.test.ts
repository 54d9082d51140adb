import { load, tune } from '@fray/node/library';
import { tuningText } from '@fray/report';
import { coin } from '../testing/games.ts';
import { plain } from '../testing/words.ts';

// Each value of x rolls other dice, so that sharing them does not hide the luck.
const hill = (odds, lines) => `param x = 2
param y = 0.2
param tilt = 0
class Side { life health = 1 }
unit Heads: Side
rules { round { repeat x { let skipped = d6 }; if let side = teams[if chance(${odds}) then 1 else 2] { win(side) } } }
scenario S { battle Heads vs Side; precision 2%; ${lines} }`;

const tuned = async (text, options) => (await tune(load({ text }), { workers: 1, ...options }))[0];
const valuesOf = ({ values }) => values.map(({ value }) => value);

test('it finds a peak, and says what the present values give', async () => {
  const found = await tuned(hill('0.8 - abs(x - 13) / 20', 'tune x in 0..20; aim highest win_rate(Heads)'));
  expect([found.kind, valuesOf(found.proposals[0]), found.ties]).toEqual(['best', [13], []]);
  expect(tuningText(found, plain)).toMatch(
    /set x = 13 {2}# was 2[^]*fresh dice[^]*\b(79|80)\.\d+% .* 2[45]\.\d+% /,
  );
});

test('a plateau is given as values that cannot be told apart', async () => {
  const found = await tuned(hill('min(x, 6) / 10', 'tune x in 0..9; aim lowest win_rate(Side)'));
  expect([...found.proposals, ...found.ties].flatMap(valuesOf).sort()).toEqual([6, 7, 8, 9]);
});

test.each([1, 2, 3, 4, 5])(
  'luck is no reason to change a value that does nothing, on seed %d',
  async (seed) => {
    const found = await tuned(hill('50%', 'tune x in 0..12; aim highest win_rate(Heads)'), { seed });
    expect(valuesOf(found.proposals[0])).toEqual([2]);
    expect(found.ties.length).toBeGreaterThanOrEqual(10);
  },
);

test('the figure of a lucky winner is not flattered', async () => {
  let excess = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const text = hill('if x == 2 then 0 else 50%', 'tune x in 3..18; aim highest win_rate(Heads)');
    const [{ value, high }] = (await tuned(text, { seed, precision: 0.05 })).proposals[0].aims;
    excess += (value - 0.5) / ((high - value) / 1.96) / 8;
  }
  // The best of 16 is 1.8 standard errors high on average.
  expect(Math.abs(excess)).toBeLessThan(1);
});

test('several lines are tuned together, for any statistic', async () => {
  const lines =
    'measure cost = abs(x - 7) + 10 * abs(y - 0.63); tune x in 0..9; tune y in 0..1; aim lowest mean(cost)';
  const found = await tuned(hill('50%', lines), { precision: 0.1 });
  expect(found.ties.concat(found.proposals).map(valuesOf)).toContainEqual([7, 0.63]);
  expect(found.proposals[0].aims[0].value).toBeLessThan(0.001);
});

test('over a sweep, a setting is judged by its worst variant', async () => {
  const lines = 'sweep tilt in [0, 6]; tune x in 0..9; aim highest win_rate(Heads)';
  const found = await tuned(hill('0.9 - abs(x - 3 - tilt) / 12', lines));
  expect(valuesOf(found.proposals[0])).toEqual([6]);
  expect(tuningText(found, plain)).toContain('judged by the lowest of these');
});

test('settings that give no sample are passed over, unless all do', async () => {
  const lines = (least) => `measure m = x when x > ${least}; tune x in 0..5; aim lowest mean(m)`;
  expect(valuesOf((await tuned(hill('50%', lines(3)))).proposals[0])).toEqual([4]);
  await expect(tuned(hill('50%', lines(9)))).rejects.toThrow('no battle gives a sample for mean(m)');
});

test('it takes no value and no second aim', () => {
  const loading = (lines) => () => load({ text: coin('50%', lines) });
  expect(loading('aim highest win_rate(Heads) = 60%')).toThrow('seeks the best value, so it takes none');
  expect(loading('aim draw_rate = 1%; aim lowest mean(rounds)')).toThrow('`aim lowest` must be the only aim');
});

test('when interrupted, it gives the best so far', async () => {
  const stop = new AbortController();
  let soFar;
  const tuning = tuned(coin('10%', 'tune odds in 0..0.6; aim highest win_rate(Heads)'), {
    signal: stop.signal,
    onProgress: ({ done }) => done > 50_000 && stop.abort(new Error('Enough.')),
    onInterrupted: ([found]) => (soFar = found),
  });
  await expect(tuning).rejects.toThrow('Enough.');
  expect(valuesOf(soFar.proposals[0])[0]).toBeGreaterThan(0.3);
  expect(tuningText(soFar, plain)).toContain('not checked on fresh dice');
});
