import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvOf, jsonOf, ldtkOf, tmxOf, workbookOf } from '@fray/checker/testing';
import { folderWith } from '@fray/node/testing';
import { fray } from '../testing/fray.ts';

const beasts = [
  ['Beast', 'Hit Points', 'Class', 'Speed', 'Bite', 'Tame', 'team'],
  ['Ox', '38 (7d8+7)', 'big', '30 ft.', '1D6', 'yes', 1],
  ['Ox', 14, 'small', null, 2, 'no', 2],
  ['Wyrm', 'varies', 'big', '5 ft.', 'd4', 'no', 1],
  ...['Hen', 'Eel', 'Cat'].map((name) => [name, 5, 'small', '5 ft.', 1, 'no', 1]),
];
const moves = [
  ['name', 'power', 'harm', 'say "}"'],
  ['Ember', 40, '2d6', 'hot\n}'],
  ['Splash', null, 1, 'wet'],
];

test.each([
  ['beasts.csv', csvOf(beasts), [], 'Ox 2'],
  ['book.xlsx', workbookOf({ Moves: moves, Beasts: beasts }), [], 'Moves'],
  ['book.xlsx', workbookOf({ Moves: moves, Beasts: beasts }), ['--sheet', 'Beasts', '--as', 'table'], 'Ox 1'],
  [
    'foes.json',
    JSON.stringify({ version: 1, foes: [null, { id: 1, name: 'Bat', params: [9, 2], drops: [{ id: 1 }] }] }),
    [],
    'Foes',
  ],
  ['moves.json', jsonOf(moves), [], 'Ember'],
  ['chart.csv', ',fire,deep water\nfire,1,0.5\ndeep water,2,1', [], 'Chart'],
  ['old ford.tmx', tmxOf('#1\n.s'), [], 'OldFord'],
  ['world.ldtk', ldtkOf({ Hall: '1~', Ford: '#s' }), [], 'Hall'],
])('what is printed for %s loads it, and is formatted', async (file, contents, flags, name) => {
  const cwd = folderWith({ [file]: contents });
  const { code, stdout } = await fray(['import', file, ...flags], { cwd });
  writeFileSync(join(cwd, 'a.fray'), stdout);
  const shown = await fray(['show', 'a.fray', name], { cwd });
  expect([code, shown.code, (await fray(['fmt', '--check', 'a.fray'], { cwd })).code]).toEqual([0, 0, 0]);
  expect(`${stdout}\n${shown.stdout}`).toMatchSnapshot();
});

test.each([
  [['none.csv'], 'cannot find'],
  [['a.csv', '--sheet', 'A'], 'not a workbook'],
  [['a.csv'], 'no row of headings'],
])('import %j is refused', async (args, message) => {
  const result = await fray(['import', ...args], { cwd: folderWith({ 'a.csv': 'Ox,1\nCat,2' }) });
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});
