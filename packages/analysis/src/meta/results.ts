import { required } from '@fray/abi';
import {
  independentMatchups,
  FEW_BATTLES,
  remembered,
  scoreVariance,
  sumOf,
  upTo,
  type Edge,
  type Matchups,
} from './matchups.ts';
import type { Metagame } from './metagame.ts';

/** How the battles of one pairing ended. */
export interface Seated {
  battles: number;
  /** By seat. */
  wins: [number, number];
  timeouts: number;
}

/** The results of every pairing of a league, by the entrants in its first and second seats. */
export interface Results {
  readonly size: number;
  seated(first: number, second: number): Seated;
}

export function edgesOf(results: Results): Edge {
  const lead = ({ wins, battles }: Seated): number => (wins[0] - wins[1]) / battles;
  return remembered(
    results.size,
    (one, other) => (lead(results.seated(one, other)) - lead(results.seated(other, one))) / 4,
  );
}

export function fewestBattlesOf(results: Results): number {
  let fewest = Infinity;
  eachPairing(results, ({ battles }) => (fewest = Math.min(fewest, battles)));
  return fewest;
}

/** From the counts alone, which do not say what the pairings' errors have in common. */
export function countedMatchups(results: Results): Matchups {
  const variance = ({ wins, battles }: Seated): number => scoreVariance(...wins, battles);
  const error: Edge = (one, other) =>
    Math.sqrt(variance(results.seated(one, other)) + variance(results.seated(other, one))) / 2;
  return independentMatchups(results.size, edgesOf(results), error, fewestBattlesOf(results) < FEW_BATTLES);
}

/** Each pairing counts equally, however many battles it had. */
export function winRateOf(results: Results, one: number): number {
  const rate = ({ wins, battles }: Seated, seat: number): number => required(wins[seat]) / battles;
  const rates = sumOf(upTo(results.size), (other) =>
    other === one ? 0 : rate(results.seated(one, other), 0) + rate(results.seated(other, one), 1),
  );
  return rates / (2 * (results.size - 1));
}

function eachPairing(results: Results, visit: (seated: Seated) => void): void {
  for (let first = 0; first < results.size; first++) {
    for (let second = 0; second < results.size; second++) {
      if (first !== second) visit(results.seated(first, second));
    }
  }
}

export function endingsOf(
  results: Results,
): Pick<Metagame, 'draw_rate' | 'timeout_rate' | 'first_seat_share'> {
  const sums = { first: 0, won: 0, draws: 0, timeouts: 0 };
  eachPairing(results, ({ battles, wins: [first, second], timeouts }) => {
    sums.first += first / battles;
    sums.won += (first + second) / battles;
    sums.draws += (battles - first - second - timeouts) / battles;
    sums.timeouts += timeouts / battles;
  });
  const pairings = results.size * (results.size - 1);
  return {
    draw_rate: sums.draws / pairings,
    timeout_rate: sums.timeouts / pairings,
    first_seat_share: sums.won > 0 ? sums.first / sums.won : undefined,
  };
}
