import { check, programOf } from './testing/checked.ts';

const rules = `
class Beast { life health = 1 }
unit Snake: Beast { glyph "s" }
unit "Big Snake": Snake
unit Bat: Beast { glyph "b" }
unit Bear: Beast { glyph "b" }`;
const files = (text, others = {}) => ({
  'rules.fray': rules,
  'main.fray': `use "rules.fray"\n${text}`,
  ...others,
});
const fromFile = (map, more = '') => files(`level Room from "room.txt" ${more}`, { 'room.txt': map });

function drawn({ width, floor, entrances, starts, occupants }) {
  const tiles = [...floor].map((open) => (open ? '.' : '#'));
  for (const { x, y } of entrances) tiles[y * width + x] = '@';
  for (const [side, spots] of starts) for (const { x, y } of spots) tiles[y * width + x] = side;
  for (const { x, y, template } of occupants) tiles[y * width + x] = template.name[0];
  return tiles.join('').match(new RegExp(`.{${width}}`, 'g'));
}

describe('a map reads the same', () => {
  const room = '#####\n#@.s#\n#2..#\n#####';
  test.each([
    ['from a file', fromFile(room)],
    [
      'with a byte-order mark, CRLF and empty lines around it',
      fromFile(`\ufeff\r\n${room.replaceAll('\n', '\r\n')}\r\n\r\n`),
    ],
    ['as UTF-16', fromFile(Buffer.from(`\ufeff${room}`, 'utf16le'))],
    ['ragged, with trailing spaces', fromFile('#####\n#@.s#  \n#2..\n#')],
    ['inline and indented', files(`level Room { map """\n${room.replace(/^/gm, '\t  ')}\n""" }`)],
    [
      'through legends',
      fromFile(
        '🌲🌲🌲🌲🌲\n @,é \n#2,.#\n#####',
        '{ legend { "🌲" = wall; " " = wall; "é" = Snake } }\nlegend { "," = floor; "é" = Bat }',
      ),
    ],
  ])('%s', (_, texts) => {
    expect(drawn(programOf(texts).levels[0])).toEqual(['#####', '#@.S#', '#2..#', '#####']);
  });
});

test('a folder is read in natural order, passing over what is not a level', () => {
  const names = ['level10.txt', 'Level 2.txt', 'level1', 'README.md', 'LICENSE', '.hidden', 'level3.txt~'];
  const folder = Object.fromEntries(names.map((name) => [`keep/${name}`, '@s']));
  const { levels } = programOf(files('levels Keep from "keep"', folder));
  expect(levels.map(({ name }) => name)).toEqual(['level1', 'Level 2', 'level10']);
});

test('an enemy that only a diagonal step reaches is sealed off on a four-way grid alone', () => {
  expect(check(fromFile('@#\n#s')).messages).toMatchSnapshot();
  expect(check(fromFile('@#\n#s', '\nrules { grid 8 }')).messages).toBe('');
});

test.each([
  ['no enemies', fromFile('@..')],
  ['no start', fromFile('..s')],
  ['unknown glyphs', fromFile('####\n@?S?')],
  ['a glyph of two units', fromFile('@b')],
  ['a row out of line', fromFile('####\n #@s#')],
  ['an empty line', fromFile('####\n\n#@s#')],
  ['an empty map', fromFile('\n')],
  ['a map too wide', fromFile('@'.padEnd(501, '.'))],
  ['too many units', fromFile(`@\n${`${'s'.repeat(100)}\n`.repeat(20)}`)],
  ['a bad legend', fromFile('@s', '{ legend { "ab" = wall; "o" = Snak; "~" = wall; "~" = floor } }')],
  ['a picture', fromFile('\u0089PNG\u0000\u0000\u0001')],
  ['a missing folder', files('levels Keep from "keep"')],
  ['a file for a folder', files('levels Keep from "room.txt"', { 'room.txt': '@s' })],
  ['a folder with no levels', files('levels Keep from "keep"', { 'keep/README.md': '' })],
  [
    'a battle on a folder',
    files('levels Keep from "keep"\nscenario S { battle Bat vs Bear on Keep }', {
      'keep/a': '12',
      'keep/b': '12',
    }),
  ],
])('the message for %s', (_, texts) => {
  expect(check(texts).messages).toMatchSnapshot();
});
