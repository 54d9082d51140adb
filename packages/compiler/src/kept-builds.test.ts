import { deserialize, serialize } from 'node:v8';
import { checkProgram, memoryFiles } from '@fray/checker';
import { compileScenario } from './compile.ts';

const FILES = {
  'game.fray': `use "rules.fray"
units Cast from "cast.csv" as Fighter
scenario One { battle Ana vs Bo }
scenario Two { battle Bo vs Ana }`,
  'rules.fray': `param sides = 6
class Fighter { life hp; action strike(foe in enemies) { damage(foe, roll(1..sides)) } }`,
  'cast.csv': 'name,hp\nAna,20\nBo,30\n',
};

function countingCache() {
  const entries = new Map();
  const cache = {
    hits: 0,
    entry(contents) {
      const key = JSON.stringify(contents);
      return {
        read: () => (entries.has(key) ? (cache.hits++, deserialize(entries.get(key))) : undefined),
        write: (code) => entries.set(key, serialize(code)),
      };
    },
  };
  return cache;
}

function built(
  cache,
  { edit = ['game.fray', '', ''], checked, options, choose = (each) => [each, each.scenarios[0]] } = {},
) {
  const [file, from, to] = edit;
  const files = memoryFiles({ ...FILES, [file]: FILES[file].replace(from, to) });
  return compileScenario(...choose(checkProgram('game.fray', files, checked).program), { ...options, cache });
}

function dataOf({ widen, optimiser, ...data }) {
  return data;
}

test('files that have not changed get the build that was kept, which can still be optimised', () => {
  const cache = countingCache();
  const [first, again] = [built(cache), built(cache)];
  expect(cache.hits).toBe(1);
  expect(dataOf(again)).toEqual(dataOf(first));
  const [optimised, afresh] = [again, built(countingCache())].map(({ optimiser }) => optimiser.build());
  expect(dataOf(optimised)).toEqual(dataOf(afresh));
  expect(optimised.widen()).toEqual(afresh.widen());
});

test.each([
  ['a number in a file that is used', { edit: ['rules.fray', '= 6', '= 8'] }],
  ['a cell', { edit: ['cast.csv', '30', '31'] }],
  ['a line that moves the others', { edit: ['rules.fray', 'param', '\nparam'] }],
  ['an override', { checked: { overrides: ['sides=8'] } }],
  ['a condition', { checked: { condition: { scenario: 'One', text: 'rounds > 3' } } }],
  ['the tables', { options: { tallies: true } }],
  ['the scenario', { choose: (program) => [program, program.scenarios[1]] }],
  ['a copy of the scenario', { choose: (program) => [program, { ...program.scenarios[0], maxRounds: 2 }] }],
  [
    'a copy of the program',
    { choose: (program) => [{ ...program, rules: { ...program.rules, round: [] } }, program.scenarios[0]] },
  ],
])('a change by %s is compiled afresh, and spoils nothing that is kept', (_, change) => {
  const cache = countingCache();
  const before = dataOf(built(cache));
  const after = dataOf(built(cache, change));
  expect(after).toEqual(dataOf(built(countingCache(), change)));
  expect(after).not.toEqual(before);
  expect(dataOf(built(cache))).toEqual(before);
});
