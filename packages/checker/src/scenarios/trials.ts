import { MAX_LEAGUE, withCommas } from '@fray/abi';
import type { ScenarioDeclaration, SetLine, Span, TestDeclaration } from '@fray/parser';
import { walk } from '../analysis/walk.ts';
import type { Scope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { refuseOutsideScenario } from '../declarations/tactics.ts';
import type { Contest, Scenario, Test, Trial } from '../program/index.ts';
import { checkCondition, type Condition } from './condition.ts';
import { checkContest, tacticsIn } from './contests.ts';
import { fixed, linesOf, MAX_VARIANTS, onlyOne, type Draft } from './draft.ts';
import { inPlayScopes } from './in-play.ts';
import { checkLineups, checkMissionSteps } from './lineups.ts';
import { checkMeasures } from './measures.ts';
import { checkRoll } from './numbers.ts';
import { forgetOverrides, readOverrides } from './overrides.ts';
import { checkGoals, readPlayerFile } from './players.ts';
import { checkSampling, checkSeedAndLength, checkTolerance } from './sampling.ts';
import { changesOf, draftTrial } from './settings.ts';
import { newNameOf } from './stand-ins.ts';
import { checkAim, checkExpectation, checkTracked } from './statistics.ts';
import { checkAimsAgree, checkTunes } from './tunes.ts';

type TrialSyntax = ScenarioDeclaration | TestDeclaration;

export interface TrialOptions {
  /** Each as given to `--set`: `NAME=VALUE`. */
  overrides?: readonly string[];
  /** Becomes the last measure of its scenario. */
  condition?: Condition;
}

export function checkTrials(
  context: Context,
  declarations: TrialSyntax[],
  { overrides = [], condition }: TrialOptions,
): void {
  const { program } = context;
  for (const mission of program.missions) checkMissionSteps(context, mission);

  const newNames = declarations.flatMap(changesOf).flatMap((line) => newNameOf(context, line)?.text ?? []);
  const given = declarations.length > 0 ? readOverrides(context, overrides, new Set(newNames)) : [];
  const seen = new Map<string, Span>();
  for (const declaration of declarations) {
    const { kind, name } = declaration;
    const first = seen.get(`${kind} ${name.text}`);
    if (first && name.text !== '')
      reportDuplicate(context, `two ${kind}s are named ${quote(name.text)}`, name.span, first);
    else seen.set(`${kind} ${name.text}`, name.span);
    if (declaration.kind === 'scenario')
      program.scenarios.push(...checkScenario(context, declaration, given, condition));
    else program.tests.push(...checkTest(context, declaration, given));
  }
  forgetOverrides(context, overrides);
}

function checkScenario(
  context: Context,
  syntax: ScenarioDeclaration,
  overrides: SetLine[],
  condition: Condition | undefined,
): Scenario[] {
  const { lines } = syntax;
  const { draft, contest, scope, shared } = checkShared(context, syntax, overrides);
  const { measures, keyedMeasures } = checkMeasures(context, scope(false), linesOf(lines, 'measure'));
  if (condition?.scenario === syntax.name.text)
    measures.push(
      ...checkCondition(
        scope(false),
        condition.text,
        linesOf(lines, 'measure').filter(({ keys }) => !keys),
      ),
    );
  const outcomes = { draft, contest, measures, keyedMeasures };
  const rest = {
    sweeps: draft.sweeps,
    ...checkSampling(context, lines),
    measures,
    keyedMeasures,
    goals: checkGoals(draft, contest, scope(false), linesOf(lines, 'goal')),
    tracked: linesOf(lines, 'track').flatMap((line) => checkTracked(outcomes, line)),
    expectations: linesOf(lines, 'expect').flatMap((line) => checkExpectation(outcomes, line) ?? []),
    tunes: checkTunes(draft, linesOf(lines, 'tune')),
    aims: linesOf(lines, 'aim').flatMap((line) => checkAim(outcomes, line) ?? []),
    tolerance: checkTolerance(context, lines),
  };
  checkAimsAgree(context, linesOf(lines, 'aim'));
  if (!contest) return [];
  checkVariantCount(draft, contest, syntax.name.span);
  readPlayerFile(context, contest);
  return [{ ...shared, contest, ...rest }];
}

function checkTest(context: Context, syntax: TestDeclaration, overrides: SetLine[]): Test[] {
  const { contest, scope, shared } = checkShared(context, syntax, overrides);
  const rollLines = linesOf(syntax.lines, 'rolls');
  const rolls = rollLines
    .flatMap((line) => line.values)
    .map((roll) => ({
      value: checkRoll(context, roll),
      span: roll.span,
    }));
  const body = checkBlock(scope(true), syntax.body);
  if (contest?.kind === 'league') {
    report(context, contest.span, 'a test plays one battle, not a league', {
      hint: 'Write `battle A vs B`.',
    });
  }
  for (const tactics of contest ? tacticsIn(contest) : [])
    if (tactics.kind === 'learned' || tactics.kind === 'optimal') refuseOutsideScenario(context, tactics);
  walk(contest?.kind === 'team' ? body : [], (node) => {
    if (node.kind !== 'play') return;
    report(context, node.span, 'this test has no battle to play', {
      hint: 'Add a line such as `battle A vs B`.',
    });
  });
  return contest ? [{ ...shared, contest, rolls: rollLines.length > 0 ? rolls : undefined, body }] : [];
}

interface Shared {
  draft: Draft;
  contest: Contest | undefined;
  scope: (inTest: boolean) => Scope;
  shared: Omit<Trial, 'contest'>;
}

function checkShared(context: Context, syntax: TrialSyntax, overrides: SetLine[]): Shared {
  const { name } = syntax;
  const lines = [...syntax.lines];
  const draft = draftTrial(context, syntax, overrides);
  const contests = linesOf(lines, 'battle', 'league', 'crawl', 'send', 'train', 'team');
  const line = onlyOne(context, contests, `a ${syntax.kind} plays only one thing`);
  const contest = line ? checkContest(draft, line) : noContest(context, syntax);
  if (contest) checkLineups(draft, contest);
  const scope = inPlayScopes(draft, contest);
  const setup = linesOf(lines, 'setup').flatMap(({ body }) => checkBlock(scope(false), body));
  const shared = {
    name: name.text,
    span: name.span,
    settings: draft.settings,
    sets: [...draft.sets.values()],
    setup,
  };
  return { draft, contest, scope, shared: { ...shared, ...checkSeedAndLength(draft, lines, contest) } };
}

/** A test of functions alone needs no units, and gets an empty team. */
function noContest(context: Context, { kind, name }: TrialSyntax): Contest | undefined {
  const { span } = name;
  if (kind === 'test') {
    const roster = fixed({ name: 'Team', span, entries: [], given: new Map() });
    return { kind: 'team', span, side: { span, roster, tactics: fixed({ kind: 'default' }), wearing: [] } };
  }
  report(context, span, `the scenario ${quote(name.text)} does not say what to play`, {
    hint: 'Add a line such as `battle A vs B`, or a `league`, `crawl`, `send` or `train`.',
  });
  return undefined;
}

function checkVariantCount(draft: Draft, contest: Contest, span: Span): void {
  // Only some pairings of a larger league are ever played, so they do not count.
  const entrants =
    contest.kind === 'league' && contest.entrants.length <= MAX_LEAGUE ? contest.entrants.length : undefined;
  const pairings = entrants ? entrants * (entrants - 1) : 1;
  const count = draft.sweeps.reduce((product, sweep) => product * sweep.values.length, pairings);
  if (count <= MAX_VARIANTS) return;
  const factors = [
    ...(entrants ? [`${withCommas(pairings)} pairings of ${withCommas(entrants)} entrants`] : []),
    ...draft.sweeps.map((sweep) => `${withCommas(sweep.values.length)} values of ${quote(sweep.name)}`),
  ];
  report(draft.context, span, `this scenario has ${withCommas(count)} variants`, {
    label: `the limit is ${withCommas(MAX_VARIANTS)}`,
    hint: `That is ${factors.join(' times ')}.`,
  });
}
