import {
  contains,
  fixedFoes,
  fixedLevel,
  fixedMission,
  missionsOf,
  offersOptions,
  walk,
  type Code,
  type Mission,
  type Program,
  type Scenario,
} from '@fray/checker';
import type { TableName } from '../columns/rows.ts';
import { shareUnits } from './pick-rows.ts';
import { sweptTeams } from './rollups.ts';

/** The tables that need the rules compiled with unit and stage tallies. */
export const talliedTables: readonly TableName[] = ['units', 'actions', 'statuses', 'stages'];

/** The tables that are made of figures. Each has the name of its group. */
export const figureTables = ['breakdowns', 'choices', 'attrition'] as const;

/** Whether a team travels through stages, rather than fighting one battle. */
export function isJourney({ contest }: Scenario): boolean {
  return contest.kind === 'crawl' || contest.kind === 'send' || contest.kind === 'train';
}

/** Whether one run may reach a step many times, so that the times it was reached are no share of the runs. */
export function repeatsStages(scenario: Scenario): boolean {
  const isStep = ({ kind }: Code): boolean => ['do', 'fight', 'crawl', 'submission'].includes(kind);
  const isLoop = ({ kind }: Code): boolean => ['for', 'repeat', 'while', 'retry'].includes(kind);
  const mayRepeat = (node: Code): boolean =>
    node.kind === 'submission' || (isLoop(node) && contains(node, isStep));
  return missionsOf(scenario.contest).some(
    (mission) => mission.body.some((line) => contains(line, mayRepeat)) || mayShareNames(mission),
  );
}

/** Steps of one name are one row. A name that is worked out may turn out to be that of any other step. */
function mayShareNames({ body }: Mission): boolean {
  const names: (string | undefined)[] = [];
  walk(body, (node) => {
    if (node.kind === 'crawl')
      names.push(...node.levels.filter((level) => !fixedLevel(level)).map(() => undefined));
    if (node.kind !== 'fight' && node.kind !== 'do') return;
    if (node.title)
      names.push(node.title.every((part) => typeof part === 'string') ? node.title.join('') : undefined);
    else if (
      node.kind === 'fight' &&
      ((node.foes && !fixedFoes(node)) || (node.level && !fixedLevel(node.level)))
    )
      names.push(undefined);
  });
  return names.length > 1 && (names.includes(undefined) || new Set(names).size < names.length);
}

/** Whether a run may go on after it has lost a step. */
export function retriesStages(program: Program, { contest }: Scenario): boolean {
  const missions = new Set(missionsOf(contest));
  let retries = false;
  for (const { body } of missions)
    walk(body, (node) => {
      retries ||= node.kind === 'retry';
      if (node.kind !== 'submission') return;
      const fixed = fixedMission(node.mission);
      for (const mission of fixed ? [fixed] : program.missions) missions.add(mission);
    });
  return retries;
}

export function variantsIn({ contest, sweeps }: Scenario): number {
  const entrants = contest.kind === 'league' ? contest.entrants.length : 0;
  return sweeps.reduce((product, { values }) => product * values.length, entrants * (entrants - 1) || 1);
}

export function hasTable(program: Program, scenario: Scenario, table: TableName): boolean {
  const { contest } = scenario;
  if (table === 'breakdowns') return scenario.keyedMeasures.length + program.keyedRecords.size > 0;
  if (table === 'choices') return offersOptions(program);
  if (table === 'standings') return contest.kind === 'league';
  if (table === 'stages' || table === 'attrition') return isJourney(scenario);
  if (table !== 'picks') return true;
  if (contest.kind === 'league') return shareUnits(contest.entrants);
  const sides = contest.kind === 'battle' ? contest.sides : [contest.side];
  return sides.some(({ roster }) => roster.kind === 'random') || sweptTeams(scenario) !== undefined;
}
