import { folderWith, fray } from '../testing/index.ts';

const cwd = folderWith({
  'party.fray': `use quest
unit Sigrid: Hero { hp = 60; strength = 35; speed = 20; intelligence = 5; job Warrior; wears "Viking Helmet", "Life Sword" }
unit Wren: Hero { hp = 40; strength = 9; speed = 30; intelligence = 33; job Thief }
roster Ducks { Sigrid, Wren; gold = 10 }
roster Nobody { }
`,
  'illegal.fray':
    'use quest\nunit Odo: Hero { hp = 1; strength = 1; speed = 1; intelligence = 1\n  wears "Viking Helmet" }\n',
});
const show = (...argv) => fray(['show', ...argv], { cwd });

test.each([
  ['party.fray', 'Sigrid'],
  ['party.fray', 'Ducks'],
  ['party.fray', 'Nobody'],
  ['squads', 'Spy'],
])('the sheet from %s of %s', async (file, name) => {
  const { code, stdout } = await show(file, name);
  expect(code).toBe(0);
  expect(stdout).toMatchSnapshot();
});

test('a class is shown freshly rolled, by the seed', async () => {
  const rolled = async (seed) => (await show('iron', 'Wizard', '--seed', seed)).stdout;
  expect(await rolled('1')).toBe(await rolled('1'));
  expect(await rolled('1')).not.toBe(await rolled('2'));
});

test.each([
  ['party.fray', 'Sigird', 'did you mean `Sigrid`?'],
  ['qeust', 'Sigrid', 'did you mean `quest`?'],
  ['party.fray', 'Hero', 'hp'],
  ['illegal.fray', 'Odo', 'illegal.fray:3:'],
])('showing %s %s is refused', async (file, name, help) => {
  expect(await show(file, name)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(help),
  });
});
