import { entryOf, required, type Build } from '@fray/abi';
import type { Program, Test } from '@fray/checker';
import { CompileError, compileTest, compileTestsTogether, groupsOfTests } from '@fray/compiler';
import { runTest, type TestResult } from '@fray/engine';

function sharedBuilds(program: Program, group: Test[]): Build[] {
  try {
    return group.length > 1 ? compileTestsTogether(program, group) : [];
  } catch (error) {
    // It belongs to one of the tests, which will meet it again.
    if (error instanceof CompileError) return [];
    throw error;
  }
}

/**
 * Gives a function that runs any of these tests. Where they can, they share one build of the rules. That cannot word a
 * failure in each one's own terms, so a test that does not pass is run again by itself.
 */
export function testRunner(program: Program, tests: readonly Test[]): (test: Test) => TestResult {
  const groups = groupsOfTests(tests);
  const builds = new Map<Test[], Build[]>();
  return (test) => {
    const group = required(groups.get(test));
    const shared = entryOf(builds, group, () => sharedBuilds(program, group))[group.indexOf(test)];
    const passes = shared && !shared.players && runTest(shared).kind === 'passed';
    return passes ? { kind: 'passed' } : runTest(compileTest(program, test));
  };
}
