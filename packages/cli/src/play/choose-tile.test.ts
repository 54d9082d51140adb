import { folderWith } from '@fray/node/testing';
import { fray } from '../testing/fray.ts';

const cwd = folderWith({
  'ford.fray': `table Ground { cost: number; row Plain { cost = 1 }; row Forest { cost = 2 } }
rules { terrain Ground = Plain }
legend { "F" = Forest; "r" = Rat; "w" = Rat on Forest }
class Scout {
  life health = 9
  action walk(to in reachable(self, 2, t => t.terrain.cost)) { move(self, to) }
  action shoot(foe in enemies) { damage(foe, 1) }
  action burn { if let t = team.pick(spot in tiles.where(t => t.terrain == Forest), may_pass: true) { t.terrain = Plain } }
  action leap(to in tiles.where(t => t.x == 0 and t.y == 2 or t.x == 1 and t.y == 0)) { move(self, to) }
}
class Beast { life health = 3 }
unit Rat: Beast
level Ford { map """
  1F...r
  .F...w
  ..#...
""" }
scenario S { battle Scout on Ford }`,
});

async function play(...answers) {
  const input = `${['Scout', ...answers].join('\n')}\n`;
  return (await fray(['play', 'ford.fray', '--scenario', 'S', '--seed', '1'], { cwd, input })).stdout;
}

test('a tile is chosen on the board, where the range is drawn', async () => {
  const stdout = await play('walk', '4,0', '0 2');
  expect(stdout).toContain(`walk: which tile?
     0  1  2  3  4  5
  0 [S  F ].  .  .  r1
  1 [. ]F  .  .  .  r2
  2 [. ].  #  .  .  .
  S Scout, r1 r2 Rat
  . Plain   F Forest
`);
  expect(stdout).toMatch(/\(4, 0\) is not in range[^]*Scout uses walk and moves to \(0, 2\)/);
});

test('the terrain under a unit is said beside it', async () => {
  expect(await play()).toContain('Rat 1: health 3/3\n  Rat 2: health 3/3, on Forest\n');
});

test.each([
  [['walk 1,0'], 'moves east to (1, 0)'],
  [['0,1'], 'moves south to (0, 1)'],
  [['walk', 'here'], 'Scout uses walk at (0, 0)'],
  [['1,0'], 'There is no `1,0` here'],
  [['shoot r2'], 'Scout uses shoot on Rat 2'],
  [['shoot', 'r2'], 'Scout uses shoot on Rat 2'],
  [['burn', 'r2'], 'The ground at (5, 1) becomes Plain'],
  [['burn', 'pass'], 'Scout picks no spot'],
])('%j is answered by: %s', async (answers, told) => {
  expect(await play(...answers)).toContain(told);
});
