import { bans, load } from '@fray/node/library';
import { bansText } from '@fray/report';
import { coin, draft } from '../testing/games.ts';
import { plain } from '../testing/words.ts';

const banned = (text, options) => bans(load({ text }), { workers: 1, ...options });

test('a card that is too strong comes first, alone', async () => {
  const found = await banned(draft('set odds = 40%; set Club.power = 0.2'));
  expect(found.bans[0]).toMatchObject({ among: 'Cards', option: 'Club', tier: 1, distinguishable: true });
  expect(found.bans.slice(1).every(({ tier }) => tier > 1)).toBe(true);
  expect(bansText(found, plain)).toMatch(/Club is worth most: without it, Ana wins \d+\.\d points less\./);
});

test('a card that does nothing is not flattered by being offered late', async () => {
  const {
    bans: [dud],
  } = await banned(draft(), { only: 'Dud', runs: 100_000 });
  // It is taken in one run of five that reach the third floor, in place of 0.03.
  const truth = -0.73 * 0.76 * 0.2 * 0.03;
  expect([dud.worth_low < truth, truth < dud.worth_high]).toEqual([true, true]);
  expect(dud.worth).toBeLessThan(0);
});

test.each([1, 2, 3, 4, 5])('among equal cards none is singled out, with seed %d', async (seed) => {
  const found = await banned(draft('set Dud.power = 0.03'), { seed });
  expect(found.bans.map(({ tier, distinguishable }) => [tier, distinguishable])).toEqual(
    Array(5).fill([1, false]),
  );
});

const PARTY = `class Fighter {
  life health = 10
  slot hand
  stat power = 0
  stat spare = 1
  action hit(foe in enemies) { damage(foe, d4 + power) }
  action dawdle {}
}
item Sword for Fighter { takes hand; modify { power += 2 } }
unit Ana: Fighter { spare = 0; wears Sword }
unit Bo: Fighter
unit Orc: Fighter { health = 30; wears Sword }
roster Party { Ana, Bo }
scenario S { battle Party vs Orc }`;

test('items, actions and units are banned for one team only', async () => {
  const worths = async (team) =>
    Object.fromEntries(
      (await banned(PARTY, { team, runs: 2000 })).bans.map(({ option, worth }) => [option, Math.sign(worth)]),
    );
  expect(await worths('Party')).toEqual({ Sword: 1, hit: 1, dawdle: -1, Ana: 1, Bo: 1 });
  expect(await worths('Orc')).toEqual({ Sword: 1, hit: 1, dawdle: -1 });
});

test('what a team starts with is barred at each decision apart', async () => {
  const text = `table Cards { row Jab {}; row Hook {} }
  class Boxer {
    life health = 9
    var hand = [Jab]
    on start { hand += [team.pick(reward in Cards) ?? Jab] }
    action play(card in hand, foe in enemies) { damage(foe, if card == Hook then d6 else d4) }
  }
  unit Ana: Boxer
  unit Bo: Boxer
  scenario S { battle Ana vs Bo }`;
  const { bans: found } = await banned(text, { runs: 200 });
  expect(found.map(({ option, decision }) => `${option} ${decision}`).sort()).toEqual([
    'Hook ',
    'Jab play',
    'Jab reward',
  ]);
});

test('a ban under which the rules fail is told of, and the others go on', async () => {
  const text = PARTY.replace(
    'action dawdle {}',
    'action dawdle {}\n on start { let share = 1 / (power + spare) }',
  );
  const found = await banned(text, { runs: 100 });
  expect(found.notes).toEqual([expect.stringMatching(/cannot do without Sword: .*zero/)]);
  expect(found.bans).toHaveLength(4);
});

test('where there is nothing to ban, it says what can be', async () => {
  await expect(banned(coin('50%'))).rejects.toThrow(
    /there is nothing to ban[^]*one option of an action or a pick/,
  );
  await expect(banned(draft(), { only: 'Sword' })).rejects.toThrow('there is no `Sword` to ban');
});
