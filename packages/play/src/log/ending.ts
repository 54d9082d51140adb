import type { BattleView } from '@fray/engine';
import { castLines } from './cast.ts';
import { blankLine, logLine, type LogLine } from './line.ts';
import { amount, amountOf } from './wording.ts';

export interface Ending {
  contest: 'battle' | 'league' | 'crawl' | 'send' | 'train' | 'team';
  /** In the words of `battles.csv`. */
  outcome: 'win' | 'loss' | 'draw' | 'timeout';
  /** The team that won or, alone or in a crawl or mission, lost. */
  team: string | undefined;
  /** Whether no other team could have won. */
  isAlone: boolean;
  rounds: number;
  measures: [name: string, value: number | undefined][];
}

function verdictOf({ contest, team, outcome, rounds, isAlone }: Ending): string {
  const after = rounds > 0 || contest === 'battle' ? ` after ${amountOf(rounds, 'round')}` : '';
  if (outcome === 'timeout') return `Timeout: nobody has won${after}.`;
  if (outcome === 'draw') return `A draw${after}.`;
  if (contest === 'battle' && isAlone)
    return `${outcome === 'win' ? 'Victory' : 'Defeat'} for ${team}${after}.`;
  if (contest === 'battle' || contest === 'league') return `Winner: ${team},${after}.`;
  const [goal, failure] =
    contest === 'crawl'
      ? ['every level is cleared', 'the dungeon wins']
      : contest === 'send'
        ? ['the mission is done', 'the mission has failed']
        : ['every mission is done', 'not every mission is done'];
  return outcome === 'win'
    ? `Victory for ${team}: ${goal}${after}.`
    : `Defeat for ${team}: ${failure}${after}.`;
}

/** The measures, and last of all the winner. */
export function verdictLines(ending: Ending): LogLine[] {
  return [
    ...ending.measures.map(([name, value]) =>
      logLine(`${name} = ${value === undefined ? 'no sample' : amount(value)}`, 'aside'),
    ),
    logLine(verdictOf(ending), 'heading'),
  ];
}

/** Who is left in what state, and then the verdict. */
export function endingLines(ending: Ending, view: BattleView): LogLine[] {
  const duel = ending.contest === 'battle' || ending.contest === 'league';
  return [
    blankLine,
    ...castLines(view.teams(), view.units(), duel ? 'condition' : 'full', duel ? Infinity : 1),
    ...verdictLines(ending),
  ];
}
