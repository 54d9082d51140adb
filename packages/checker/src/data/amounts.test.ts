import { beasts, pack } from './testing/beasts.ts';
import { check } from './testing/checked.ts';
import { csvOf } from './testing/sheets.ts';

const bites = (...cells) =>
  pack('b.csv', csvOf([['name', 'hp', 'bite'], ...cells.map((cell, at) => [`B${at}`, 1, cell])]));

test.each([
  ['135 (18d10+36)', '135'],
  ['14 (thick hide)', '14'],
  ['30 ft.', '30'],
  ['30 ft., fly 60 ft.', '30'],
  ['4+', '4'],
  ['6"', '6'],
  ['1/4 (50 XP)', '0.25'],
  ['1d8 slashing', '1d8'],
  ['1D3+1 (poison)', '1D3+1'],
])('%j is %s, with one note for its column', (cell, value) => {
  expect(beasts(bites(cell, cell))).toEqual([`B0 bite=${value} hp=1`, `B1 bite=${value} hp=1`]);
  expect(check(bites(cell, cell)).messages.match(/^\w+:/gm)).toEqual(['note:']);
});

test.each([
  ['1/2', '0.5'],
  ['3/2', '1.5'],
  ['1/64', '0.015625'],
  ['1d6/2', '1d6/2'],
  ['5 mod hp', '5 mod hp'],
])('%j is still arithmetic', (cell, value) => {
  expect([beasts(bites(cell)), check(bites(cell)).messages]).toEqual([[`B0 bite=${value} hp=1`], '']);
});

test.each([
  '1d10/1d12',
  'D6 / D8',
  '38/38',
  '12/7',
  '+1/+1',
  '10%/20%',
  '20-30%',
  '1.5-2.5',
  '10 to 20',
  '(12)',
  '1.5k',
  '2 million',
  '2 armour',
  '3 or more',
  '2d',
])('%j is refused', (cell) =>
  expect(check(bites(cell)).messages).toMatch(/^error: row 2: `bite` needs a number/),
);

test.each([
  ['two alternatives', bites('1d10/1d12')],
  ['an unusual fraction', bites('30/38')],
  ['different units', bites('5 gp', '2 sp')],
  ['a row that is switched off', pack('b.csv', 'name,hp\nOx,38\n# Cat,14')],
])('the message for %s', (_, files) => expect(check(files).messages).toMatchSnapshot());

test.each([
  ['summaries', 'name,hp\nOx,38\nCat,14\nAverage,26\nMax,38\nMin,14', ['Ox hp=38', 'Cat hp=14']],
  ['a unit called Max', 'name,hp\nOx,38\nMax,14\nTotal,52', ['Ox hp=38', 'Max hp=14']],
  ['a row of types', '#\tname\thp\n#\tstring\tint\n\tOx\t38', ['Ox hp=38']],
  ['names in a later column', 'Habitat,Beast Name,hp\nFen,Ox,38', ['Ox hp=38']],
  ["another thing's names in a later column", 'Monster,Weapon Name,hp\nOx,Horn,38', ['Ox hp=38']],
])('a sheet with %s', (_, text, expected) => expect(beasts(pack('b.csv', text))).toEqual(expected));

test('no file gives more than 25 errors, whoever finds them', () => {
  const rows = Array.from({ length: 200 }, (_, at) => `U${at},1,ice${at}`);
  expect(check(pack('b.csv', ['name,hp,likes', ...rows].join('\n'))).messages.match(/^error/gm)).toHaveLength(
    25,
  );
});
