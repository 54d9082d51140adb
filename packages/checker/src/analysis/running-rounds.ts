import { quote, warn, type Context } from '../context/context.ts';
import {
  conductsIn,
  missionsOf,
  reactionsOf,
  type Contest,
  type Fn,
  type Mission,
  type Statement,
} from '../program/index.ts';
import { behaviourCode } from './behaviour-code.ts';
import { walk, type Code } from './walk.ts';

/** 2 stands for any number above 1. */
function battlesIn(body: Statement[]): number {
  let battles = 0;
  walk(body, (node) => {
    if (node.kind === 'fight') battles++;
    if (node.kind === 'crawl') battles += node.levels.length;
    if (node.kind === 'submission') battles += 2;
    if (node.kind !== 'for' && node.kind !== 'repeat' && node.kind !== 'while' && node.kind !== 'retry')
      return true;
    battles += 2 * battlesIn(node.body);
    return false;
  });
  return Math.min(battles, 2);
}

function hasSeveralBattles(contest: Contest): boolean {
  const fightsOn = (missions: Mission[]): boolean => battlesIn(missions.flatMap(({ body }) => body)) > 1;
  if (contest.kind === 'crawl') return contest.levels.length > 1;
  const missions = missionsOf(contest);
  return contest.kind === 'train' ? fightsOn(missions) : missions.some((each) => fightsOn([each]));
}

/** What runs inside a battle. A mission's own lines and a measure look at the run as a whole. */
function battleCode({ program, ledger }: Context): Code[] {
  const { classes, jobs, items, statuses, policies, rules } = program;
  return [
    ...[...classes, ...jobs, ...items, ...statuses].flatMap(behaviourCode),
    ...policies.flatMap(({ forClass, forTeam = [] }) => [...forClass.values(), forTeam].flat()),
    ...[...ledger.formulas.values()].flat(),
    ...[...rules.reactions, ...conductsIn(program).flatMap(reactionsOf)].flatMap(({ body }) => body),
    ...(rules.round ?? []),
  ];
}

/** Warns where rules read `rounds` in a scenario of several battles, since most take it to start again with each. */
export function warnOfRunningRounds(context: Context): void {
  const scenario = context.program.scenarios.find(({ contest }) => hasSeveralBattles(contest));
  if (!scenario) return;
  const called = new Set<Fn>();
  const visit = (node: Code): void => {
    if (node.kind === 'call') called.add(node.fn);
    if (node.kind !== 'built-in' || node.name !== 'rounds') return;
    warn(
      context,
      node.span,
      `\`rounds\` runs on from battle to battle in the scenario ${quote(scenario.name)}`,
      {
        hint: 'Write `battle_rounds` for the rounds of this battle, or `total_rounds` for those of the whole run.',
      },
    );
  };
  walk(battleCode(context), visit);
  for (const fn of called) {
    for (const override of context.ledger.overrides.get(fn) ?? []) called.add(override);
    walk(fn.body, visit);
  }
}
