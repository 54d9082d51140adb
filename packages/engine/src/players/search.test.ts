import { differenceBetweenBuilds } from '../testing/builds-alike.ts';
import { noughts, pig, played } from '../testing/players.ts';
import { buildOf, programOf } from '../testing/programs.ts';
import { playedInBatch } from '../testing/same-battles.ts';

const mean = (samples) => samples.reduce((sum, each) => sum + each, 0) / samples.length;

test('it keeps life for a later battle', () => {
  const game = (tactics) => `
    class Hero { life hp = 40; action gentle(f in enemies) { damage(f, 2) }; action wild(f in enemies) { damage(f, 6); damage(self, 25) } }
    class Imp { life hp = 6 }
    class Trap { life hp = 1; on start { for hero in enemies { damage(hero, 20) } } }
    mission Road { battle Imp; battle Trap }
    scenario S { send Hero using ${tactics} on Road }`;
  expect([played(game('lookahead(20)'), 20).wins, played(game('search(20)'), 20).wins]).toEqual([0, 1]);
});

test('it picks between battles', () => {
  const game = `
    class Hero { life hp = 9; var edge = 1; action hit(f in enemies) { damage(f, edge) } }
    unit Giant: Hero { edge = 5 }
    mission Road { for hero in team.units.of(Hero) { hero.edge = team.pick(blade in [1, 2, 9]) ?? 0 }; battle Giant }
    scenario S { send Hero using search(12) on Road }`;
  expect(played(game, 20).wins).toBe(1);
});

test('it draws noughts and crosses against itself', () => {
  expect(played(noughts('search(2000)', 'search(2000)'), 10).draws).toBe(1);
});

test('with too few playouts for evidence, it plays the very battles of its policy', () => {
  const battles = (tactics) => playedInBatch(buildOf(pig(tactics, 'hold_at(9)')), 200).battles;
  expect(battles('search(14, from: hold_at(7))')).toEqual(battles('hold_at(7)'));
});

test('it overrules a policy that is plainly wrong', () => {
  const wins = (tactics) => played(pig(tactics, 'hold_at(20)'), 300).wins;
  expect(wins('search(400, from: hold_at(1))')).toBeGreaterThan(wins('hold_at(1)') + 0.1);
});

describe('passing', () => {
  const game = (tactics, leave = '') => `
    class Player { var sips = 0; action sip when sips < 3 { sips += 1 } }
    rules { victory manual; round { for p in units { while let c = decide(p${leave}) { perform c } }; draw() } }
    policy idle for Player {}
    scenario S { battle Player using ${tactics}; goal Player = -Player.sips; measure sips = Player.sips }`;
  test.each([
    ['search(40)', '', 3],
    ['search(40)', ', may_pass: true', 0],
    ['search(40, from: idle)', '', 0],
    ['optimal', '', 3],
    ['optimal', ', may_pass: true', 0],
    ['sloppy(idle, 100%)', ', may_pass: true', 3],
  ])('%s with decide(p%s) takes %i sips', (tactics, leave, sips) => {
    expect(played(game(tactics, leave), 3).measures).toEqual([[sips, sips, sips]]);
  });
});

test('it does not see what the other side has chosen in secret', () => {
  const game = `
    class Player { var coin = 0; action show(side in 1..2) { coin = side } }
    unit Hider: Player; unit Seeker: Player
    rules { victory manual; round {
      for choice in units.reversed().map(u => decide(u)) { if let c = choice { perform c } }
      for t in teams.take(1) { if units.of(Player).sum(u => u.coin) == 3 { lose(t) } else { win(t) } }
    } }
    scenario S { battle Seeker using search(40) vs Hider }`;
  expect(played(game, 2000).wins).toBeCloseTo(0.5, 1);
});

test('it does not foresee the dice of a stream or a what_if', () => {
  const game = (roll) => `
    class Player { action call(side in 1..2) { var coin = 0; ${roll}; if coin == side { win(team) } else { lose(team) } } }
    rules { victory manual }
    scenario S { battle Player using search(40) }`;
  for (const roll of ['coin = d2', 'with dice coins { coin = d2 }', 'coin = what_if { d2 }'])
    expect(played(game(roll), 2000).wins).toBeCloseTo(0.5, 1);
});

test('the playouts can be swept, and a number that is out of range is refused where it is written', () => {
  const game = noughts('search(n)', 'default').replace('scenario Noughts {', '$& sweep n in [1, 200, 0.5];');
  expect(played(game, 100, 1).wins).toBeGreaterThan(played(game, 100, 0).wins + 0.2);
  expect(() => played(game, 1, 2)).toThrow('the number of playouts must be a whole number, but is 0.5');
});

test('it and lookahead can meet, in every kind of build', () => {
  expect(differenceBetweenBuilds(programOf(pig('search(20)', 'lookahead(3)', 12)))).toBeUndefined();
  expect(
    differenceBetweenBuilds(programOf(noughts('lookahead(2)', 'sloppy(search(30), 20%)'))),
  ).toBeUndefined();
});

describe('sloppy', () => {
  const game = (tactics) => `
    class Player { var slips = 0; action right {}; action wrong { slips += 1 } }
    rules { victory manual }
    policy sure for Player { try right }
    scenario S { battle Player using ${tactics}; play 100 rounds; goal Player = -Player.slips; measure slips = Player.slips }`;
  // Half of the random decisions are right all the same.
  test.each([
    ['sloppy(sure, 0%)', 0],
    ['sloppy(sure, 20%)', 10],
    ['sloppy(sloppy(sure, 50%), 50%)', 37.5],
    ['sloppy(search(2, from: sure), 20%)', 10],
  ])('%s goes wrong %d times in 100', (tactics, slips) => {
    expect(mean(played(game(tactics), 600).measures[0])).toBeCloseTo(slips, 0);
  });
});
