import { memoryFiles } from '@fray/checker';
import { workbookOf } from '@fray/checker/testing';
import { loadGame, programOf, selectScenario } from '@fray/game';
import { nodeHost } from '@fray/node';
import fc from 'fast-check';
import { diffGames } from '../diff/games.ts';
import { writtenNumbers } from './numbers.ts';
import { turnedGame } from './turned-game.ts';
import { WhatIf } from './what-if.ts';

const rules = (lines = '') => `param luck = 10%
param twice = 2 * luck
enum Element { fire, ice }
table Edge[Element][Element] = 1 { row fire { ice = 2 } }
table Blades from "blades.csv" { edge: number }
class Fighter {
  life health = 30
  stat power = 3
  stat drift = -1
  stat element: Element = fire
  action strike(foe in enemies) {
    damage(foe, (power + drift + d6 + Dirk.edge) * Edge[element][foe.element] * (if chance(twice) then 2 else 1))
  }
}
units Foes from "foes.csv" as Fighter
unit Ana: Fighter { health = 1_00 }  # stays
unit Heir: Ana { power = 5 }
roster Heroes { Ana, Heir }
roster Horde { Ox, Yak }
scenario Duel { battle Heroes vs Horde; runs 8; ${lines} }
`;
const files = {
  'a.fray': rules(),
  'foes.csv': 'name;health;power;element\r\nOx;"90";4,5;ice\r\nYak;90;4,5;ice\r\n',
  'blades.csv': 'name,edge\nDirk,1\n',
};

function gameOf(changed = {}, bytes = {}) {
  const host = nodeHost();
  const texts = memoryFiles({ ...files, ...changed }, host.files);
  return loadGame(
    { ...host, files: { ...texts, read: (path) => bytes[path] ?? texts.read(path) } },
    'a.fray',
  );
}
const numbersOf = (game) => writtenNumbers(programOf(game), selectScenario(game));
const turned = (turns, game = gameOf()) => turnedGame(game, 'Duel', new Map(Object.entries(turns)));

test('params, stats and cells are knobs, but what is worked out or swept is not', () => {
  expect([
    ...numbersOf(gameOf({ 'a.fray': rules('sweep Yak.power in 1..2; set Ox.health = 7') })).keys(),
  ]).toEqual([
    ...['Ox.health', 'Ana.health', 'Heir.power', 'Ox.power', 'Yak.health', 'luck'],
    ...['Fighter.health', 'Fighter.power', 'Fighter.drift', 'Blades.Dirk.edge', 'Edge[fire][ice]'],
  ]);
});

test('a number is written in its own place and style, and nothing else changes', () => {
  const { texts } = turned({
    'Ana.health': 7,
    luck: 0.125,
    'Fighter.drift': 2,
    'Ox.health': 12.5,
    'Blades.Dirk.edge': -0.5,
  });
  expect(Object.fromEntries(texts)).toEqual({
    'a.fray': rules().replace('1_00', '7').replace('10%', '12.5%').replace('= -1', '= 2'),
    'foes.csv': files['foes.csv'].replace('"90"', '"12,5"'),
    'blades.csv': 'name,edge\nDirk,-0.5\n',
  });
});

test("where the scenario sets a number, that line is the knob's place", () => {
  const game = gameOf({ 'a.fray': rules('set Ana.health = 8') });
  expect(turned({ 'Ana.health': 9 }, game).texts.get('a.fray')).toBe(rules('set Ana.health = 9'));
});

test('a cell of a workbook is turned without being written', () => {
  const book = workbookOf({
    Blades: [
      ['name', 'edge'],
      ['Dirk', 1],
    ],
  });
  const game = gameOf({ 'a.fray': rules().replace('blades.csv', 'blades.xlsx') }, { 'blades.xlsx': book });
  const { texts, game: after } = turned({ 'Blades.Dirk.edge': 4 }, game);
  expect(texts.size).toBe(0);
  expect(selectScenario(after).settings).toMatchObject([
    { name: 'Blades.Dirk.edge', value: { value: { value: 4 } } },
  ]);
});

test('a name that is no knob is refused', () => {
  expect(() => turned({ twice: 1 })).toThrow('`twice` is not a plain number');
});

test('early figures, from one build, are those of the files with the numbers written in', async () => {
  const saved = gameOf();
  const whatIf = new WhatIf(saved, 'Duel');
  const numbers = [...numbersOf(saved).values()];
  const turns = fc
    .subarray(numbers, { minLength: 1 })
    .map((some) => new Map(some.map(({ name, value }) => [name, value * 2])));
  await fc.assert(
    fc.asyncProperty(turns, async (own) => {
      const looks = [];
      await whatIf.look(own, (changes) => looks.push(changes));
      expect(looks).toEqual([
        (await diffGames(saved, turnedGame(saved, 'Duel', own).game, { workers: 1 })).changes,
      ]);
    }),
    { seed: 3, numRuns: 12 },
  );
});

test.each([
  ['a param that the checker itself works with', `param limit = 2\n${rules('max_rounds limit')}`, 'limit'],
  [
    'a cell that is read twice',
    `table Stock from "foes.csv" { health: number }\n${rules()}`,
    'Stock.Ox.health',
  ],
])('%s gives no early figures', async (_, text, name) => {
  const game = gameOf({ 'a.fray': text });
  const looks = [];
  expect(numbersOf(game).has(name)).toBe(true);
  await new WhatIf(game, 'Duel').look(new Map([[name, 4]]), (changes) => looks.push(changes));
  expect(looks).toEqual([]);
});

test.each([
  [2.5, '2,5'],
  [1.125, '1,1250'],
])('%s goes into a sheet with semicolons as its own program would write it', (value, written) => {
  const { texts } = turned({ 'Blades.Dirk.edge': value }, gameOf({ 'blades.csv': 'name;edge\nDirk;1\n' }));
  expect(texts.get('blades.csv')).toBe(`name;edge\nDirk;${written}\n`);
});

test.each(['1.5E+02', '1 250', '４', '-3'])('a cell that is written %s is a knob', (cell) => {
  const { texts } = turned({ 'Blades.Dirk.edge': 7 }, gameOf({ 'blades.csv': `name,edge\nDirk,${cell}\n` }));
  expect(texts.get('blades.csv')).toBe('name,edge\nDirk,7\n');
});
