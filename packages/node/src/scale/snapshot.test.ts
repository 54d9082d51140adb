import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { workbookOf } from '@fray/checker/testing';
import { programOf } from '@fray/game';
import { load } from '../library.ts';
import { folderWith } from '../testing/index.ts';
import { gamesOf, snapshotOf } from './snapshot.ts';

const book = (name: string) =>
  workbookOf({
    Beasts: [
      ['name', 'hp'],
      [name, 38],
    ],
  });

test('a snapshot holds a workbook as it was loaded, whatever has been saved since', () => {
  const folder = folderWith({
    'a.fray': 'class Beast { life hp }\nunits Pack from "b.xlsx" as Beast',
    'b.xlsx': book('Ox'),
  });
  const game = load(join(folder, 'a.fray'));
  writeFileSync(join(folder, 'b.xlsx'), book('Cat'));
  const restored = gamesOf(snapshotOf([game]));
  expect(restored.flatMap((each) => programOf(each).templates.map(({ name }) => name))).toEqual(['Ox']);
});
