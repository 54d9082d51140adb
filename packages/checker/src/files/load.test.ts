import { checkProgram } from '../check-program.ts';
import { check, messages } from '../testing/check.ts';
import { memoryFiles } from './files.ts';

const bundled = {
  ...memoryFiles({ 'bundled/duel.fray': 'param sides = 6' }),
  ruleset: (name) => (name === 'duel' ? 'bundled/duel.fray' : undefined),
  rulesets: () => ['duel'],
};

test('a file is loaded once however it is reached, and paths start at the file that says them', () => {
  const { program } = check('use "a/one.fray"\nuse "./a/../shared.fray"\nparam last = first', {
    'a/one.fray': 'use "../shared.fray"\nparam middle = 2',
    'shared.fray': 'param first = 1',
  });
  expect(program.params.map((param) => param.name)).toEqual(['first', 'middle', 'last']);
});

test('scenarios and tests are not inherited', () => {
  const { program } = check('use "other.fray"', {
    'other.fray': 'class C { life hp = 1 }\nscenario S { battle C vs C }\ntest T { team C }',
  });
  expect([program.scenarios, program.tests]).toEqual([[], []]);
});

test('a bundled ruleset is used by its name, and a misspelt one is the only error', () => {
  const run = (text) => checkProgram('main.fray', memoryFiles({ 'main.fray': text }, bundled));
  expect(run('use duel\nparam more = sides + 1').program.params).toHaveLength(2);
  expect(run('use dual\nparam more = sides + 1').diagnostics).toMatchSnapshot();
});

test('loops and missing files are reported at the line that asks', () => {
  const said = [
    messages('use "main.fray"'),
    messages('use "a.fray"', { 'a.fray': 'use "b.fray"', 'b.fray': 'use "./main.fray"' }),
    messages('use "gone.fray"\nunit A: FromThere'),
    messages('use "rules"', { 'rules/a.fray': '' }),
    messages('use "huge.fray"', { 'huge.fray': ' '.repeat(21 * 1024 * 1024) }),
    messages('use ""'),
  ];
  expect(said.join('\n\n')).toMatchSnapshot();
});

test('a missing entry file is one error', () => {
  const { diagnostics } = checkProgram('gone.fray', memoryFiles({}), { overrides: ['x=1'] });
  expect(diagnostics.map((each) => each.message)).toEqual(['cannot find `gone.fray`']);
});
