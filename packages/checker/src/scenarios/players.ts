import type { GoalLine, Span } from '@fray/parser';
import { requirePure } from '../analysis/purity.ts';
import { checkExpression } from '../code/expressions.ts';
import type { Scope } from '../code/scope.ts';
import { quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { readText } from '../files/read.ts';
import type { Expression } from '../program/code.ts';
import type { Contest, Scenario } from '../program/scenarios.ts';
import { phraseType } from '../types/describe.ts';
import { BOOL, fits, NUMBER } from '../types/types.ts';
import { placeOfLearned } from './contests.ts';
import type { Draft } from './draft.ts';
import { reportSeveralSides, sidesNamed } from './in-play.ts';

export function checkGoals(
  draft: Draft,
  contest: Contest | undefined,
  scope: Scope,
  lines: GoalLine[],
): Scenario['goals'] {
  const { context } = draft;
  const goals = new Map<number, Expression>();
  const places = new Map<number, Span>();
  for (const { side, value: written } of lines) {
    const value = checkExpression(scope, written);
    if (!fits(value.type, NUMBER) && !fits(value.type, BOOL))
      report(
        context,
        written.span,
        `a goal is a number, or true or false, but this is ${phraseType(value.type)}`,
      );
    requirePure(context, value, 'a goal');
    if (!contest) continue;
    const [position, ...others] = sidesNamed(draft, contest, side);
    const earlier = position === undefined ? undefined : places.get(position);
    if (position === undefined) {
      report(context, side.span, `${quote(side.text)} is not a side of this scenario`, {
        hint:
          contest.kind === 'league'
            ? 'The entrants of a league play to win.'
            : 'Name the side as the line that plays it does.',
      });
    } else if (others.length > 0) reportSeveralSides(draft, side, others.length + 1);
    else if (earlier) reportDuplicate(context, `${quote(side.text)} has two goals`, side.span, earlier);
    else {
      goals.set(position, value);
      places.set(position, side.span);
    }
  }
  return goals;
}

/** A file that is missing is no mistake yet, since `fray learn` has to load the game too. */
export function readPlayerFile(context: Context, contest: Contest): void {
  const span = placeOfLearned(contest);
  const { program, files } = context;
  if (!span || program.playerFile) return;
  program.playerFile = `${program.file.replace(/\.fray$/i, '')}.player`;
  if (files.read(program.playerFile)) readText(context, program.playerFile, span);
}
