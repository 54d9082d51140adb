import { join } from 'node:path';
import { load } from '@fray/node/library';
import { folderWith } from '@fray/node/testing';

function warningsOf(...names) {
  const roster = Buffer.from(`name,hp\n${names.map((name) => `${name},5\n`).join('')}`, 'latin1');
  const folder = folderWith({
    'a.csv': roster,
    'a.fray': 'class Beast { life hp }\nunits All from "a.csv" as Beast',
  });
  return load(join(folder, 'a.fray')).warnings.map(({ message }) => message);
}

test.each([
  ['Windows-1251', ['\xce\xf0\xea', '\xcc\xe0\xe3']],
  ['Shift JIS', ['\x97\x45\x8e\xd2', '\x83\x58\x83\x89\x83\x43\x83\x80']],
])('names in %s draw a warning', (_, names) => {
  expect(warningsOf(...names)).toEqual([
    expect.stringContaining('looks like text in a code page that is not read'),
  ]);
});

test('Western names draw none', () => {
  expect(warningsOf('Épée', 'Núñez', 'Þórður', 'Zoë')).toEqual([]);
});
