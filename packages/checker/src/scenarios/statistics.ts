import { FIGURES } from '@fray/abi';
import type { AimLine, ExpectLine, Expression as Syntax, Name, TrackLine } from '@fray/parser';
import { namesOf } from '../code/visible.ts';
import { type Context, didYouMean, quote, report, textOf } from '../context/context.ts';
import { noteReference, offer } from '../context/symbols.ts';
import type {
  Aim,
  Contest,
  Expectation,
  FigurePattern,
  KeyedMeasure,
  Measure,
  Statistic,
} from '../program/index.ts';
import { findTeams } from './contestants.ts';
import { rostersOf, sidesOf } from './contests.ts';
import type { Draft } from './draft.ts';
import { checkFigures, exampleOf, isAboutFigures } from './figures.ts';
import { reportSeveralSides, sidesNamed } from './in-play.ts';
import { checkInterval, checkNumber, checkRate } from './numbers.ts';
import { tidy } from './steps.ts';

/** What a scenario's statistics can be about. */
export interface Outcomes {
  draft: Draft;
  contest: Contest | undefined;
  measures: Measure[];
  keyedMeasures: KeyedMeasure[];
}

const FORMS = new Map([
  ['win_rate', 'win_rate(A)'],
  ['draw_rate', 'draw_rate'],
  ['timeout_rate', 'timeout_rate'],
  ['mean', 'mean(rounds)'],
  ['percentile', 'percentile(rounds, 90)'],
]);

export function checkExpectation(outcomes: Outcomes, line: ExpectLine): Expectation | undefined {
  const { context } = outcomes.draft;
  const statistic = checkStatistic(outcomes, line.statistic);
  if (!statistic) return undefined;
  const { bound, span } = line;
  const shared = { span, text: textOf(context, { ...span, start: line.statistic.span.start }), statistic };
  const [check, what] = isRate(statistic) ? [checkRate, 'a rate'] : [checkNumber, 'a bound'];
  if (bound.operator === 'in') {
    const ends = checkInterval(context, bound, what, check);
    const end = (value: number): Expectation['low'] => ({ value, inclusive: true });
    return ends && { ...shared, low: end(ends.low), high: end(ends.high) };
  }
  const value = check(context, bound.value, what);
  if (value === undefined) return undefined;
  const end = { value, inclusive: bound.operator.endsWith('=') };
  return bound.operator.startsWith('<')
    ? { ...shared, low: undefined, high: end }
    : { ...shared, low: end, high: undefined };
}

export function checkAim(outcomes: Outcomes, line: AimLine): Aim | undefined {
  const { context } = outcomes.draft;
  const statistic = checkAimedAt(outcomes, line.statistic);
  if (!statistic) return undefined;
  const text = textOf(context, { ...line.span, start: line.statistic.span.start });
  if (typeof line.value === 'string') return { span: line.span, text, statistic, value: line.value };
  const value = isRate(statistic)
    ? checkRate(context, line.value, 'a rate')
    : checkNumber(context, line.value, 'an aim');
  return value === undefined ? undefined : { span: line.span, text, statistic, value };
}

function checkAimedAt(outcomes: Outcomes, syntax: Syntax): Statistic | undefined {
  const statistic = checkStatistic(outcomes, syntax);
  if (statistic?.kind !== 'figure' || statistic.isWhole) return statistic;
  report(outcomes.draft.context, syntax.span, 'an aim is about one figure, and this stands for several', {
    hint: `Name every key, as in ${quote(exampleOf(statistic.of))}.`,
  });
  return undefined;
}

export function checkTracked(outcomes: Outcomes, { statistics }: TrackLine): FigurePattern[] {
  return statistics.flatMap((syntax) => {
    const statistic = checkStatistic(outcomes, syntax);
    if (statistic?.kind === 'figure') return [statistic];
    if (statistic) {
      report(outcomes.draft.context, syntax.span, '`track` is for the figures of choices, stages and units', {
        hint: 'A baseline always has the win rates and the mean of every measure.',
      });
    }
    return [];
  });
}

function isRate(statistic: Statistic): boolean {
  return (statistic.kind === 'figure' ? statistic.of : statistic.kind).endsWith('_rate');
}

function checkStatistic(outcomes: Outcomes, syntax: Syntax): Statistic | undefined {
  const { context } = outcomes.draft;
  const callee = syntax.kind === 'call' ? syntax.callee : syntax;
  const args = syntax.kind === 'call' ? syntax.arguments.map((argument) => argument.value) : [];
  if ([callee, ...args].some((part) => part.kind === 'missing')) return undefined;
  const kind = callee.kind === 'name' ? callee.name.text : '';
  if (isAboutFigures(outcomes, kind, args)) return checkFigures(outcomes, kind, args, syntax.span);
  const [first, second] = args;
  const subject = first?.kind === 'name' ? first.name : undefined;

  if ((kind === 'draw_rate' || kind === 'timeout_rate') && args.length === 0) return { kind };
  if (kind === 'win_rate' && subject && args.length === 1) return checkWinRate(outcomes, subject);
  if (kind === 'win_rate' && args.length === 0 && outcomes.contest && 'side' in outcomes.contest) {
    return { kind, of: { kind: 'side', side: 0 } };
  }
  if (kind === 'mean' && subject && args.length === 1) {
    return isMeasured(outcomes, subject) ? { kind, measure: subject.text } : undefined;
  }
  if (kind === 'percentile' && subject && second && args.length === 2) {
    const percent = checkPercent(context, second);
    return isMeasured(outcomes, subject) && percent !== undefined
      ? { kind, measure: subject.text, percent }
      : undefined;
  }

  const form = FORMS.get(kind);
  const written = first ? textOf(context, first.span) : '';
  if (form && first && !subject && written.includes('-') && context.globals.has(written)) {
    report(context, first.span, 'a name with a `-` in it needs quotes', {
      label: `write ${quote(`"${written}"`)}`,
    });
  } else if (form) {
    report(context, syntax.span, `${quote(kind)} is written like ${quote(form)}`, {
      hint:
        first && !subject
          ? 'Give the value a name with `measure name = …`, and use that name here.'
          : undefined,
    });
  } else {
    report(context, callee.span, `${quote(textOf(context, callee.span))} is not a statistic`, {
      label: didYouMean(context, kind, () => [...FORMS.keys(), ...Object.keys(FIGURES)]),
      hint: `The statistics are ${[...FORMS.values(), ...(['take_rate', 'clear_rate', 'survival_rate', 'death_rate'] as const).map(exampleOf)].map(quote).join(', ')}, and others like those.`,
    });
  }
  return undefined;
}

function checkPercent(context: Context, syntax: Syntax): number | undefined {
  const value = checkNumber(context, syntax, 'a percentile');
  if (value === undefined) return undefined;
  const percent = syntax.kind === 'number' && syntax.percent ? tidy(value * 100) : value;
  if (percent > 0 && percent < 100) return percent;
  report(context, syntax.span, 'a percentile must be more than 0 and less than 100');
  return undefined;
}

function isMeasured({ draft: { context }, measures, keyedMeasures }: Outcomes, name: Name): boolean {
  offer(context, name.span, () => measures);
  const measure = measures.find((each) => each.name === name.text);
  if (measure) noteReference(context, name.span, measure);
  const names = ['rounds', ...measures.map((each) => each.name), ...context.program.records];
  if (names.includes(name.text)) return true;
  report(context, name.span, `there is no measure ${quote(name.text)}`, {
    label: didYouMean(context, name.text, () => [
      ...names,
      ...namesOf(keyedMeasures),
      ...context.program.keyedRecords.keys(),
    ]),
  });
  return false;
}

function checkWinRate({ draft, contest }: Outcomes, name: Name): Statistic | undefined {
  if (!contest) return undefined;
  const sides = sidesNamed(draft, contest, name);
  const [side] = sides;
  const global = draft.context.globals.get(name.text);
  if (global && side !== undefined) noteReference(draft.context, name.span, global.value);
  if (sides.length > 1) reportSeveralSides(draft, name, sides.length);
  if (side !== undefined) return { kind: 'win_rate', of: { kind: 'side', side } };

  const standIn = draft.standIns.get(name.text);
  const choice = standIn?.role === 'team' ? standIn.choice : undefined;
  const teams = choice?.kind === 'fixed' ? [choice.value] : standIn ? [] : findTeams(draft, name, false);
  if (!teams) return undefined;
  const playing = new Set(
    contest.kind === 'league'
      ? contest.entrants
      : sidesOf(contest).flatMap((each) => (each.roster.kind === 'random' ? [] : rostersOf(each))),
  );
  const names = teams.filter((team) => playing.has(team)).map((team) => team.name);
  if (names.length > 0) return { kind: 'win_rate', of: { kind: 'teams', names } };
  report(draft.context, name.span, `${quote(name.text)} is not one of the teams of this scenario`, {
    related: [{ span: contest.span, label: 'they are named here' }],
  });
  return undefined;
}
