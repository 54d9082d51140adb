import { csvOf, jsonOf, ldtkOf, tmjOf, tmxOf, workbookOf } from '@fray/checker/testing';
import { folderWith } from '@fray/node/testing';
import { fray, spawnFray } from './testing/fray.ts';

const rules = `class Beast {
  life hp; stat armour = 0; formula bite = 1
  action attack(foe in enemies) { damage(foe, max(1, bite - armour)) }
}\n`;
const roster = (hp = 38) => [
  ['name', 'hp', 'armour', 'bite'],
  ['Ox', hp, 0.25, '1D6'],
  ['Isolé', 24, 1, '2d4+1'],
];
const tableOf = async (run, file, table, cwd) => {
  const { code, stdout, stderr } = await run(['run', file, '--table', table, '--workers', '1'], { cwd });
  if (code !== 0) throw new Error(stderr);
  return stdout;
};

test('the built command plays the same battles from CSV, a workbook and JSON', async () => {
  const data = {
    'r.csv': Buffer.from(csvOf(roster()), 'latin1'),
    'r.xlsx': workbookOf({ Beasts: roster() }),
    'r.json': jsonOf(roster()),
  };
  const tables = [];
  for (const [file, contents] of Object.entries(data)) {
    const cwd = folderWith({
      [file]: contents,
      'a.fray': `${rules}units Pack from "${file}" as Beast\nscenario S { league Pack; runs 50 }`,
    });
    tables.push(await tableOf(spawnFray, 'a.fray', 'battles', cwd));
  }
  expect(tables[0]).toContain('Isolé');
  expect(tables).toEqual(Array(3).fill(tables[0]));
});

test('the built command plays the same crawl on a map as text, from Tiled and from LDtk', async () => {
  const map = '#######\n#@..#s#\n#.s...#\n#######';
  const maps = {
    'm.txt': map,
    'm.tmx': tmxOf(map, 'zlib'),
    'z.tmx': tmxOf(map, 'zstd'),
    'm.tmj': tmjOf(map),
    'm.ldtk': ldtkOf({ A: map }),
  };
  const tables = [];
  for (const [file, contents] of Object.entries(maps)) {
    const legend = file === 'm.txt' ? '' : '1 = floor; 2 = wall; "spawn s" = Snake; "spawn @" = "@"';
    const game = `class Walker {
      life hp = 20
      action bite(foe in enemies) when steps(self, foe) == 1 { damage(foe, d6) }
      action walk when enemies.all(foe => steps(self, foe) > 1) { if let way = route(self, enemies.first()) { move(self, tile.next(way)) } }
    }
    unit Hero: Walker { hp = 45 }
    unit Snake: Walker { glyph "s" }
    level Ford from "${file}" { legend { ${legend} } }
    scenario S { crawl Hero through Ford; runs 50 }`;
    tables.push(
      await tableOf(
        file === 'm.txt' ? fray : spawnFray,
        'a.fray',
        'battles',
        folderWith({ [file]: contents, 'a.fray': game }),
      ),
    );
  }
  expect(tables[0].split('\n')).toHaveLength(52);
  expect(tables).toEqual(Array(5).fill(tables[0]));
});

test('diff names the cells of a workbook that changed', async () => {
  const game = `${rules}units Pack from "b.xlsx" sheet "Beasts" as Beast
    table Kinds from "b.xlsx" sheet "Kinds" { tier: number }
    table Odds[Kinds][Kinds] = 1 from "b.xlsx" sheet "Odds"
    scenario S { battle Ox vs Isolé; runs 50 }`;
  const book = (by) =>
    workbookOf({
      Beasts: roster(38 + by),
      Kinds: [
        ['name', 'tier'],
        ['ash', 1],
        ['brine', 1 + by],
      ],
      Odds: [
        [null, 'brine', 'ash'],
        ['ash', 2 + by, 1],
      ],
    });
  const cwd = folderWith({
    'old/a.fray': game,
    'old/b.xlsx': book(0),
    'new/a.fray': game,
    'new/b.xlsx': book(2),
  });
  const { stdout } = await fray(['diff', 'old/a.fray', 'new/a.fray', '--workers', '1'], { cwd });
  expect(stdout.match(/\S+ \(\w+!.*/g)).toEqual([
    'Ox.hp (Beasts!B2)  38 → 40',
    'Kinds.brine.tier (Kinds!B3)  1 → 3',
    'Odds[ash][brine] (Odds!B2)  2 → 4',
  ]);
});

test('items, statuses and jobs come from sheets, and units refer to them by key', async () => {
  const cwd = folderWith({
    'gear.csv': 'id,name,Slot,value,bonus,inflicts\n7,Club,Hand,5,2,\n8,Fang Pike,2 x hand,30,4,venom',
    'ills.csv': 'name,harm,turns\nVenom,3,2\nBurn,5,1',
    'trades.json': '[{ "name": "Guard", "primary": "Power", "health": 10 }]',
    'band.csv': 'name,job,wears\nAna,guard,8\nBo,,7',
    'a.fray': `class Hero {
        life hp = 50; stat power = 1; slot hand holds 2
        action strike(foe in enemies) { damage(foe, power) }
      }
      units Band from "band.csv" as Hero
      items Gear from "gear.csv" for Hero key "id" reading takes from "Slot" {
        bonus: number
        inflicts: Status?
        modify { power += row.bonus }
        on dealt(hit) { if let ill = row.inflicts { apply(hit.target, ill) } }
      }
      statuses Ills from "ills.csv" {
        harm: number; turns: number
        lasts row.turns turns
        on turn_start { damage(self, row.harm) }
      }
      jobs Trades from "trades.json" for Hero { health: number; modify { hp.max += row.health } }
      test "rows" {
        battle Ana vs Bo
        assert Ana.power == 5 and Bo.power == 3 and Ana.hp == 60
        assert Gear.Club.item == Club and "Fang Pike".value == 30
        play 1 round
        assert Bo.has(Venom) and not Ana.has(Venom) and Bo.hp == 50 - 5 - 3
      }
      test "a cell is a knob" { battle Ana vs Bo; set Gear.Club.bonus = 9; assert Bo.power == 10 }`,
  });
  expect(await fray(['test', 'a.fray'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('2 passed'),
  });
});

test('check finds the one bad unit of a long sheet', async () => {
  const rows = Array.from({ length: 6000 }, (_, at) => `U${at},${at === 5500 ? 0 : 5}`);
  for (const more of ['', 'require armour < 9;']) {
    const game = `${rules.replace('life hp;', `life hp; ${more}`)}units Pack from "r.csv" as Beast`;
    const { stderr } = await fray(['check', 'a.fray'], {
      cwd: folderWith({ 'a.fray': game, 'r.csv': ['name,hp', ...rows].join('\n') }),
    });
    expect(stderr.match(/^error.*/gm)).toEqual([expect.stringMatching(/U5500.* would enter with no hp/)]);
  }
});

test('dice in a sheet roll as dice rollers write them', async () => {
  const dice = {
    Plain: '1D3+1',
    Best: '4d6kh3',
    Worst: '2D20KL1',
    Dropped: '4d6dl1',
    Wild: '2d6!',
    Hundred: 'd%',
    Noted: '1d8 slashing',
  };
  const cases = [
    ['Plain', '3', 4],
    ['Best', '2, 6, 1, 5', 13],
    ['Worst', '17, 4', 4],
    ['Dropped', '3, 3, 1, 4', 10],
    ['Wild', '6, 2, 3', 11],
    ['Hundred', '87', 87],
    ['Noted', '7', 7],
  ];
  const cwd = folderWith({
    'arms.xlsx': workbookOf({ Arms: [['name', 'harm'], ...Object.entries(dice)] }),
    'a.fray': [
      'table Arms from "arms.xlsx" { harm: dice }',
      ...cases.map(
        ([name, rolls, sum]) => `test "${name}" { rolls ${rolls}; assert Arms.${name}.harm == ${sum} }`,
      ),
    ].join('\n'),
  });
  expect((await fray(['test', 'a.fray'], { cwd })).stdout).toContain('7 passed');
  expect((await fray(['show', 'a.fray', 'Best'], { cwd })).stdout).toMatch(/harm +4d6kh3/);
});
