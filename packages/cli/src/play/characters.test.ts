import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@fray/node/testing';
import { fray } from '../testing/fray.ts';

const play = (game, answers, cwd = folderWith()) =>
  fray(['play', game, '--seed', '5'], { cwd, input: `${answers.join('\n')}\n` });
const torv = ['create', 'Warrior', 'Torv', '150', '30', '8'];

describe('creating', () => {
  test('a bad value is asked for again at once, with the reason', async () => {
    const answers = [
      'create',
      'Wizrd',
      'Wizard',
      'Warrior',
      'Isolé',
      'lots',
      '3,00',
      '0',
      '1 }',
      '80',
      '-1',
      '30',
      '20',
    ];
    const { code, stdout } = await play('iron', answers);
    expect(code).toBe(0);
    expect(stdout).toMatchSnapshot();
  });

  test('stats are rolled once, from the class or from typed dice', async () => {
    const { stdout } = await play('iron', ['create', 'Warrior', 'Torv', '', '70..71', '100 + d4', 'list']);
    const lines = [
      ...stdout.matchAll(/Torv \(Warrior\): hp (1\d\d|200), stamina 7[01], strength 10[1-4]\n/g),
    ];
    expect(lines.map(([line]) => line)).toEqual([lines[0][0], lines[0][0]]);
  });

  test('any class will do: enums, lists, formulas and labels', async () => {
    const cwd = folderWith({
      'pets.fray': `enum Element { fire, water }
        class Pet { life hp; stat kind: Element; stat likes: [Element]; formula bite = d4; label home }`,
    });
    const answers = [
      'create',
      'Rex "the" Dog',
      '',
      '9',
      'fier',
      'fire',
      'fire, water',
      '2d6',
      'Oslo; #1',
      'save',
      'rex',
    ];
    const { stdout } = await play('pets.fray', answers, cwd);
    expect(stdout).toContain('hp has no default');
    expect(stdout).toContain('did you mean `fire`?');
    expect(readFileSync(join(cwd, 'rex.fray'), 'utf8')).toMatchSnapshot();
    expect(await fray(['check', 'rex.fray'], { cwd })).toMatchObject({ code: 0 });
  });
});

describe('importing', () => {
  const imported = async (csv, ...answers) =>
    play('iron', ['import', 'club.csv', ...answers], folderWith({ 'club.csv': csv }));

  test('rows become characters', async () => {
    const { stdout } = await imported(
      'name;class;hp;stamina/mana;strength/intelligence\nTorv;Warrior;150,5;30;8\n=Isolé;Wizard;80;30;20\n',
    );
    expect(stdout).toContain('Torv (Warrior): hp 150.5, stamina 30, strength 8\n');
    expect(stdout).toContain('=Isolé (Wizard): hp 80, mana 30, intelligence 20\n');
  });

  test('a missing class is asked for', async () => {
    expect((await imported('name\nTorv\n', 'Wizard')).stdout).toMatch(
      /Torv \(Wizard\): hp \d+, mana \d+, intelligence \d+/,
    );
  });

  test('vague columns are asked for, and never rolled', async () => {
    const csv = 'name,class,hp,resource,power\nTorv,Warrior,150,30,8\n';
    const { stdout } = await imported(csv, 'name, class, hp, stamina/mana, strength/intelligence');
    expect(stdout).toContain('Torv (Warrior): hp 150, stamina 30, strength 8\n');
    expect((await imported(csv, '')).stdout).toContain('Nothing was imported.');
  });

  test('a broken row is named, and nothing comes in', async () => {
    const { stdout, stderr } = await imported('name,class,hp\nTorv,Warrior,150\nIsolé,Wizard,0\n', 'list');
    expect(stderr).toContain('club.csv:3:');
    expect(stdout).toContain('There are no characters yet.');
  });
});

describe('saving', () => {
  test('the file says its format, and can be played and added to', async () => {
    const cwd = folderWith();
    await play('iron', [...torv, 'save', ''], cwd);
    await play('characters.fray', ['create', 'Wizard', 'Isolé', '80', '30', '20', 'save', ''], cwd);
    expect(readFileSync(join(cwd, 'characters.fray'), 'utf8')).toBe(`# Fray characters, format 1
use iron

unit Torv: Warrior { hp = 150; stamina = 30; strength = 8 }

unit Isolé: Wizard { hp = 80; mana = 30; intelligence = 20 }
`);
  });

  test('a file elsewhere finds its game', async () => {
    const cwd = folderWith({ 'rules/mine.fray': 'use iron' });
    await play('rules/mine.fray', [...torv, 'save', 'saves/club'], cwd);
    expect(await fray(['show', 'saves/club.fray', 'Torv'], { cwd })).toMatchObject({ code: 0 });
  });

  test('another file is replaced only on a yes, and a part of the game never', async () => {
    const cwd = folderWith({
      'notes.fray': '# mine',
      'base.fray': 'use iron',
      'game.fray': 'use "base.fray"',
    });
    const { stderr } = await play('game.fray', [...torv, 'save', 'notes', 'n', 'save', 'base'], cwd);
    expect(stderr).toContain('base.fray is part of the game being played');
    expect(['notes', 'base'].map((name) => readFileSync(join(cwd, `${name}.fray`), 'utf8'))).toEqual([
      '# mine',
      'use iron',
    ]);
  });

  test('quitting offers to save', async () => {
    const cwd = folderWith();
    expect(await play('iron', [...torv, 'quit', 'y', 'club'], cwd)).toMatchObject({ code: 0, stderr: '' });
    expect(readFileSync(join(cwd, 'club.fray'), 'utf8')).toContain('Torv');
  });

  test.each([
    ['2', 'saved in format 2'],
    ['x', 'cannot be read'],
  ])('format %s is refused', async (version, message) => {
    const cwd = folderWith({ 'club.fray': `# Fray characters, format ${version}\nuse iron\n` });
    expect(await play('club.fray', [], cwd)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test('a sheet with a mistake in every row is told briefly', async () => {
  const rows = Array.from({ length: 25 }, (_, at) => `W${at},Warrior,1..2\n`).join('');
  const folder = folderWith({ 'bad.csv': `name,class,hp\n${rows}` });
  const { stderr } = await fray(['play', 'iron'], { cwd: folder, input: 'import\nbad.csv\n' });
  expect(stderr.match(/^error/gm)).toHaveLength(20);
  expect(stderr).toContain('and 5 more');
});

test('rows that hold the same dice each roll their own, once', async () => {
  const rows = ['A', 'B', 'C'].map((name) => `${name},Warrior,roll(1..1000000)\n`).join('');
  const folder = folderWith({ 'same.csv': `name,class,hp\n${rows}` });
  const input = 'import\nsame.csv\nlist\n';
  const { stdout } = await fray(['play', 'iron', '--seed', '1'], { cwd: folder, input });
  const rolled = [...stdout.matchAll(/\(Warrior\): hp (\d+)/g)].map(([, hp]) => hp);
  expect(new Set(rolled).size).toBe(3);
  expect(rolled.slice(3)).toEqual(rolled.slice(0, 3));
});
