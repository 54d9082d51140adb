import { describeConstant } from '../types/describe.ts';
import { beasts, pack } from './testing/beasts.ts';
import { check, programOf } from './testing/checked.ts';
import { csvOf, jsonOf, workbookOf } from './testing/sheets.ts';

const rows = [
  ['Title', 'Kind', 'Tier', 'PV', 'Guard %', 'Tame'],
  ['Ox', 'beast', 1, 38, 25, true],
  ['Lamp', 'spell', '1/2', 'varies', null, false],
  ['Cat', 'Beast', 3, 14, 0, null],
  ['Cat', 'bird', 10, 9, 5, true],
];
const csv = (clauses) => pack('b.csv', csvOf(rows), clauses);

describe.each([
  ['CSV', csv],
  ['a workbook', (clauses) => pack('b.xlsx', workbookOf({ Beasts: rows }), clauses)],
  ['JSON', (clauses) => pack('b.json', jsonOf(rows), clauses)],
])('in %s', (_, file) => {
  test.each([
    ['where "kind" is "beast"', ['Ox 1', 'Cat 3']],
    ['where "kind" is beast or "bird" and "tier" > 1', ['Cat 3', 'Cat 4']],
    ['where "PV" is not "varies"\n where "tier" <= 3', ['Ox 1', 'Cat 3']],
    ['where "tier" >= 0.6 and "tame" is false', ['Cat 3']],
    ['where "Guard %" is not "" and "hp" is 9', ['Cat 4']],
  ])('%j keeps %j', (clause, names) => {
    const kept = beasts(file(`${clause}\n named by "title", row\n reading hp from "PV"`));
    expect(kept.map((line) => line.replace(/ hp.*/, ''))).toEqual(names);
  });

  test('`reading` takes stats in any order, twice, by member and in percent', () => {
    const reading =
      'resist[fire] from "guard %" in percent, hp from "PV", armour from "PV", home from "Kind"';
    expect(beasts(file(`where "kind" is "beast" reading name from "Title", ${reading}`))).toEqual([
      'Ox armour=38 home=beast hp=38 resist[fire]=0.25',
      'Cat armour=14 home=Beast hp=14 resist[fire]=0',
    ]);
  });
});

test('`reading` follows paths, and replaces a column of its own name', () => {
  const data = [{ name: { en: 'Ox' }, hp: 1, params: [38, 2], moves: [{ kind: 'fire' }, { kind: 'water' }] }];
  const clauses = 'named by "name.en" reading hp from "params[0]", likes from "moves[*].kind"';
  expect(beasts(pack('b.json', JSON.stringify(data), clauses))).toEqual(['Ox hp=38 likes=[fire, water]']);
});

test('clauses can use the headings that `columns` gives', () => {
  expect(beasts(pack('b.csv', 'Ox,38\nCat,14', 'columns name, hp\n where "hp" < 20'))).toEqual(['Cat hp=14']);
});

test.each([
  ['a row that cannot be used', 'name,hp\nOx,38\nWyrm,varies', ['Ox hp=38']],
  ['rows that share a name', 'name,hp\nLevy,10\nLevy,11', ['Levy 1 hp=10', 'Levy 2 hp=11']],
  [
    'rows that another column tells apart',
    'name,hp,rank\nLevy,10,raw\nLevy,11,old',
    ['Levy raw hp=10', 'Levy old hp=11'],
  ],
  ['a heading in percent', 'name,hp,armour %\nOx,1,25', ['Ox armour=0.25 hp=1']],
])('the clause that is offered for %s mends it', (_, text, expected) => {
  const { messages } = check(pack('b.csv', text));
  expect(messages).toMatchSnapshot();
  const mended = pack('b.csv', text, messages.match(/(?<=`)(where|named|reading) [^`]*/g).at(-1));
  expect([beasts(mended), check(mended).messages.replace(/^note[^]*/, '')]).toEqual([expected, '']);
});

test.each([
  ['an unknown heading', 'where "knid" is "beast"'],
  ['a value that no row has', 'where "kind" is "baest" reading hp from "PV"'],
  ['words compared with a number', 'where "PV" > 20 reading hp from "PV"'],
  ['an unknown stat', 'where "tier" is 1 reading hp from "PV", armor from "Tier"'],
  ['words in percent', 'where "tier" < 1 reading hp from "PV" in percent'],
  ['`reading` beside `columns`', 'columns name, _, _, hp, _, _ reading hp from "PV"'],
  ['a key twice', 'where "tier" > 1 named by row key "Title" reading hp from "PV", _ from "Kind"'],
])('the message for %s', (_, clauses) => {
  const { program, messages } = check(csv(clauses));
  expect(program).toBeUndefined();
  expect(messages).toMatchSnapshot();
});

describe('with a `key`', () => {
  const kinds = 'table Kinds from "kinds.csv" key "id" { tier: number }';
  const files = (text, data) => ({
    'main.fray': `${text}\n${kinds}`,
    'kinds.csv': 'id,name,tier\n1,ash,1\n2,brine,1',
    'data.csv': data,
  });
  const arts = (data) =>
    files(
      'table Arts from "data.csv" reading kind from "kind_id" { kind: Kinds?; also: [Kinds] = [] }',
      data,
    );
  const pairs = (data, clauses = '') =>
    files(`table Pairs[Kinds][Kinds] = 1 from "data.csv" ${clauses}`, data);

  test('a table declared earlier refers to rows by it, or by name', () => {
    const [{ members }] = programOf(
      arts('name,kind_id,also\nFlare,1,2;ASH\nSpray,02,\nWait,0,'),
    ).enumerations;
    expect(members.map(({ cells }) => [...cells.values()].map(describeConstant).join(' '))).toEqual([
      'ash [brine, ash]',
      'brine []',
      'none []',
    ]);
  });

  test.each([
    ['as lines', pairs('from_id,to_id,factor\n1,2,0.5\n2,1,2')],
    ['as lines with no header', pairs('ash,brine,0.5\nbrine,ash,2')],
    [
      'as lines in another order',
      pairs(
        'factor,to,note,from\n50,2,weak,1\n200,1,,2',
        'reading row from "from", column from "to", value from "factor" in percent',
      ),
    ],
    ['as a grid of keys', pairs(',1,2\n1,1,0.5\n2,2,1')],
    ['as a grid with notes beside it', pairs('id,kind,brine,why,ash\n7,ash,0.5,damp,\n8,brine,,,2')],
    [
      'as JSON',
      {
        ...files('table Pairs[Kinds][Kinds] = 1 from "c.json"', ''),
        'c.json': '{ "ash": { "brine": 0.5 }, "brine": { "ash": 2 } }',
      },
    ],
  ])('a chart is read %s', (_, texts) => {
    expect(programOf(texts).charts[0].values).toEqual([
      [1, 0.5],
      [2, 1],
    ]);
  });

  test.each([
    ['a key that no row has', arts('name,kind_id\nFlare,3')],
    [
      "a key that is another row's name",
      { ...arts('name,kind_id\nFlare,2'), 'kinds.csv': 'id,name,tier\n1,2,1\n2,brine,1' },
    ],
    ['a pair twice', pairs('row,column,value\n1,2,3\nash,brine,4')],
    ['lines with no value', pairs('a,b,c\n1,2,3', 'reading row from "a", column from "b"')],
  ])('the message for %s', (_, texts) => {
    const { program, messages } = check(texts);
    expect(program).toBeUndefined();
    expect(messages).toMatchSnapshot();
  });
});
