import { load, solve } from '@fray/node/library';

async function winRate(declarations, members, round) {
  const text = `${declarations}
    class Player { ${members} }
    rules { victory manual; round { for u in units.of(Player) { ${round} } } }
    scenario S { battle Player }`;
  const [row] = await solve(load({ text }));
  return row.win_rate;
}

const winIf = (condition) => `if ${condition} { win(u.team) } else { lose(u.team) }`;

test('a hand of 2 from 6 holds a given card one time in three', async () => {
  const members = 'var pile: [Card] = (1..6).map(n => Card(n)).shuffled(); var hand: [Card]';
  const round = `repeat 2 { if let card = u.pile.remove_at(1) { u.hand.add(card) } }
    ${winIf('u.hand.any(card => card.rank == 6)')}`;
  expect(await winRate('piece Card { stat rank: number }', members, round)).toBeCloseTo(1 / 3, 12);
});

test.each([
  [18, 21],
  [13, 172],
  [3, 1],
])('the best three of four dice make %i in %i ways', async (sum, ways) => {
  expect(await winRate('', '', winIf(`4d6.highest(3) == ${sum}`))).toBeCloseTo(ways / 6 ** 4, 12);
});

test("a gambler's ruin is solved, though its chips are pieces made anew and its states recur", async () => {
  const round = `if chance(40%) { u.chips.add(Chip(), at: 1) } else { u.chips.remove_at(1) }
    if u.chips.count() in [0, 20] { ${winIf('u.chips.any()')} }`;
  const rate = await winRate(
    'piece Chip { var marks: [number] = [1] }',
    'var chips: [Chip] = [18 x Chip()]',
    round,
  );
  expect(rate).toBeCloseTo((1.5 ** 18 - 1) / (1.5 ** 20 - 1), 9);
});
