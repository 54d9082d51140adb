import { load, replay, start, workbench } from '@fray/node/library';
import { sheetOf } from '../workbench/show.ts';

const fighters = `class F { life hp = 1; action hit(foe in enemies) { damage(foe, 1) } }
unit Rat: F
unit Ogre: F { hp = 9 }
`;

test('a mission goes on after one inside it, and each retry is announced', () => {
  const text = `${fighters}mission Nap { }
mission Lair { battle Ogre as "The den" retry up to 1 }
mission Saga { do Nap; battle Rat; do Lair }
scenario S { send F on Saga }`;
  expect(
    replay(load({ text })).log.match(/^(Mission|Battle|Attempt|The battle|\w+ (fails|succeeds)).*/gm),
  ).toEqual([
    'Mission: Saga',
    'Mission: Saga > Nap',
    'Nap succeeds.',
    'Battle: Rat',
    'The battle is won.',
    'Mission: Saga > Lair',
    'Battle: The den',
    'The battle is lost.',
    'Attempt 2: all is as it was before that step.',
    'Battle: The den',
    'The battle is lost.',
    'Lair fails.',
    'Saga fails, and the team returns as it set out.',
  ]);
});

test.each([
  ['win', 'Victory for C after 1 round.'],
  ['lose', 'Defeat for C after 1 round.'],
])('a side that plays alone can %s', (end, verdict) => {
  const text = `rules { victory manual }\nclass C { action go { ${end}(team) } }\nscenario S { battle C }`;
  expect(replay(load({ text })).log.split('\n').at(-1)).toBe(verdict);
});

describe('a game of cards', () => {
  const game = load({
    text: `enum Face { Jab, Hook }
piece Card { stat face: Face; var worn = false; show worn }
class Boxer {
  life hp = 9
  secret var pile: [Card] = [2 x Card(Jab), Card(Hook, worn: true), Card(Hook)]
  private var hand: [Card] = []
  var charm: Card? = Card(Hook)
  var spare = 0
  show hand, pile
  on turn_start { repeat 3 { if let card = pile.remove_at(1) { hand.add(card) } } }
  action wait { }
}
class Bag { life hp = 9; var intent = Hook; show intent; action sway { } }
scenario S { battle Boxer vs Bag; max_rounds 2 }`,
  });

  test('has the hand as a turn begins, and an intent when it is new', () => {
    const { log } = replay(game);
    expect(log).toContain(
      'Round 1\n  Boxer: hand [Jab x 2, Hook (worn)], pile (1 unseen)\n  Bag: intent Hook\n  Boxer uses',
    );
    expect(log).toContain(
      'Round 2\n  Boxer: hand [Jab x 2, Hook (worn), Hook], pile []\n  Boxer uses wait.\n  Bag uses',
    );
  });

  test('tells a program which vars are hidden', () => {
    const [{ fields }] = start(game).state().units;
    expect(fields.slice(1, 3)).toMatchObject([
      { name: 'pile', value: 'Hook', hidden: 'secret', length: 1 },
      { name: 'hand', hidden: 'private', length: 3 },
    ]);
  });

  test('has a sheet for a kind of piece', () => {
    expect(sheetOf(game, 'Card', 1).map(({ text }) => text)).toEqual([
      'Card (piece)',
      'face  (Face)',
      'worn  false',
    ]);
  });

  test('has its lists and pieces on a sheet', () => {
    expect(workbench(game).newTeam('T', ['Boxer']).members[0].sheet()).toBe(`Boxer (Boxer)
  hp     9/9
  pile   Jab x 2, Hook (worn), Hook  (4 in all, secret)
  hand   none  (private)
  charm  Hook`);
  });
});
