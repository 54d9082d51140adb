import { MAX_UNITS, withCommas } from '@fray/abi';
import type { Span } from '@fray/parser';
import { walk } from '../analysis/walk.ts';
import { howMany, quote, report, type Context } from '../context/context.ts';
import { roomAround } from '../data/levels/reach.ts';
import {
  fixedFoes,
  fixedLevel,
  fixedMission,
  lifeOf,
  type Contest,
  type Fight,
  type Level,
  type Mission,
  type Roster,
  type Statement,
} from '../program/index.ts';
import { arrivalsIn, rulesCode } from './arrivals.ts';
import { levelsOf, missionsOf, rostersOf, sidesOf } from './contests.ts';
import { optionsOf, type Draft } from './draft.ts';
import { largestValue } from './param-values.ts';

type CombatStep = Statement & { kind: 'fight' | 'crawl' };

/** Checks, before any run, that every team can fight and has somewhere to stand. */
export function checkLineups(draft: Draft, contest: Contest): void {
  const { context } = draft;
  const seats =
    contest.kind === 'league'
      ? [{ rosters: contest.entrants, span: contest.span }]
      : sidesOf(contest).map((side) => ({ rosters: rostersOf(side), span: side.span }));
  const steps = missionsOf(contest).flatMap(combatSteps);
  const fights =
    ['battle', 'league', 'crawl'].includes(contest.kind) || (steps.length > 0 && !recruitsFighters(context));
  for (const { rosters, span } of fights && !context.program.rules.isVictoryManual ? seats : []) {
    const lifeless = rosters.find((roster) => !hasLife(draft, roster));
    if (lifeless) reportLifeless(context, lifeless, span, steps[0]);
  }

  const sizes = seats.map(({ rosters }) =>
    rosters.reduce((most, each) => Math.max(most, sizeOf(draft, each)), 0),
  );
  const [visitors = 0] = sizes;
  const teams = contest.kind === 'league' ? [visitors, visitors] : sizes;
  const levels = levelsOf(contest).flatMap((choice) => optionsOf(choice));
  const stages = levels.length > 0 ? levels : [undefined];
  const fits = stages.every((level) =>
    checkStage(context, contest.span, level, teams, contest.kind === 'crawl'),
  );
  if (fits) steps.every((step) => checkStep(draft, step, visitors));
}

/** What is wrong with a mission's battles whoever is sent. */
export function checkMissionSteps(context: Context, mission: Mission): void {
  const draft: Draft = { context, standIns: new Map(), sweeps: [], settings: [], sets: new Map() };
  for (const step of combatSteps(mission)) {
    if (step.kind === 'fight' && !context.program.rules.isVictoryManual) checkHasFoes(context, step);
    checkStep(draft, step, 1);
  }
}

function checkHasFoes(context: Context, step: Fight): void {
  const foes = fixedFoes(step);
  if (foes && !foes.entries.some(({ template }) => lifeOf(template.class)))
    reportLifeless(context, foes, step.span, undefined);
  if (step.foes || (step.level && fixedLevel(step.level)?.occupants.length !== 0)) return;
  report(context, step.span, 'a battle with no foes is won before it starts', {
    hint: 'Name a roster, or draw units on the level. For other ways to win, write `rules { victory manual }`.',
  });
}

/** Those of the missions that it names too. */
export function combatSteps(mission: Mission): CombatStep[] {
  const steps: CombatStep[] = [];
  const missions = new Set([mission]);
  for (const { body } of missions) {
    walk(body, (node) => {
      if (node.kind === 'fight' || node.kind === 'crawl') steps.push(node);
      if (node.kind === 'submission') missions.add(fixedMission(node.mission) ?? mission);
    });
  }
  return steps;
}

export function countOf(draft: Draft, entry: Roster['entries'][number]): number {
  return (entry.count && largestValue(draft, entry.count)) ?? 1;
}

function sizeOf(draft: Draft, roster: Roster): number {
  return roster.entries.reduce((sum, entry) => sum + countOf(draft, entry), 0);
}

function hasLife(draft: Draft, roster: Roster): boolean {
  return roster.entries.some((entry) => lifeOf(entry.template.class) && countOf(draft, entry) > 0);
}

function recruitsFighters(context: Context): boolean {
  const { named, any } = arrivalsIn(rulesCode(context.program), ['recruit', 'replace']);
  return any || [...named].some((template) => lifeOf(template.class));
}

function reportLifeless(context: Context, roster: Roster, span: Span, step: CombatStep | undefined): void {
  // A roster or class with a mistake in it may only seem lifeless.
  if (context.incomplete || context.broken.has(roster.name)) return;
  const member = roster.entries.find(({ template }) => !lifeOf(template.class))?.template;
  report(
    context,
    span,
    `${quote(roster.name)} cannot fight: ${member ? 'nobody in it has a life' : 'it is empty'}`,
    {
      related: step && [{ span: step.span, label: 'this step is a fight' }],
      hint:
        member &&
        `Declare one in ${member.class.name} or in a class based on it, as in \`life health\`. ` +
          'For a game that is won in another way, put `victory manual` in the rules.',
    },
  );
}

function checkStep(draft: Draft, step: CombatStep, visitors: number): boolean {
  const { context } = draft;
  if (step.kind === 'crawl') {
    return step.levels.every((level) => checkStage(context, step.span, fixedLevel(level), [visitors], true));
  }
  const foes = fixedFoes(step);
  return checkStage(
    context,
    step.span,
    fixedLevel(step.level),
    foes ? [visitors, sizeOf(draft, foes)] : [visitors],
    false,
  );
}

function checkStage(
  context: Context,
  span: Span,
  level: Level | undefined,
  teams: number[],
  isCrawl: boolean,
): boolean {
  const arriving = teams.reduce((sum, size) => sum + size, 0);
  const units = arriving + (level?.occupants.length ?? 0);
  if (units > MAX_UNITS) {
    report(context, span, `this battle has ${withCommas(units)} units`, {
      label: `the limit is ${withCommas(MAX_UNITS)}`,
    });
    return false;
  }
  if (!level) return true;

  const related = [{ span: level.span, label: 'the level is here' }];
  const starts = teams.map((_, at) => (isCrawl ? level.entrances : (level.starts.get(at + 1) ?? [])));
  const missing = starts.findIndex((spots) => spots.length === 0);
  if (missing >= 0) {
    const [mark, who] = isCrawl
      ? ['@', 'the visitors start']
      : [String(missing + 1), `side ${missing + 1} starts`];
    report(context, span, `${quote(level.name)} has no ${quote(mark)} to mark where ${who}`, {
      related,
      hint: missing >= 9 ? 'A level has room for nine sides, marked `1` to `9`.' : undefined,
    });
    return false;
  }
  const { grid } = context.program.rules;
  const groups = [
    ...teams.map((size, at) => ({ size, spots: starts[at] ?? [] })),
    { size: arriving, spots: starts.flat() },
  ];
  for (const { size, spots } of groups) {
    const room = size <= spots.length ? size : roomAround(level, spots, grid);
    if (room >= size) continue;
    report(
      context,
      span,
      `${quote(level.name)} has ${howMany(room, 'free tile')} for ${size} units to start on`,
      { related },
    );
    return false;
  }
  return true;
}
