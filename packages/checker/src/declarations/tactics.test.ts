import { checkProgram } from '../check-program.ts';
import { memoryFiles } from '../files/files.ts';
import { describeTactics } from './tactics.ts';

const GAME = 'class P { life hp = 1; action wait {} }; unit A: P; unit B: P; policy calm for P {}\n';
const check = (text) => checkProgram('a.fray', memoryFiles({ 'a.fray': GAME + text }));
const using = (tactics) => `scenario S { battle A using ${tactics} vs B }`;

test.each([
  [using('search'), '`search` needs a number of playouts'],
  [using('search(5, calm)'), 'comes after `from:`'],
  [using('search(0)'), 'the number of playouts must be a whole number from 1 to 1,000,000'],
  [using('search(5, from: clam)'), 'there is no policy `clam`'],
  [using('search(5, from: 3)'), 'expected the name of a policy here'],
  [using('search(5, from: sloppy(search(2), 1%))'), '`search` cannot be built on `search`'],
  [using('sloppy(calm)'), '`sloppy` needs a policy and a share'],
  [using('sloppy(calm, 20)'), 'the share of random decisions must be from 0% to 100%'],
  [using('sloppy(lookahead(2), 20%)'), '`sloppy` cannot be built on `lookahead`'],
  [using('optimal(2)'), '`optimal` takes no argument'],
  ['test T { battle A using learned vs B; play }', 'only a side of a scenario can use `learned`'],
  ['mission M { battle B using optimal }', 'only a side of a scenario can use `optimal`'],
  ['scenario S { battle A vs B; goal P = 1 }', '`P` is not a side of this scenario'],
  ['scenario S { battle A vs B; goal A = 1; goal A = 2 }', '`A` has two goals'],
  ['scenario S { battle A vs B; goal A = B }', 'a goal is a number, or true or false'],
  ['scenario S { battle A vs B; goal A = d6 }', 'a goal'],
])('%s is refused', (text, message) => {
  expect(check(text).diagnostics.map((each) => each.message)).toEqual([expect.stringContaining(message)]);
});

test("a game's own policy keeps its name beside the player of that name", () => {
  const { program } = check(
    'policy search for P {}\nscenario S { sweep t in [search, search(9, from: search)]; battle A using t vs B }',
  );
  expect(program.scenarios[0].sweeps[0].values.map((each) => [each.kind, describeTactics(each)])).toEqual([
    ['policy', 'search'],
    ['search', 'search(9, from: search)'],
  ]);
});
