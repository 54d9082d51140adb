import { differenceBetweenBuilds } from '../testing/builds-alike.ts';
import { noughts, pig, played } from '../testing/players.ts';
import { programOf } from '../testing/programs.ts';

const solo = (members, rules = '', lines = '') => `
  class Player { ${members} }
  rules { victory manual; ${rules} }
  scenario S { battle Player using optimal; ${lines} }`;

test('sampling agrees with the known value of Pig to 20', () => {
  expect(Math.abs(played(pig('optimal', 'optimal'), 4096).wins - 0.61555855)).toBeLessThan(0.025);
});

test('it draws noughts and crosses against itself', () => {
  expect(played(noughts('optimal', 'optimal'), 5).draws).toBe(1);
});

test('every kind of build finds the same positions', () => {
  expect(differenceBetweenBuilds(programOf(pig('optimal', 'sloppy(hold_at(5), 30%)', 10)))).toBeUndefined();
});

test('it does not wait for ever for a win that it could have', () => {
  const members =
    'var at = 0; action wait {}; action back when at > 0 { at -= 1 }; action step { at += 1; if at == 3 { win(team) } }';
  expect(played(solo(members), 3).wins).toBe(1);
});

test('it takes a risk only when the rounds are running out', () => {
  const members =
    'var at = 0; action step { at += 1; if at == 3 { win(team) } }; action leap { if chance(0.5) { win(team) } else { lose(team) } }';
  expect(played(solo(members, '', 'max_rounds 3'), 500).wins).toBe(1);
  expect(played(solo(members, '', 'max_rounds 2'), 2000).wins).toBeCloseTo(0.5, 1);
});

test('it picks for the whole of a mission', () => {
  const game = `
    team { var gold = 0 }
    class Hero { life hp = 1 }
    mission Fair { repeat 2 { team.gold += (team.pick(stall in [1, 5, 3], may_pass: true) ?? 0) * d2 } }
    scenario S { send Hero using optimal on Fair; goal Hero = Hero.team.gold; measure gold = Hero.team.gold }`;
  expect(new Set(played(game, 100).measures[0])).toEqual(new Set([10, 15, 20]));
});

test.each([
  ['secrets', solo('secret var card = d6; action a {}; action b {}'), 'cannot play a game with secrets'],
  [
    'choices made at once',
    `class P { life hp = 1; action a {}; action b {} }; unit A: P; unit B: P
     rules { round { for c in units.map(u => decide(u)) { if let d = c { perform d } } } }
     scenario S { battle A vs B using optimal }`,
    'where both sides choose at once',
  ],
  [
    'three sides',
    `class P { life hp = 1; action a {}; action b {} }; unit A: P; unit B: P; unit C: P
     scenario S { battle A using optimal vs B using optimal vs C using optimal }`,
    'more than two sides use it',
  ],
  [
    'too many positions',
    solo('var sum = 0; action a { sum += roll(1..1000000) }; action b {}'),
    'too many positions',
  ],
  ['a rival that searches', pig('optimal', 'search(5)'), 'cannot answer `search`'],
  [
    'a roll that only a let holds',
    solo(
      '',
      'round { let coin = d2; for t in teams { if t.pick(call in 1..2) == coin { win(t) } else { lose(t) } } }',
    ),
    'depends on something that a player cannot see',
  ],
])('it refuses %s', (_, game, message) => {
  expect(() => played(game, 1)).toThrow(message);
});

test("the priority of its choice is that of the choice's own target", () => {
  const game = solo(
    'var ranked = 0; action bid(coins in 1..3) priority 10 * coins { }',
    'round { for p in units.of(Player) { p.ranked = decide(p)?.priority ?? 0 }; draw() }',
    'goal Player = Player.ranked; measure ranked = Player.ranked',
  );
  expect(played(game, 1).measures).toEqual([[30]]);
});
