import { describeConstant } from '../types/describe.ts';
import { check, programOf } from './testing/checked.ts';

const table = (csv) => ({
  'main.fray': `enum Element { fire, water }
status Burn { }
table Moves from "moves.csv" { power: number; kind: Element; accuracy: number = 100%; inflicts: Status? }`,
  'moves.csv': csv,
});
const chart = (csv) => ({
  'main.fray': 'enum Element { fire, water }\ntable Chart[Element][Element] = 1 from "chart.csv"',
  'chart.csv': csv,
});

test('a table takes its rows from a file, and its defaults for empty cells', () => {
  const csv =
    'Moves, second draft\n\nMove;Kind;Power;Accuracy;Inflicts\nEmber;FIRE;40;92,5%;burn\nWater Gun;water;2 * 20;;\n';
  const { members, columns } = programOf(table(csv)).enumerations.find(({ name }) => name === 'Moves');
  expect(
    members.map((row) => [row.name, ...columns.map((column) => describeConstant(row.cells.get(column)))]),
  ).toEqual([
    ['Ember', '40', 'fire', '0.925', 'Burn'],
    ['Water Gun', '40', 'water', '1', 'none'],
  ]);
});

test.each([
  ['with an empty corner', ',fire,water\nfire,,0.5\nwater,2,'],
  ['with a title and a named corner', 'Types\nattack \\ defence;Water;Fire\nWater;1;2\nFire;0,5;1'],
  ['with no corner', 'fire,water\nfire,1,1/2\nwater,2,1'],
])('a chart %s', (_, csv) => {
  expect(programOf(chart(csv)).charts[0].values).toEqual([
    [1, 0.5],
    [2, 1],
  ]);
});

test.each([
  ['a table with no header', table('Ember,40,fire')],
  ['a misspelt column', table('name,power,kind,acuracy\nEmber,40,fire,1')],
  ['a missing column', table('name,power\nEmber,40')],
  ['an unused column', table('name,power,kind,notes\nEmber,40,fire,hot')],
  ['no column of names', table('power,kind\n40,fire')],
  ['bad cells', table('name,power,kind\nEmber,lots,fire\nBubble,1,watr\nFlop,,fire')],
  ['a chart with no header', chart('1,2\n3,4')],
  ['a chart with wrong names', chart(',fire,watr\nfire,1,1\nfire,1,1')],
])('the message for %s', (_, files) => {
  expect(check(files).messages).toMatchSnapshot();
});

test('a cell that names nothing is not taken for an attempt at text', () => {
  const { messages } = check(table('name,power,kind,inflicts\nEmber,40,fire,Frostbite'));
  expect(messages).toContain('there is nothing called `Frostbite` here');
  expect(messages).not.toContain('Quotes');
});

test('rows with the same dice each keep their own place', () => {
  const { members, columns } = programOf({
    'main.fray': 'table Arms from "a.csv" { harm: dice }',
    'a.csv': 'name,harm\nAxe,2d6+1\nSaw,2d6+1\nPin,2d6',
  }).enumerations.find(({ name }) => name === 'Arms');
  expect(members.map(({ dice }) => dice.get(columns[0]).span.start)).toEqual([14, 24, 34]);
});

test.each([
  [{ mass: 10, picture: 'axe.png', Id: 'Axe', cost: 3 }],
  [{ id: 7, mass: 10, tags: ['iron'], title: 'Axe', cost: 3 }],
])('a row of JSON is named by words, whichever key comes first in %j', (row) => {
  const { enumerations } = programOf({
    'main.fray': 'table Arms from "a.json" { cost: number }',
    'a.json': JSON.stringify([row]),
  });
  expect(enumerations.find(({ name }) => name === 'Arms').members[0].name).toBe('Axe');
});
