import { contains, missionsOf, type Code, type Scenario } from '@fray/checker';
import type { TableName } from '../columns/rows.ts';
import { shareUnits } from './pick-rows.ts';
import { sweptTeams } from './rollups.ts';

/** The tables that need the rules compiled with unit and stage tallies. */
export const talliedTables: readonly TableName[] = ['units', 'actions', 'statuses', 'stages'];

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
  return missionsOf(scenario.contest).some(({ body }) => body.some((line) => contains(line, mayRepeat)));
}

export function hasTable(scenario: Scenario, table: TableName): boolean {
  const { contest } = scenario;
  if (table === 'standings') return contest.kind === 'league';
  if (table === 'stages') return isJourney(scenario);
  if (table !== 'picks') return true;
  if (contest.kind === 'league') return shareUnits(contest.entrants);
  const sides = contest.kind === 'battle' ? contest.sides : [contest.side];
  return sides.some(({ roster }) => roster.kind === 'random') || sweptTeams(scenario) !== undefined;
}
