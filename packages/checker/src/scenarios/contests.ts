import type {
  ContestLine,
  LeagueLine,
  Name,
  PolicyReference,
  Side as SideSyntax,
  TeamLine,
} from '@fray/parser';
import { standsAlone } from '../code/campaign-values.ts';
import { checkFixed } from '../constants/check.ts';
import { quote, report } from '../context/context.ts';
import { findGlobal } from '../context/globals.ts';
import { checkTactics } from '../declarations/tactics.ts';
import { findRoster } from '../declarations/rosters.ts';
import type * as P from '../program/index.ts';
import { layersOf } from '../program/scenarios.ts';
import { ITEM, optional } from '../types/types.ts';
import { findLevels, findTeams, setIn } from './contestants.ts';
import { findStandIn, fixed, optionsOf, reportRole, settingScope, type Draft } from './draft.ts';

/** Undefined after a mistake. */
export function checkContest(draft: Draft, line: ContestLine | TeamLine): P.Contest | undefined {
  const { span } = line;
  if (line.kind === 'league') return checkLeague(draft, line);
  if (line.kind === 'battle') {
    const sides = line.sides.map((side) => checkSide(draft, side));
    const level = line.level && checkLevel(draft, line.level);
    if (!sides.every((side) => side !== undefined) || (line.level && !level)) return undefined;
    const hasFoes = level && optionsOf(level).every(({ occupants }) => occupants.length > 0);
    if (sides.length >= 2 || hasFoes || draft.context.program.rules.isVictoryManual)
      return { kind: 'battle', span, sides, level };
    report(draft.context, span, 'a side that is alone has won before it starts', {
      hint: 'Write `battle A vs B`. For a game with no foes, write `rules { victory manual }`, and end it with `win` or `lose`.',
    });
    return undefined;
  }

  const side = checkSide(draft, line.side);
  switch (line.kind) {
    case 'team':
      return side && { kind: 'team', span, side };
    case 'crawl': {
      const levels = line.levels.flatMap((name) => checkLevels(draft, name) ?? [undefined]);
      const isWhole = levels.every((level) => level !== undefined);
      return side && isWhole ? { kind: 'crawl', span, side, levels } : undefined;
    }
    case 'send': {
      const mission = checkMission(draft, line.mission);
      return side && mission && { kind: 'send', span, side, mission };
    }
    case 'train': {
      const tavern = findGlobal(draft.context, line.tavern, ['tavern'])?.value;
      return side && tavern && { kind: 'train', span, side, tavern };
    }
  }
}

export function sidesOf(contest: P.Contest | undefined): P.Side[] {
  if (!contest || contest.kind === 'league') return [];
  return contest.kind === 'battle' ? contest.sides : [contest.side];
}

/** What each side uses. The entrants of a league share one. */
export function tacticsBySide(contest: P.Contest): P.Side['tactics'][] {
  return contest.kind === 'league' ? [contest.tactics] : sidesOf(contest).map(({ tactics }) => tactics);
}

/** All that any side uses in any variant, with what those are built on. */
export function tacticsIn(contest: P.Contest): P.Tactics[] {
  return tacticsBySide(contest).flatMap(optionsOf).flatMap(layersOf);
}

/** Where a contest first says `learned`, if it does. */
export function placeOfLearned(contest: P.Contest): P.Named['span'] | undefined {
  return tacticsIn(contest).flatMap((each) => (each.kind === 'learned' ? [each.span] : []))[0];
}

/** Every team that may take the side. */
export function rostersOf(side: P.Side): P.Roster[] {
  return side.roster.kind === 'random' ? side.roster.set.rosters : optionsOf(side.roster);
}

export function levelsOf(contest: P.Contest): (P.Fixed<P.Level> | P.LevelSweep)[] {
  if (contest.kind === 'crawl') return contest.levels;
  return 'level' in contest && contest.level ? [contest.level] : [];
}

export function missionsOf(contest: P.Contest): P.Mission[] {
  if (contest.kind === 'train') return contest.tavern.missions;
  return contest.kind === 'send' ? optionsOf(contest.mission) : [];
}

function checkSide(draft: Draft, syntax: SideSyntax): P.Side | undefined {
  const roster = syntax.random ? checkRandom(draft, syntax.name) : checkRoster(draft, syntax.name);
  const tactics = checkPolicy(draft, syntax.policy);
  const wearing = syntax.wearing.map((name) =>
    checkFixed(
      settingScope(draft),
      { kind: 'name', name, span: name.span },
      optional(ITEM),
      'what a side wears',
    ),
  );
  return roster && { span: syntax.span, roster, tactics, wearing };
}

function checkRandom(draft: Draft, name: Name): P.Side['roster'] | undefined {
  const global = findGlobal(draft.context, name, ['roster-set', 'group']);
  if (global?.kind !== 'group') {
    const set = global && setIn(draft, global.value, name, false);
    return set && { kind: 'random', set };
  }
  const { members, ...named } = global.value;
  const rosters = findTeams(draft, name);
  if (rosters?.length === 0)
    report(draft.context, name.span, `${quote(name.text)} has no members to draw from`);
  return rosters?.[0] && { kind: 'random', set: { ...named, pool: members, rosters } };
}

function checkRoster(draft: Draft, name: Name): P.Side['roster'] | undefined {
  const standIn = findStandIn(draft, name);
  if (standIn) return standIn.role === 'team' ? standIn.choice : undefined;
  const kind = draft.context.globals.get(name.text)?.kind;
  if (kind === 'roster-set') {
    report(draft.context, name.span, `${quote(name.text)} is a set of rosters, not one team`, {
      hint: `Draw one for each battle with \`random ${name.text}\`, or try each with \`sweep\`.`,
    });
    return undefined;
  }
  const roster = findRoster(draft.context, name);
  return roster && fixed(roster);
}

function checkPolicy(draft: Draft, reference: PolicyReference | undefined): P.Side['tactics'] {
  const standIn = reference && findStandIn(draft, reference.name);
  if (!reference || !standIn) return fixed(checkTactics(settingScope(draft), reference));
  if (standIn.role === 'policy') return standIn.choice;
  reportRole(draft, reference.name, standIn, 'a policy');
  return fixed({ kind: 'default' });
}

function checkLevels(draft: Draft, name: Name): (P.Fixed<P.Level> | P.LevelSweep)[] | undefined {
  const standIn = findStandIn(draft, name);
  if (!standIn) return findLevels(draft.context, name)?.map(fixed);
  if (standIn.role === 'level') return [standIn.choice];
  reportRole(draft, name, standIn, 'a level');
  return undefined;
}

function checkLevel(draft: Draft, name: Name): P.Fixed<P.Level> | P.LevelSweep | undefined {
  const levels = checkLevels(draft, name);
  if (!levels || levels.length === 1) return levels?.[0];
  report(
    draft.context,
    name.span,
    `a battle is fought on one level, but ${quote(name.text)} has ${levels.length}`,
    {
      hint: `Try each in turn with \`sweep place in ${name.text}\` and \`on place\`.`,
    },
  );
  return undefined;
}

function checkMission(draft: Draft, name: Name): P.Fixed<P.Mission> | P.MissionSweep | undefined {
  const standIn = findStandIn(draft, name);
  if (standIn?.role === 'mission') return standIn.choice;
  if (standIn) reportRole(draft, name, standIn, 'a mission');
  const mission = standIn ? undefined : findGlobal(draft.context, name, ['mission']);
  return mission && standsAlone(draft.context, mission.value, name.span) ? fixed(mission.value) : undefined;
}

function checkLeague(draft: Draft, line: LeagueLine): P.Contest | undefined {
  const { context } = draft;
  const entrants = new Set<P.Roster>();
  let isWhole = true;
  for (const name of line.entrants) {
    const standIn = findStandIn(draft, name);
    const choice = standIn?.role === 'team' ? standIn.choice : undefined;
    if (choice?.kind === 'rosters') report(context, name.span, 'the entrants of a league cannot be swept');
    const teams = choice?.kind === 'fixed' ? [choice.value] : standIn ? undefined : findTeams(draft, name);
    const repeated = teams?.find((team) => entrants.has(team));
    if (repeated) report(context, name.span, `${quote(repeated.name)} is in this league twice`);
    for (const team of teams ?? []) entrants.add(team);
    isWhole &&= teams !== undefined && !repeated;
  }
  const tactics = checkPolicy(draft, line.policy);
  const level = line.level && checkLevel(draft, line.level);
  if (!isWhole || (line.level && !level)) return undefined;
  if (entrants.size >= 2) return { kind: 'league', span: line.span, entrants: [...entrants], tactics, level };
  report(context, line.span, 'a league needs at least two entrants');
  return undefined;
}
