import { load, weights } from '@fray/node/library';

const weighed = (text, stat, runs = 10) => weights(load({ text }), { stat, runs, workers: 1 });
const names = async (text, stat) => (await weighed(text, stat)).map((row) => row.stat).sort();

const cards = `table Cards { power: number; cost: number
  row Jab { power = 10; cost = 1 }
  row "Dr. Hook" { power = 20; cost = 2 }
}
class Side { life health = 1; stat power = 0 }
unit Heads: Side { power = Cards.Jab.power }
rules { round { if let side = teams[if d100 <= units.sum(u => u.power) + 3 * Cards."Dr. Hook".power then 1 else 2] { win(side) } } }
scenario S { battle Heads vs Side }`;

test('each cell of a column gets its own worth', async () => {
  const rows = await weighed(cards, 'Cards.*.power', 20_000);
  expect(rows).toMatchObject([
    { stat: 'Cards."Dr. Hook".power', value: 20, team: 'Heads', change: expect.closeTo(0.03, 2) },
    { stat: 'Cards.Jab.power', value: 10, change: expect.closeTo(0.01, 2) },
  ]);
});

test.each([
  ['power', ['Heads.power', 'Side.power']],
  ['*.power', ['Heads.power', 'Side.power']],
  ['H*.h*h', ['Heads.health']],
  ['Cards.Jab', ['Cards.Jab.cost', 'Cards.Jab.power']],
  ['Jab.cost', ['Cards.Jab.cost']],
  ['Cards."Dr. Hook".c*', ['Cards."Dr. Hook".cost']],
  ['*.*.cost', ['Cards."Dr. Hook".cost', 'Cards.Jab.cost']],
])('%s names what it should', async (stat, expected) => {
  expect(await names(cards, stat)).toEqual(expected);
});

test('a misspelt column gets a suggestion', async () => {
  await expect(names(cards, 'Cards.*.powr')).rejects.toThrow('did you mean `Cards.*.power`');
});

const foes = (contest) => `class Body { life health; action hit(foe in enemies) { damage(foe, d4) } }
unit Hero: Body { health = 8 }
unit Rat: Body { health = 6 }
unit Absent: Body { health = 1 }
rules { round { for body in units { turn(body) } } }
level Cellar {
  map """
    @r
  """
  legend { "r" = Rat }
}
mission Hunt { battle Rat }
scenario S { ${contest} }`;

test("a mission's foes are weighed, by what they do to the party", async () => {
  const rows = await weighed(foes('send Hero on Hunt'), undefined, 4000);
  expect(rows.map(({ stat, team, change }) => [stat, team, Math.sign(change)]).sort()).toEqual([
    ['Hero.health', 'Hero', 1],
    ['Rat.health', 'Hero', -1],
  ]);
});

test('the foes on a level are weighed when they are named', async () => {
  expect(await names(foes('crawl Hero through Cellar'))).toEqual(['Hero.health']);
  expect(await names(foes('crawl Hero through Cellar'), '*')).toEqual(['Hero.health', 'Rat.health']);
});
