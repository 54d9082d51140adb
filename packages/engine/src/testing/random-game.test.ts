import { CONSTRUCTS, constructsOf } from './constructs.ts';
import { programOf } from './programs.ts';
import { randomGame } from './random-game.ts';

const games = Array.from({ length: 200 }, (_, seed) => randomGame(seed + 1));

test('random games are well typed, and use every statement, expression, built-in, event and contest', () => {
  const used = new Set(games.flatMap((game) => [...constructsOf(programOf(game))]));
  expect(CONSTRUCTS.filter((construct) => !used.has(construct))).toEqual([]);
});

// prettier-ignore
test.each([
  'lookahead(', ' wearing ', 'vs random ', 'using clever', 'super.', 'source: ', 'stacks separately', 'lasts 0 ',
  'stacks up to 0', 'cooldown 0 ', 'hp.max = 0', 'class Totem', ' layer ', 'setup {', 'reward {', 'grid 8',
  'grid hex', 'active var', 'secret var', 'private var', 'victory manual', 'may_pass', 'using wary(', 'stacks freely',
  '.exploding()', 'var board[', 'var danger[Tile]', '.terrain = ', ' as "Wave', 'random Bands', 'battle on Lair',
])('some random game has `%s`', (text) => {
  expect(games.some((game) => game.includes(text))).toBe(true);
});
