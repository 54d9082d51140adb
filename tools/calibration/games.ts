import type { Build } from '@fray/abi';
import { groupsFor, solveVariant, termsOf, type Terms, type Sampler } from '@fray/analysis';
import type { Scenario } from '@fray/checker';
import { compileScenario } from '@fray/compiler';
import { programOf, type Game } from '@fray/game';
import { load } from '@fray/node/library';
import { ownThreadExecutor, runnerOn } from '@fray/runner';

export interface Study {
  scenario: Scenario;
  terms: Terms;
  build: Build;
  /** From the solver: the first team's win rate, and the mean rounds. */
  rate: number;
  rounds: number;
}

export async function study(text: string): Promise<Study> {
  const program = programOf(load({ text }));
  const [scenario] = program.scenarios;
  if (!scenario) throw new Error('The text has no scenario.');
  const terms = termsOf(program, scenario);
  const odds = await solveVariant(compileScenario(program, scenario, { dice: 'asked' }), 0, async () => {});
  if (odds.kind === 'refused') throw new Error(odds.reason);
  return {
    scenario,
    terms,
    build: compileScenario(program, scenario, { figures: groupsFor(terms.tracked) }),
    rate: odds.wins[0] ?? 0,
    rounds: odds.meanRounds,
  };
}

export function duel(lines = '', attack = 5): Promise<Study> {
  return study(`use arena
unit Ana: Fighter { health = 50; strength = 5; attack = 10 }
unit Bo: Fighter { health = 100; strength = 10; attack = ${attack} }
scenario "Duel" { battle Ana vs Bo; ${lines} }`);
}

/** Heads wins with a chance of `odds`, so that a win rate can be put exactly where it is wanted. */
export function coin(odds: number, lines = ''): Promise<Study> {
  return study(`class Side { life health = 1 }
unit Heads: Side
unit Tails: Side
rules { round { if let side = teams[if chance(${odds}) then 1 else 2] { win(side) } } }
scenario "Toss" { battle Heads vs Tails; ${lines} }`);
}

/**
 * A win rate, a measure and three records, all with a chance of `odds`. The four samples that a battle gives a
 * record are independent, or all the same, or the one in some battles and the other in the rest.
 */
export function rareRates(): Game {
  const text = `param odds = 0.5
class Side { life health = 1; var lucky = chance(odds) }
unit Heads: Side
unit Tails: Side
rules {
  round {
    let shared = chance(odds)
    let agree = chance(50%)
    repeat 4 {
      record independent = chance(odds)
      record alike = shared
      record mixed = if agree then shared else chance(odds)
    }
    if let side = teams[if chance(odds) then 1 else 2] { win(side) }
  }
}
scenario "Toss" {
  battle Heads vs Tails
  sweep odds in [0.001%, 0.01%, 0.1%, 1%, 10%, 50%]
  measure lucky = Heads.lucky
}`;
  return load({ text });
}

/** A league of coin tosses, in which every entrant wins exactly half. */
export function evenLeague(entrants: number, lines: string): Promise<Study> {
  const names = Array.from({ length: entrants }, (_, at) => `Side${at}`);
  return study(`class Side { life health = 1 }
${names.map((name) => `unit ${name}: Side`).join('\n')}
group All { ${names.join(', ')} }
rules { round { if let side = teams.random() { win(side) } } }
scenario "League" { league All; ${lines} }`);
}

/** Twenty ever rarer keys with a chance of 50%, or `odds` for the first, and eight options that are each taken in half of their offers. */
export function manyKeys(odds: number, lines: string): Promise<Study> {
  return study(`enum Cards { A, B, C, D, E, F, G, H }
class Side { life health = 1 }
unit Heads: Side
unit Tails: Side
rules {
  round {
    for n in 1..20 { if chance(1 / n) { record hit by n = chance(if n == 1 then ${odds} else 50%) } }
    if let side = teams[1] { repeat 3 { let taken = side.pick(reward in Cards.random(2)) } }
    draw()
  }
}
scenario "Keys" { battle Heads vs Tails; ${lines} }`);
}

/** A line for `coin`: a measure that is `prize` when Heads wins, and otherwise 0. */
export function lottery(prize: number): string {
  return `measure loot = if winner == Heads.team then ${prize} else 0`;
}

export const runner = runnerOn(ownThreadExecutor());

export async function firstOf<Result>(results: AsyncIterable<Result>): Promise<Result> {
  for await (const result of results) return result;
  throw new Error('The job had no variant.');
}

export const sampler: Sampler = {
  play: async (job) => (await firstOf(runner.run(job))).tally,
  compare: async (job) => (await firstOf(runner.compare(job))).tally,
};
