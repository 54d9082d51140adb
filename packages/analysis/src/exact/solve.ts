import { DRAW, TIMEOUT, type Build, type Catalogue } from '@fray/abi';
import type { Program, Scenario } from '@fray/checker';
import { compileScenario } from '@fray/compiler';
import { describeVariant, Stepper } from '@fray/engine';
import { Budget, TooLarge } from './budget.ts';
import { pushForward, type Chain, type Outcomes } from './push-forward.ts';
import { Sum } from './sum.ts';

/** Called now and then with the number of states so far, to show progress and let an interruption in. */
export type Pause = (states: number) => Promise<void>;

export interface Odds extends Outcomes {
  /** By seat. */
  wins: number[];
  draw: number;
  timeout: number;
}

export type Solution = ({ kind: 'solved' } & Odds) | { kind: 'refused'; reason: string };

/** A build to solve for the odds alone. Measures keep endings apart, so it has none. */
export function compileForOdds(program: Program, scenario: Scenario): Build {
  return compileScenario(program, { ...scenario, measures: [] }, { dice: 'asked' });
}

type Rounds = Pick<Chain, 'alikeRounds' | 'then'>;

const AFRESH: Rounds = { alikeRounds: 0, then: 'afresh' };

function isMission({ contest }: Catalogue): boolean {
  return contest === 'send' || contest === 'train';
}

function roundsOf(catalogue: Catalogue): Rounds {
  const { readsRounds, reactsToEnd, measures, maxRounds, contest } = catalogue;
  // A crawl's limit is per level, so only the engine can tell when time is up.
  if (readsRounds || contest === 'crawl') return AFRESH;
  // So is a mission's, but none of its battles can reach the limit before the whole mission has.
  if (isMission(catalogue)) return { alikeRounds: maxRounds - 1, then: 'unknown' };
  return reactsToEnd || measures.length > 0
    ? { alikeRounds: maxRounds - 1, then: 'afresh' }
    : { alikeRounds: maxRounds, then: 'timeout' };
}

function oddsOf(outcomes: Outcomes, teams: number): Odds {
  const total = (wanted: number): number => {
    const sum = new Sum();
    for (const { outcome, probability } of outcomes.endings) if (outcome === wanted) sum.add(probability);
    return Math.min(1, sum.value);
  };
  const wins = Array.from({ length: teams }, (_, seat) => total(seat));
  return { ...outcomes, wins, draw: total(DRAW), timeout: total(TIMEOUT) };
}

/** The exact odds of one variant of a build that was compiled to ask for its dice. */
export async function solveVariant(
  build: Build,
  variant: number,
  pause: Pause,
  effort = 1,
): Promise<Solution> {
  const { catalogue } = build;
  if (catalogue.looksAhead) return { kind: 'refused', reason: 'it looks ahead, with dice of its own' };
  const budget = new Budget(effort);
  try {
    for (let rounds = roundsOf(catalogue); ; rounds = AFRESH) {
      const stepper = new Stepper(build, variant);
      const solving = pushForward({ stepper, measures: catalogue.measures.length, ...rounds }, budget);
      let step = solving.next();
      for (; !step.done; step = solving.next()) await pause(step.value);
      if (!step.value) continue;
      const odds = oddsOf(step.value, describeVariant(build, variant).teams.length);
      // The column counts the states between a scenario's own rounds, and a mission has none.
      return { kind: 'solved', ...odds, states: isMission(catalogue) ? 0 : odds.states };
    }
  } catch (error) {
    if (error instanceof TooLarge) return { kind: 'refused', reason: error.message };
    throw error;
  }
}
