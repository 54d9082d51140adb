import { draft } from '@fray/analysis/testing';
import { load, replay, run } from '@fray/node/library';

const TABLES = ['summary', 'stages', 'breakdowns', 'choices', 'attrition', 'distribution', 'battles'];
const tablesOf = (text, options) =>
  run(load({ text }), { runs: 300, workers: 1, tables: TABLES, ...options });
const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);

const HAND = `table Cards { harm: number = 0; mend: number = 0; row Jab { harm = 2 }; row Balm { mend = 1 }; row Stone {} }
piece Card { stat face: Cards }
class Player {
  life health = 100
  var hand = [Card(Jab), Card(Jab), Card(Balm), Card(Stone)]
  action play(card in hand, foe in enemies) when card.face != Stone {
    damage(self, 5); damage(foe, card.face.harm); heal(self, card.face.mend)
  }
}
unit Ana: Player
unit Bo: Player`;

test('the tables say what the replays and the battles say', async () => {
  const text = draft('measure has by card in Cards = card in Ana.deck\n measure size = Ana.deck.count()');
  const { summary, stages, breakdowns, choices, attrition, distribution, battles } = await tablesOf(text, {
    runs: 60,
  });
  const game = load({ text });
  const told = battles.map(({ battle, outcome }) => ({
    hasWon: outcome === 'win',
    events: replay(game, { battle }).events,
  }));
  const picks = (events, card) => events.filter(({ kind, choice }) => kind === 'pick' && choice === card);

  expect(choices.map(({ option }) => option)).toEqual(['Axe', 'Bow', 'Club', 'Dart', 'Dud']);
  for (const row of choices) {
    const takers = told.filter(({ events }) => picks(events, row.option).length > 0);
    expect(row.taken).toBe(told.flatMap(({ events }) => picks(events, row.option)).length);
    expect(row.battles_taken).toBe(takers.length);
    expect(row.win_rate_taken).toBe(takers.filter(({ hasWon }) => hasWon).length / takers.length);
    expect(breakdowns.find(({ measure, key }) => measure === 'has' && key === row.option).mean).toBe(
      takers.length / 60,
    );
  }
  expect(sum(choices, 'offered')).toBe(2 * sum(stages, 'reached'));

  const cards = breakdowns.filter(({ measure }) => measure === 'cards');
  expect(cards.map(({ key, mean, samples }) => [key, mean, samples])).toEqual(
    stages.map(({ reached }, at) => [at + 1, at + 1, reached]),
  );
  expect(cards[2].win_rate).toBe(summary[0].wins / stages[2].reached);

  const hero = attrition.filter(({ unit }) => unit === 'Ana');
  expect(hero.map(({ stage, entered, died }) => [stage, entered, died])).toEqual([
    ...stages.map(({ name, reached, lost }) => [name, reached, lost]),
    ['', sum(stages, 'reached'), summary[0].losses],
  ]);
  for (const row of hero) {
    expect(row.life_on_entry).toBe(10);
    expect(row.life_lost).toBeCloseTo(10 * row.death_rate, 12);
    expect(row.damage_dealt).toBeCloseTo(1 - row.death_rate, 12);
  }

  const sizes = battles.map(({ measures }) => measures.get('size'));
  for (const { value, probability, at_least } of distribution.filter(({ measure }) => measure === 'size')) {
    expect(probability).toBe(sizes.filter((size) => size === value).length / 60);
    expect(at_least).toBe(sizes.filter((size) => size >= value).length / 60);
  }
});

test('counting changes no battle, and the rows do not depend on how the work is spread', async () => {
  const text = draft('measure has by card in Cards, n in 1..2 = Ana.deck.count(c => c == card) >= n');
  const [one, two] = [
    await tablesOf(text, { runs: 40_000 }),
    await tablesOf(text, { runs: 40_000, workers: 2, tables: TABLES.slice(0, -1) }),
  ];
  for (const table of TABLES.slice(0, -1)) expect(two[table]).toEqual(one[table]);
  expect((await tablesOf(text, { runs: 40_000, tables: ['summary'] })).summary).toEqual(one.summary);
  expect(one.breakdowns.at(-1)).toMatchObject({ key: 'Dud; 2', key_1: 'Dud', key_2: 2, mean: 0 });
});

test('an option is offered once however many copies there are, and only when it is legal', async () => {
  const { choices } = await tablesOf(`${HAND}\nscenario S { battle Ana vs Bo; play 4 rounds }`, {
    runs: 3000,
  });
  const own = choices.filter(({ team }) => team === 'Ana');
  expect(own).toMatchObject([
    { option: 'Jab', offered: 12_000, damage_per_use: 2, healing_per_use: 0 },
    { option: 'Balm', offered: 12_000, damage_per_use: 0, healing_per_use: 1 },
  ]);
  expect(own[0].take_rate_low).toBeLessThan(2 / 3);
  expect(own[0].take_rate_high).toBeGreaterThan(2 / 3);
});

test('what is only imagined is not counted', async () => {
  const text = `${HAND}\nscenario S { battle Ana using lookahead(2) vs Bo; play 3 rounds }`;
  const { choices } = await tablesOf(text, { runs: 20 });
  for (const team of ['Ana', 'Bo'])
    expect(
      sum(
        choices.filter((row) => row.team === team),
        'taken',
      ),
    ).toBe(60);
});

test('a measure with too many keys is refused by name', async () => {
  await expect(tablesOf(draft('measure wide by n in 0..10_000 = n'))).rejects.toThrow(
    '`wide` has more than 10,000 keys',
  );
});

test('findings name the spike, and the options that are always or never taken', async () => {
  const policy =
    'policy choosy for Team { try best reward(card) by if card == Axe then 2 else if card == Dart then 0 else 1 }';
  const text = draft('set odds = 88%; set last_odds = 30%')
    .replace('send Ana', 'send Ana using choosy')
    .replace('c != Dud or floor == 3', 'c != Dud');
  const { findings } = await tablesOf(`${text}\n${policy}`, { runs: 4000 });
  expect(findings.map(({ text: said }) => said)).toEqual([
    expect.stringMatching(
      /^Difficulty spikes at “Floor 3”: it is lost 6\d\.\d% of the times it is reached, against \d\.\d% just before it\.$/,
    ),
    'When on offer at `reward`, Axe is always taken; Dart is never taken.',
  ]);
  expect((await tablesOf(draft(), { runs: 4000 })).findings).toEqual([]);
});

test('options are counted apart, however many there are', async () => {
  const { choices } = await tablesOf(`
    enum Thing { ${Array.from({ length: 2100 }, (_, at) => `T${at}`)} }
    class Picker {
      life hp = 3
      action go(foe in enemies) { team.pick(thing in [T1, T2049, T2049, T7, T1]); damage(foe, 1) }
    }
    unit Ana: Picker; unit Bo: Picker
    scenario S { battle Ana vs Bo }`);
  const ofAna = choices.filter(({ team }) => team === 'Ana');
  expect(ofAna.map(({ option, offered }) => [option, offered])).toEqual([
    ['T1', 900],
    ['T7', 900],
    ['T2049', 900],
  ]);
  expect(sum(ofAna, 'taken')).toBe(900);
});
