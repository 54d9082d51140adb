import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkProgram } from '@fray/checker';
import { compileTest, compileTestsTogether, groupsOfTests } from '@fray/compiler';
import { runTest } from '@fray/engine';
import { diskFiles, homeFolder } from '@fray/node';
import { renderDiagnostic } from '@fray/parser';

const here = join(homeFolder, 'conformance/language');

/** Runs `judge` on what each `test` block in a folder's programs says, optimised or not, alone or among the others: nothing, if it passes. */
function eachTestBlock(folder, judge) {
  describe.each(readdirSync(folder).filter((name) => name.endsWith('.fray')))('%s', (name) => {
    const { program, diagnostics, sources } = checkProgram(join(folder, name), diskFiles());
    const render = (diagnostic) =>
      renderDiagnostic(diagnostic, sources).replace(/(?<=┌─ ).*/g, (place) => basename(place));
    if (diagnostics.length > 0) throw new Error(diagnostics.map(render).join('\n'));

    const groups = groupsOfTests(program.tests);
    const shared = new Map();
    for (const block of program.tests) {
      test(block.name, () => {
        const result = runTest(compileTest(program, block));
        expect(runTest(compileTest(program, block, { optimise: true }))).toEqual(result);
        const group = groups.get(block);
        if (group.length > 1) {
          if (!shared.has(group)) shared.set(group, compileTestsTogether(program, group));
          expect(runTest(shared.get(group)[group.indexOf(block)]).kind).toBe(result.kind);
        }
        judge(result.kind === 'passed' ? undefined : `${result.kind}\n${render(result.diagnostic)}`);
      });
    }
  });
}

describe('the language', () => eachTestBlock(here, (said) => expect(said).toBeUndefined()));

describe('a rule that fails', () =>
  eachTestBlock(join(here, 'failures'), (said) => {
    expect(said).toBeDefined();
    expect(said).toMatchSnapshot();
  }));
