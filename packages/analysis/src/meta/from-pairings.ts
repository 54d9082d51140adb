import { required } from '@fray/abi';
import { placeEntrants } from './entrants.ts';
import { sumOf } from './matchups.ts';
import type { Metagame } from './metagame.ts';
import { countedMatchups, endingsOf, winRateOf, type Results, type Seated } from './results.ts';

export interface PlayedPairing extends Seated {
  teams: [first: string, second: string];
}

/** The equilibrium of a league that has been run. Undefined unless every pairing is there, once. */
export function equilibriumOfPairings(
  pairings: readonly PlayedPairing[],
): Omit<Metagame, 'scenario' | 'variant'> | undefined {
  const names = [...new Set(pairings.flatMap(({ teams }) => teams))];
  const positions = new Map(names.map((name, at) => [name, at]));
  const size = names.length;
  const bySeats = new Map<number, Seated>();
  for (const pairing of pairings) {
    const [first = 0, second = 0] = pairing.teams.map((team) => positions.get(team));
    const { wins, battles } = pairing;
    const isSound = first !== second && battles > 0 && Math.min(...wins, battles - wins[0] - wins[1]) >= 0;
    if (isSound) bySeats.set(first * size + second, pairing);
  }
  if (size < 2 || bySeats.size !== size * (size - 1) || bySeats.size !== pairings.length) return undefined;

  const results: Results = { size, seated: (first, second) => required(bySeats.get(first * size + second)) };
  const teams = names.map((team, one) => ({ team, win_rate: winRateOf(results, one) }));
  const placing = placeEntrants(countedMatchups(results), teams);
  let step = placing.next();
  while (!step.done) step = placing.next();
  const battles = sumOf(pairings, (pairing) => pairing.battles);
  return { entrants: step.value, size, kind: 'full', battles, ...endingsOf(results) };
}
