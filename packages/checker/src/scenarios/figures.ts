import { counted, FIGURES, type FigureKind } from '@fray/abi';
import type * as S from '@fray/parser';
import { didYouMean, quote, report, textOf, type Context } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import type { FigurePattern, Named } from '../program/index.ts';
import { checkNumber } from './numbers.ts';
import type { Outcomes } from './statistics.ts';
import { tidy } from './steps.ts';

const EXAMPLES = {
  breakdowns: 'health[3]',
  choices: 'reward[Jab]',
  stages: '"Chapter 3"',
  units: 'Ana',
  attrition: 'Ana["Chapter 3"]',
};

export function exampleOf(kind: FigureKind): string {
  return `${kind}(${EXAMPLES[FIGURES[kind].group]})`;
}

/** `a[b][c]` as `a`, `b` and `c`. */
function partsOf(syntax: S.Expression): S.Expression[] {
  return syntax.kind === 'index' ? [...partsOf(syntax.object), syntax.index] : [syntax];
}

function keyCountOf({ draft, keyedMeasures }: Outcomes, name: string): number | undefined {
  return (
    keyedMeasures.find((each) => each.name === name)?.keys.length ??
    draft.context.program.keyedRecords.get(name)
  );
}

/** `mean` and `percentile` are, if they are given a key or a measure that has keys. */
export function isAboutFigures(outcomes: Outcomes, kind: string, [first]: S.Expression[]): boolean {
  if (kind !== 'mean' && kind !== 'percentile') return Object.hasOwn(FIGURES, kind);
  return (
    first?.kind === 'index' || (first?.kind === 'name' && keyCountOf(outcomes, first.name.text) !== undefined)
  );
}

/** As the tables write it. Whether there is such a key shows only when battles are played. */
function keyText(context: Context, syntax: S.Expression): string | undefined {
  if (syntax.kind === 'name') return syntax.name.text;
  if (syntax.kind === 'member' && syntax.object.kind === 'name') return syntax.name.text;
  const written = textOf(context, syntax.span);
  if (['true', 'false', 'none'].includes(written)) return written;
  const number = checkNumber(context, syntax, 'a key');
  return number === undefined ? undefined : String(tidy(number));
}

/** The names that the first part of a path may have, with what such a thing is called. Undefined if it may be any. */
function subjectsOf(
  outcomes: Outcomes,
  kind: FigureKind,
): { noun: string; named: Map<string, Named | undefined> } | undefined {
  const { ledger, actionNames, program } = outcomes.draft.context;
  const byName = (things: Named[]): Map<string, Named> => new Map(things.map((each) => [each.name, each]));
  switch (FIGURES[kind].group) {
    case 'breakdowns': {
      const records = [...ledger.records.values()].filter(({ name }) => program.keyedRecords.has(name));
      return { noun: 'measure with keys', named: byName([...outcomes.keyedMeasures, ...records]) };
    }
    case 'choices':
      return {
        noun: 'action or pick',
        named: new Map([
          ...[...actionNames.keys()].map((name) => [name, undefined] as const),
          ...ledger.picks,
        ]),
      };
    case 'stages':
      return undefined;
    default:
      return { noun: 'unit', named: byName([...program.classes, ...program.templates]) };
  }
}

function isSubject(outcomes: Outcomes, kind: FigureKind, name: string, span: S.Span): boolean {
  const { context } = outcomes.draft;
  const subjects = subjectsOf(outcomes, kind);
  const declared = subjects?.named.get(name);
  if (declared) noteReference(context, span, declared);
  if (!subjects || subjects.named.has(name)) return true;
  report(context, span, `there is no ${subjects.noun} ${quote(name)}`, {
    label: didYouMean(context, name, () => subjects.named.keys()),
  });
  return false;
}

/** `take_rate(reward[Jab], Team)`. Whatever is left out, from the right, stands for all that there are. */
export function checkFigures(
  outcomes: Outcomes,
  word: string,
  args: S.Expression[],
  span: S.Span,
): FigurePattern | undefined {
  const { draft, contest } = outcomes;
  const { context } = draft;
  const refuse = (message: string, hint?: string): undefined => void report(context, span, message, { hint });
  if (word === 'percentile')
    return refuse(
      'a measure with keys has a mean, but no percentiles',
      'Record the samples of that key under a name of their own.',
    );
  const of = word as FigureKind;
  const { group } = FIGURES[of];
  const [subject, team, extra] = args;
  const written = subject ? partsOf(subject) : [];
  const [head] = written;
  if (extra || (team && (team.kind !== 'name' || of === 'mean')) || (head && head.kind !== 'name'))
    return refuse(`${quote(of)} is written like ${quote(exampleOf(of))}`);
  if ((group === 'stages' || group === 'attrition') && contest && !('side' in contest))
    return refuse(
      `${quote(of)} is about the stages of a crawl or mission, and this scenario has none`,
      group === 'attrition' ? 'For one battle, there is `survival_rate`.' : undefined,
    );

  const path = written.map((part) => keyText(context, part));
  const [name] = path;
  if (!path.every((part) => part !== undefined) || (head && !isSubject(outcomes, of, name ?? '', head.span)))
    return undefined;
  const parts = FIGURES[of].parts ?? 1 + (keyCountOf(outcomes, name ?? '') ?? 0);
  if (path.length > parts)
    return refuse(`${quote(name ?? '')} has ${counted(parts - 1, 'key')} here, not ${path.length - 1}`);
  return {
    kind: 'figure',
    of,
    path,
    team: team?.kind === 'name' ? team.name.text : undefined,
    isWhole: path.length === parts,
  };
}
