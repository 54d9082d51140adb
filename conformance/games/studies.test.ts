import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { compileTest } from '@fray/compiler';
import { runTest } from '@fray/engine';
import { contentsOf, programOf } from '@fray/game';
import { scenariosFolder } from '@fray/node';
import { load } from '@fray/node/library';

const files = readdirSync(scenariosFolder)
  .filter((name) => name !== 'gallery.json')
  .flatMap((game) =>
    readdirSync(join(scenariosFolder, game))
      .filter((name) => name.endsWith('.fray'))
      .map((name) => join(game, name)),
  );

describe.each(files)('%s', (file) => {
  const game = load(join(scenariosFolder, file));
  const program = programOf(game);

  test('has no warnings', () => {
    expect(contentsOf(game).warnings).toEqual([]);
  });

  for (const block of program.tests) {
    test(block.name, () => {
      expect(runTest(compileTest(program, block))).toEqual({ kind: 'passed' });
    });
  }
});
