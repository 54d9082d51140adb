import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { beasts, pack } from '../testing/beasts.ts';
import { check } from '../testing/checked.ts';
import { csvOf, jsonOf, workbookOf } from '../testing/sheets.ts';

const header = ['name', 'hp', 'armour', 'bite'];
const rows = [header, ['Marsh Ox', 38, 0.25, '1d6'], ['Reed Cat', 14, 0, '2d4+1']];
const read = ['Marsh Ox armour=0.25 bite=1d6 hp=38', 'Reed Cat armour=0 bite=2d4+1 hp=14'];
const book = (sheet, edit?, clauses?) => pack('b.xlsx', workbookOf({ Beasts: sheet }, edit), clauses);
const withArmour = (cell, edit?) => book([header, ['Marsh Ox', 38, cell, '1d6'], rows[2]], edit);
const replacing = (part, from, to) => (parts) => void (parts[part] = parts[part].replace(from, to));
const json = (value, clauses?) =>
  pack('b.json', typeof value === 'string' ? value : JSON.stringify(value), clauses);

test('any roster is the same as CSV, as a workbook and as JSON', () => {
  const name = fc.string({ unit: fc.constantFrom(...'aZé <&>",;\'竜🐉'), maxLength: 8 });
  const amount = fc.oneof(
    fc.integer(),
    fc.double({ noNaN: true, noDefaultInfinity: true, min: 1e-9 }),
    fc.constant(null),
  );
  const roster = fc.array(fc.tuple(name, fc.integer({ min: 1 }), amount), { minLength: 1, maxLength: 6 });
  const property = fc.property(roster, (entries) => {
    const table = [
      header.slice(0, 3),
      ...entries.map(([text, ...stats], at) => [`U${at}${text}.`, ...stats]),
    ];
    const expected = beasts(json(jsonOf(table)));
    expect(expected.map((line) => line.replace(/ (armour|hp)=.*/, ''))).toEqual(
      table.slice(1).map(([text]) => text),
    );
    expect(beasts(pack('b.csv', csvOf(table)))).toEqual(expected);
    expect(beasts(book(table))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe('a workbook', () => {
  test.each([
    ['as it is', book(rows)],
    [
      'with a title, a margin and gaps',
      book([['Spring'], [], ...rows.flatMap((row) => [[null, ...row], []])]),
    ],
    ['with a percentage', withArmour({ attributes: 's="1"', xml: '<v>0.25</v>' })],
    ['with a formula', withArmour({ xml: '<f>1/4</f><v>0.25</v>' })],
    ['with a number kept as text', withArmour({ attributes: 't="inlineStr"', xml: '<is><t>0,25</t></is>' })],
    [
      'with styled text',
      book(
        rows,
        replacing(
          'xl/strings.xml',
          '<t>Marsh Ox</t>',
          '<r><t>Marsh</t></r><r><t> Ox</t></r><rPh><t>x</t></rPh>',
        ),
      ),
    ],
    [
      'with an error in a column that is not read',
      book([[...header, 'odds'], [...rows[1], { attributes: 't="e"', xml: '<v>#N/A</v>' }], rows[2]]),
    ],
    [
      'by a sheet in other letters',
      pack('b.xlsx', workbookOf({ Knobs: [['x']], Beasts: rows }), 'sheet "beasts"'),
    ],
    [
      'with its other sheet hidden',
      pack(
        'b.xlsx',
        workbookOf(
          { Knobs: [['x']], Beasts: rows },
          replacing('xl/workbook.xml', 'r:id', 'state="hidden" r:id'),
        ),
      ),
    ],
  ])('is read %s', (_, files) => expect(beasts(files)).toEqual(read));

  test('gives a merged cell to each row that it covers', () => {
    const merge = replacing(
      'xl/sheet1.xml',
      '</worksheet>',
      '<mergeCells><mergeCell ref="C2:C3"/></mergeCells></worksheet>',
    );
    expect(beasts(book([header, ['A', 1, 7], ['B', 2]], merge))).toEqual([
      'A armour=7 hp=1',
      'B armour=7 hp=2',
    ]);
  });

  test('never reads 1.125 as a thousand', () => {
    expect(beasts(withArmour(1.125))[0]).toContain('armour=1.125');
  });

  test('with any one byte changed is read the same, or refused', () => {
    const bytes = workbookOf({ Beasts: rows });
    const property = fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, change) => {
      const files = pack('b.xlsx', bytes.with(at, bytes[at] ^ change));
      const { program, messages } = check(files);
      if (program) expect(beasts(files)).toEqual(read);
      else expect(messages).toContain('b.xlsx');
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  const claimingSize = (size) => {
    const bytes = Buffer.from(workbookOf({ Beasts: rows }));
    bytes.writeUInt32LE(size, bytes.lastIndexOf('xl/sheet1.xml') - 22);
    return pack('b.xlsx', bytes);
  };
  test.each([
    ['an error cell', withArmour({ attributes: 't="e"', xml: '<f>1/0</f><v>#DIV/0!</v>' })],
    ['a formula with no value', withArmour({ xml: '<f>1/4</f>' })],
    ['a fraction that became a date', withArmour({ attributes: 's="2"', xml: '<v>45661</v>' })],
    ['several sheets', pack('b.xlsx', workbookOf({ Knobs: [['x']], Beasts: rows }))],
    ['a misspelt sheet', book(rows, undefined, 'sheet "Beests"')],
    ['`at`', book(rows, undefined, 'at "Beasts"')],
    ['a file cut short', pack('b.xlsx', workbookOf({ Beasts: rows }).subarray(0, 500))],
    ['a part that unpacks past the limit', claimingSize(2 ** 30)],
    ['a part that unpacks past its stated size', claimingSize(20)],
    [
      'XML entities',
      book(rows, replacing('xl/strings.xml', '<sst>', '<!DOCTYPE sst [<!ENTITY a "aaaa">]><sst>')),
    ],
    ['deep XML', book(rows, replacing('xl/sheet1.xml', '<sheetData>', '<a>'.repeat(300)))],
    ['an old workbook', pack('b.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'))],
    ['an OpenDocument sheet', pack('b.ods', zipSync({ 'content.xml': strToU8('<a/>') }))],
  ])('the message for %s', (_, files) => {
    const { program, messages } = check(files);
    expect(program).toBeUndefined();
    expect(messages).toMatchSnapshot();
  });
});

describe('JSON', () => {
  const [ox, cat] = JSON.parse(jsonOf(rows));
  const unnamed = ({ name: _, ...rest }) => rest;
  test.each([
    ['with nulls between its rows', json([null, ox, null, cat])],
    ['by name', json({ $schema: 'x', 'Marsh Ox': unnamed(ox), 'Reed Cat': unnamed(cat) })],
    ['by id', json({ 7: ox, 9: cat }, 'key "key"')],
    ['as a list of lists', json(rows)],
    [
      'with comments, a trailing comma and a byte-order mark',
      json(`\ufeff// beasts\n[${JSON.stringify(ox)}, ${JSON.stringify(cat)},]`),
    ],
    ['as UTF-16', pack('b.json', Buffer.from(`\ufeff${jsonOf(rows)}`, 'utf16le'))],
    ['at a path', json({ game: { beasts: [ox, cat] } }, 'at "game.beasts"')],
    [
      'as a sheet of CastleDB',
      json({ sheets: [{ name: 'beasts', lines: [ox, cat] }] }, 'at "sheets.beasts.lines"'),
    ],
  ])('is read %s', (_, files) => expect(beasts(files)).toEqual(read));

  test('gives lists, and values by member', () => {
    expect(beasts(json([{ name: 'A', hp: 1, likes: ['Fire', 'water'], resist: { fire: 0.5 } }]))).toEqual([
      'A hp=1 likes=[fire, water] resist[fire]=0.5',
    ]);
  });

  test('keeps the whole place of a formula with escapes, by which formulas are told apart', () => {
    expect(beasts(json('[{ "name": "A", "hp": 1, "bite": "2d6\\u002B1" }]'))).toEqual([
      'A bite=2d6\\u002B1 hp=1',
    ]);
  });

  test.each([
    ['rows further in', json({ version: 1, beasts: [ox, cat] })],
    ['a wrong path', json({ beasts: [ox] }, 'at "beast"')],
    ['a missing comma', json('[{ "name": "A" "hp": 1 }]')],
    ['a file cut short', json('[{ "name": "A", "hp": 1')],
    ['a key twice', json('[{ "name": "A", "hp": 1, "hp": 2 }]')],
    ['a list for a number', json([{ name: 'A', hp: [1, 2] }])],
    [
      'an object where other rows have a number',
      json([ox, { name: 'A', hp: 1, armour: { base: 2 } }], 'reading hp from "hp"'),
    ],
    ['numbers in a list that nothing reads', json([{ name: 'A', params: [1, 2] }])],
    ['deep nesting', json('['.repeat(100_000))],
    ['too many keys', json([Object.fromEntries(Array.from({ length: 16_385 }, (_, at) => [`k${at}`, 1]))])],
    ['YAML', pack('b.yaml', '- name: A')],
    [
      'an address',
      { ...json([]), 'main.fray': 'use "rules.fray"\nunits Pack from "https://example.org/b.json"' },
    ],
  ])('the message for %s', (_, files) => {
    const { program, messages } = check(files);
    expect(program).toBeUndefined();
    expect(messages).toMatchSnapshot();
  });
});

test.each(['\n', '\r'])('empty lines ended by %j count towards the limit on cells', (end) => {
  const { messages } = check(pack('b.csv', `name,hp${end.repeat(10_000_001)}Ox,3`));
  expect(messages).toContain('`b.csv` has more cells than the limit of 10,000,000');
});
