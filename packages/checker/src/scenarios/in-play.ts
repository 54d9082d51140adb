import type { Name } from '@fray/parser';
import { trialScope, type Scope } from '../code/scope.ts';
import { quote, report } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import { classTemplate } from '../declarations/class-template.ts';
import type * as P from '../program/index.ts';
import { fixedFoes, fixedLevel } from '../program/index.ts';
import { commonAncestor, required, TEAM, unitOf } from '../types/types.ts';
import { arrivalsIn, rulesCode } from './arrivals.ts';
import { levelsOf, missionsOf, rostersOf, sidesOf } from './contests.ts';
import { findStandIn, mistake, optionsOf, standInValue, type Draft } from './draft.ts';
import { combatSteps, countOf } from './lineups.ts';

/** The team of the units that are drawn on a map. */
const DUNGEON = 'Dungeon';

/** In measures, setups and tests, the name of a unit or roster means the one in play. */
export function inPlayScopes(draft: Draft, contest: P.Contest | undefined): (inTest: boolean) => Scope {
  const { context } = draft;
  const summonedHere = new Set<string>();

  const resolve = (name: Name, wanted: P.Type | undefined): P.Expression | undefined => {
    const wantedKind = wanted && required(wanted).kind;
    const standIn = draft.standIns.get(name.text);
    if (standIn && standIn.role !== 'team') return standInValue(draft, name);
    const global = context.globals.get(name.text);
    if (!standIn && wantedKind === 'template') summonedHere.add(name.text);
    if (!standIn && (wantedKind === 'template' || wantedKind === 'member' || wantedKind === 'roster'))
      return undefined;
    const isTeam = standIn || global?.kind === 'roster' || global?.kind === 'roster-set';
    const isUnit = global?.kind === 'template' || global?.kind === 'class';
    if (!contest) return isTeam || isUnit ? mistake(name.span) : undefined;

    const sides = sidesNamed(draft, contest, name);
    if (!isTeam && !isUnit && sides.length === 0) {
      const isDungeon = name.text === DUNGEON && !global && levelsOf(contest).length > 0;
      const side = contest.kind === 'league' ? 2 : sidesOf(contest).length;
      return isDungeon ? { kind: 'team-in-play', side, type: TEAM, span: name.span } : undefined;
    }
    if (global) noteReference(context, name.span, global.value);
    if (!isUnit || (wantedKind === 'team' && sides.length > 0)) {
      return sideInPlay(draft, contest, name, sides, wantedKind === 'team');
    }
    if (global.kind === 'template') return unitInPlay(draft, contest, name, global.value, summonedHere);
    const template = classTemplate(global.value);
    const plays = presenceOf(draft, contest, template).most > 0;
    return plays ? unitInPlay(draft, contest, name, template, summonedHere) : undefined;
  };
  return (inTest) => trialScope(context, { inTest, names: () => draft.standIns.keys(), resolve });
}

/** The positions of the sides that a name stands for in every variant. */
export function sidesNamed(draft: Draft, contest: P.Contest, name: Name): number[] {
  const standIn = findStandIn(draft, name);
  return sidesOf(contest).flatMap(({ roster }, position) => {
    if (standIn) return standIn.role === 'team' && standIn.choice === roster ? [position] : [];
    const named = roster.kind === 'random' ? roster.set : roster.kind === 'fixed' ? roster.value : undefined;
    return named?.name === name.text ? [position] : [];
  });
}

export function reportSeveralSides(draft: Draft, name: Name, count: number): void {
  report(
    draft.context,
    name.span,
    `${quote(name.text)} is on ${count} sides, so it is not clear which is meant`,
    {
      hint: `Give one side a name of its own, as in \`set first = ${name.text}\` and \`battle first vs …\`.`,
    },
  );
}

function sideInPlay(
  draft: Draft,
  contest: P.Contest,
  name: Name,
  sides: number[],
  asTeam: boolean,
): P.Expression {
  const [position] = sides;
  const side = position === undefined ? undefined : sidesOf(contest)[position];
  if (position === undefined || !side) {
    const rosters = contest.kind === 'league' ? contest.entrants : sidesOf(contest).flatMap(rostersOf);
    return reportAbsent(
      draft,
      name,
      rosters.some((roster) => roster.name === name.text),
    );
  }
  if (sides.length > 1) {
    reportSeveralSides(draft, name, sides.length);
    return mistake(name.span);
  }
  const loners = rostersOf(side).map((roster) => {
    const template = roster.entries[0]?.template;
    return template?.name === roster.name ? template.class : undefined;
  });
  if (asTeam || loners.includes(undefined))
    return { kind: 'team-in-play', side: position, type: TEAM, span: name.span };
  return { kind: 'sole-unit', side: position, type: unitOf(loners.reduce(commonAncestor)), span: name.span };
}

function unitInPlay(
  draft: Draft,
  contest: P.Contest,
  name: Name,
  template: P.Template,
  summonedHere: Set<string>,
): P.Expression {
  const { least, most } = presenceOf(draft, contest, template);
  if (most > 1) {
    report(
      draft.context,
      name.span,
      `there are ${most} of ${quote(name.text)} in play, so it is not clear which is meant`,
      {
        hint: `Reach them through a list, as in \`units.of(${template.class.name})\`.`,
      },
    );
    return mistake(name.span);
  }
  if (least === 0 && !summonedHere.has(name.text)) {
    const { named, any } = arrivalsIn(rulesCode(draft.context.program), ['spawn', 'recruit', 'replace']);
    if (!any && !named.has(template)) return reportAbsent(draft, name, most > 0);
  }
  return { kind: 'unit-in-play', template, type: unitOf(template.class), span: name.span };
}

function reportAbsent(draft: Draft, name: Name, sometimes: boolean): P.Expression {
  report(
    draft.context,
    name.span,
    `${quote(name.text)} is ${sometimes ? 'not in every battle' : 'not in play'} here`,
    {
      hint: sometimes
        ? 'Use the name that is swept, or reach the units through `teams` or `units`.'
        : undefined,
    },
  );
  return mistake(name.span);
}

/** How many units are made from a template, in the variants with the fewest and the most. */
function presenceOf(draft: Draft, contest: P.Contest, template: P.Template): { least: number; most: number } {
  const inRoster = (roster: P.Roster | undefined): number =>
    (roster?.entries ?? []).reduce(
      (sum, entry) => sum + (entry.template === template ? countOf(draft, entry) : 0),
      0,
    );
  const inLevel = (level: P.Level | undefined): number =>
    level?.occupants.filter((each) => each.template === template).length ?? 0;
  const inMission = (mission: P.Mission): number =>
    combatSteps(mission)
      .flatMap((step) =>
        step.kind === 'crawl'
          ? step.levels.map(fixedLevel).map(inLevel)
          : [inRoster(fixedFoes(step)), inLevel(fixedLevel(step.level))],
      )
      .reduce((sum, count) => sum + count, 0);

  const alternatives = [
    contest.kind === 'league' ? contest.entrants.map(inRoster) : [],
    ...sidesOf(contest).map((side) => rostersOf(side).map(inRoster)),
    ...levelsOf(contest).map((choice) => optionsOf(choice).map(inLevel)),
    missionsOf(contest).map(inMission),
  ].filter((counts) => counts.length > 0);
  const total = (pick: (a: number, b: number) => number): number =>
    alternatives.reduce((sum, counts) => sum + counts.reduce((a, b) => pick(a, b)), 0);
  return { least: total(Math.min), most: total(Math.max) };
}
