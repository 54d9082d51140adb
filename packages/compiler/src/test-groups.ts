import { entryOf } from '@fray/abi';
import { sidesOf, type Test } from '@fray/checker';
import { playingTeamsOf } from './plan.ts';

/** All that the compiled rules take from a test, other than names and places for messages. Undefined if it changes the rules. */
function rulesOf({ contest, settings, roundLimit, maxRounds, rolls }: Test): string | undefined {
  if (settings.length > 0 || roundLimit || !['battle', 'crawl', 'team'].includes(contest.kind))
    return undefined;
  return String([
    contest.kind,
    sidesOf(contest).length,
    playingTeamsOf(contest),
    maxRounds,
    rolls !== undefined,
  ]);
}

/** For each test, those that can share one build with it, itself included. */
export function groupsOfTests(tests: readonly Test[]): Map<Test, Test[]> {
  const groups = new Map<string | Test, Test[]>();
  return new Map(
    tests.map((test) => {
      const group = entryOf(groups, rulesOf(test) ?? test, () => []);
      group.push(test);
      return [test, group];
    }),
  );
}
