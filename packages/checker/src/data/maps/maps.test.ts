import fc from 'fast-check';
import { directionsOn, stepFrom } from '../../program/index.ts';
import { check, programOf } from '../testing/checked.ts';
import { ldtkOf, packed, tmjOf, tmxOf } from '../testing/maps.ts';
import { workbookOf } from '../testing/sheets.ts';

const rules = 'class Beast { life health = 1 }\nunit Snake: Beast { glyph "s" }\nunit Toad: Beast';
const usual = '1 = floor; 2 = wall; "spawn 1" = "1"; "spawn s" = Snake';
const files = (file, contents, legend = usual, others = {}, clauses = '') => ({
  'rules.fray': rules,
  'main.fray': `use "rules.fray"\nlevel Ford from "${file}" ${clauses} { legend { ${legend} } }`,
  [file]: contents,
  ...others,
});
const room = '#####\n#1.s#\n##..#';
const tmx = (from, to, legend?, others?) => files('m.tmx', tmxOf(room).replace(from, to), legend, others);
const withObject = (xml, legend = usual, others?) => tmx(/<object type="spawn s".*/, xml, legend, others);

function drawn(texts) {
  const [{ width, floor, entrances, starts, occupants }] = programOf(texts).levels;
  const tiles = [...floor].map((open) => (open ? '.' : '#'));
  for (const { x, y } of entrances) tiles[y * width + x] = '@';
  for (const [side, spots] of starts) for (const { x, y } of spots) tiles[y * width + x] = side;
  for (const { x, y, template } of occupants) tiles[y * width + x] = template.name[0].toLowerCase();
  return tiles
    .join('')
    .match(new RegExp(`.{${width}}`, 'g'))
    .join('\n');
}

test('any map is the same as text, from Tiled in every encoding, and from LDtk', () => {
  const drawing = fc
    .integer({ min: 1, max: 6 })
    .chain((width) =>
      fc.array(fc.string({ unit: fc.constantFrom(...'#.1s'), minLength: width, maxLength: width }), {
        minLength: 1,
        maxLength: 5,
      }),
    )
    .map((rows) => rows.map((row) => `1${row}`).join('\n'));
  const encoding = fc.constantFrom('csv', 'xml', 'base64', 'zlib', 'gzip', 'zstd');
  const levelOf = (texts) => {
    const [{ span: _, occupants, ...level }] = programOf(texts).levels;
    return { ...level, occupants: occupants.map(({ x, y, template }) => [x, y, template.name]) };
  };
  const property = fc.property(drawing, encoding, fc.nat(15), (text, how, flips) => {
    const expected = levelOf(files('m.txt', text, ''));
    expect(levelOf(files('m.tmx', tmxOf(text, how, flips * 2 ** 28)))).toEqual(expected);
    expect(levelOf(files('m.tmj', tmjOf(text)))).toEqual(expected);
    expect(levelOf(files('m.ldtk', ldtkOf({ Ford: text })))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

const classes = '<tileset><tile id="1" type="Wall"/><tile id="3" class="snake"/></tileset>';
const outside = (xml) => xml.replace('name="ground"', 'source="sets/ground.tsx"');
const chunk = (x, data) => ({ x, y: -4, width: 3, height: 3, data });
test.each([
  [
    'tile numbers',
    files(
      'm.csv',
      '44,44,44,44,44\n44,0,-1,7,44\n44,45,-1,-1,44',
      '40..49 = wall; -1 = floor; 0 = "1"; 7 = Snake',
    ),
  ],
  [
    'glyphs in a workbook',
    files('m.xlsx', workbookOf({ Map: room.split('\n').map((row) => [...row]) }), '1 = "1"'),
  ],
  [
    'starts given by place',
    files(
      'm.tmx',
      tmxOf(room.replace(/[1s]/g, '.')),
      '2 = wall; else = floor; at 1, 1 = "1"; at 3, 1 = Snake',
    ),
  ],
  [
    'an object named after a unit',
    withObject('<object name="snake" x="50" y="20"/>', '1 = floor; 2 = wall; "spawn 1" = "1"'),
  ],
  [
    'a tile object, which hangs from its foot',
    withObject('<object type="spawn s" gid="1" x="48" y="32" width="16" height="40"/>'),
  ],
  [
    'a turned object',
    withObject('<object type="spawn s" x="64" y="16" width="16" height="16" rotation="90"/>'),
  ],
  [
    'a layer with an offset, in a group',
    withObject(
      '</objectgroup><group offsetx="16"><objectgroup offsety="16"><object type="spawn s" x="40" y="8"/></objectgroup></group><objectgroup>',
    ),
  ],
  [
    'classes in a tileset of its own, and a template',
    files(
      'm.tmx',
      outside(tmxOf(room)).replace(
        /<object type="spawn s".*/,
        '<object template="sets/s.tx" x="48" y="32"/>',
      ),
      '1 = floor; "spawn 1" = "1"',
      {
        'sets/ground.tsx': classes,
        'sets/s.tx':
          '<template><tileset firstgid="11" source="ground.tsx"/><object gid="14" width="16" height="16"/></template>',
      },
    ),
  ],
  [
    'walls as rectangles, and a layer that is left out',
    files(
      'm.tmx',
      tmxOf(room.replace('#####', '.....')).replace(
        '</map>',
        '<objectgroup name="Solid"><object x="0" y="0" width="80" height="16"/></objectgroup><objectgroup name="Decor"><object type="spawn s" x="40" y="40"/></objectgroup></map>',
      ),
      `${usual}; layer "solid" = wall; layer "Decor" = nothing`,
    ),
  ],
  [
    'an infinite map',
    files(
      'm.tmj',
      tmjOf(room, {
        infinite: true,
        layers: [
          {
            type: 'tilelayer',
            chunks: [chunk(-3, [2, 2, 2, 2, 1, 1, 2, 2, 1]), chunk(0, [2, 2, 0, 4, 2, 0, 1, 2, 0])],
          },
        ],
      }),
      '1 = floor; 2 = wall; 4 = Snake; at -2, -3 = "1"',
    ),
  ],
  ['one level of several', files('m.ldtk', ldtkOf({ Hall: '1s', Ford: room }), usual, {}, 'at "ford"')],
  [
    'an LDtk level in a file of its own',
    files(
      'm.ldtk',
      JSON.stringify({
        defs: {},
        levels: [],
        worlds: [{ levels: [{ identifier: 'A', layerInstances: null, externalRelPath: 'm/A.ldtkl' }] }],
      }),
      usual,
      {
        'm/A.ldtkl': JSON.stringify(JSON.parse(ldtkOf({ A: room })).levels[0]),
      },
    ),
  ],
])('a map is read with %s', (_, texts) => {
  expect([drawn(texts), check(texts).messages]).toEqual([room, '']);
});

test('`levels` reads all of a project, and the maps of a folder without their tilesets', () => {
  const names = (path, others) =>
    programOf({
      ...files('', ''),
      'main.fray': `use "rules.fray"\nlevels All from "${path}" { legend { ${usual} } }`,
      ...others,
    }).levels.map(({ name }) => name);
  expect(names('w.ldtk', { 'w.ldtk': ldtkOf({ Hall: '1s', Ford: room }) })).toEqual(['Hall', 'Ford']);
  expect(names('w', { 'w/2.tmx': tmxOf(room), 'w/10.tmj': tmjOf(room), 'w/ground.tsx': classes })).toEqual([
    '2',
    '10',
  ]);
});

test('a map with any one character changed gives a level or a message', () => {
  const samples = [
    ['m.tmx', tmxOf(room, 'zlib')],
    ['m.tmx', tmxOf(room, 'zstd')],
    ['m.tmj', tmjOf(room)],
    ['m.ldtk', ldtkOf({ A: room })],
  ];
  const property = fc.property(
    fc.constantFrom(...samples),
    fc.nat(),
    fc.constantFrom('', ...'-09"<>e&'),
    ([file, text], place, put) => {
      const at = place % text.length;
      const { program, messages } = check(files(file, text.slice(0, at) + put + text.slice(at + 1)));
      expect(program?.levels.length === 1 || messages.includes('error: ')).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});

const twoGrids = JSON.parse(ldtkOf({ A: room }));
twoGrids.levels[0].layerInstances.push({ ...twoGrids.levels[0].layerInstances[1], __identifier: 'Depth' });
test.each([
  ['tiles that the legend lacks', files('m.tmx', tmxOf('1~\n#s'), '1 = floor')],
  [
    'an object that `else` would swallow',
    files('m.tmx', tmxOf(room), '2 = wall; else = floor; "spawn 1" = "1"'),
  ],
  ['an entry that stands for nothing', files('m.tmx', tmxOf(room), `${usual}; "Wals" = wall`)],
  ['no start', files('m.csv', '4,4,4\n4,-1,4', '4 = wall; -1 = floor')],
  ['a short row', files('m.csv', '1,1,1\n1,1', '1 = floor')],
  ['a unit in a wall', withObject('<object type="spawn s" x="8" y="8"/>')],
  ['a unit off the map', withObject('<object type="spawn s" x="-8" y="8"/>')],
  ['two on a tile', withObject('<object type="spawn s" x="24" y="24"/>')],
  [
    'a wall of no clear shape',
    withObject('<object type="wall" x="8" y="8"><polygon points="0,0 9,9 0,9"/></object>'),
  ],
  ['too few tiles', tmx('2,2,2,2,2,', '')],
  [
    'a layer that unpacks to too much',
    tmx(
      /encoding="csv">[^<]*/,
      `encoding="base64" compression="zlib">${packed(Array(20_000).fill(0), 'zlib').slice(0, 200)}`,
    ),
  ],
  ['a huge layer', tmx('name="Ground" width="5"', 'name="Ground" width="9999999"')],
  ['a staggered map', tmx('orthogonal', 'staggered')],
  ['a missing tileset', tmx('name="ground"', 'source="ground.tsx"')],
  ['a tileset on the web', tmx('name="ground"', 'source="http://example.org/ground.tsx"')],
  ['a tileset on a share', tmx('name="ground"', 'source="\\\\host\\share\\ground.tsx"')],
  ['XML entities', tmx('<map', '<!DOCTYPE map [<!ENTITY a SYSTEM "secret.txt">]><map')],
  ['a project of several levels', files('m.ldtk', ldtkOf({ Hall: '1s', Ford: room }))],
  ['a number that two layers have', files('m.ldtk', JSON.stringify(twoGrids))],
  ['numbers for a drawn map', files('m.txt', room, '2 = wall')],
  ['a bad legend', files('m.tmx', tmxOf(room), `${usual}; 9..8 = wall; 1.5 = wall; 2 = floor; else = Snake`)],
])('the message for %s', (_, texts) => {
  expect(check(texts).messages).toMatchSnapshot();
});

test('terrain comes from the legend or from a name, and lies under units', () => {
  const texts = files(
    'm.ldtk',
    ldtkOf({ A: '1~.s' }),
    '1 = sand; "spawn 1" = "1"; "spawn s" = Snake on marsh',
  );
  texts['rules.fray'] += '\nenum Ground { plain, sand, marsh }\nrules { terrain Ground = plain }';
  expect([...programOf(texts).levels[0].terrain]).toEqual([2, 3, 2, 3]);
});

describe.each([
  ['y', 'odd'],
  ['y', 'even'],
  ['x', 'odd'],
  ['x', 'even'],
])('hexes shifted along %s, the %s ones,', (staggeraxis, staggerindex) => {
  // Regular hexes, whose centres are 28 pixels apart.
  const centreOf = (across, down) => {
    const [along, line] = staggeraxis === 'y' ? [across, down] : [down, across];
    const centre = [along * 28 + 14 + (line % 2 === Number(staggerindex === 'odd') ? 14 : 0), line * 24 + 16];
    return staggeraxis === 'y' ? centre : centre.reverse();
  };
  const hexMap = (centres) => {
    const [tilewidth, tileheight] = staggeraxis === 'y' ? [28, 32] : [32, 28];
    const objects = centres.map(([x, y], at) => ({ type: `side${at}`, x: x + 7, y: y - 7 }));
    const layers = [{ type: 'objectgroup', objects }];
    const shape = {
      orientation: 'hexagonal',
      staggeraxis,
      staggerindex,
      hexsidelength: 16,
      tilewidth,
      tileheight,
    };
    return files(
      'm.tmj',
      tmjOf('....\n....\n....', { ...shape, layers }),
      'else = floor; "side0" = "1"; "side1" = "2"',
    );
  };

  test('keep their neighbours', () => {
    const centres = Array.from({ length: 12 }, (_, at) => centreOf(at % 4, Math.floor(at / 4)));
    for (const first of centres.slice(5, 7).concat([centres[1]])) {
      for (const second of centres.filter((each) => each !== first)) {
        const [{ starts }] = programOf({
          ...hexMap([first, second]),
          'rules.fray': 'rules { grid hex }',
        }).levels;
        const [[from], [to]] = [starts.get(1), starts.get(2)];
        const isNext = directionsOn(6)
          .map((way) => stepFrom(from, way, 6))
          .some(({ x, y }) => x === to.x && y === to.y);
        expect(isNext).toBe(Math.hypot(first[0] - second[0], first[1] - second[1]) < 29);
      }
    }
  });

  test('need rules with hexes', () =>
    expect(check(hexMap([])).messages).toContain('Add `rules { grid hex }`'));
});

test('an empty file is one mistake, with none in its legend', () => {
  const { messages } = check(files('m.tmx', ''));
  expect(messages.match(/^error.*/gm)).toEqual(['error: the level `Ford` has an empty map']);
});
