import { required } from '@fray/abi';
import { ln } from '@fray/stats';
import type { Mix } from './equilibrium.ts';
import type { Pair, Play } from './league.ts';
import { sumOf, upTo } from './matchups.ts';

/** The search looks for teams that score at least this against the mix. */
const WANTED = 0.52;
/** A team leaves the race once its results are 50 times likelier at its own score than at the wanted one. */
const EVIDENCE = ln(50);
const FIRST_HEAT = 4;
const LAST_HEAT = 4096;
const CONFIRMING = [256, 2048, 16_384];
/** A heat has only as many places as this many battles allow, but for the first. */
const HEAT_BATTLES = 1_000_000;

interface Contender {
  team: number;
  points: number;
  battles: number;
}

function scoreOf({ points, battles }: Contender): number {
  return points / battles;
}

function contendersOf(teams: readonly number[]): Contender[] {
  return teams.map((team) => ({ team, points: 0, battles: 0 }));
}

/** By three standard errors. */
function isClearlyAhead(contender: Contender): boolean {
  return scoreOf(contender) > 0.5 + 1.5 / Math.sqrt(contender.battles);
}

function isOut(contender: Contender): boolean {
  const score = scoreOf(contender);
  const part = (seen: number, wanted: number): number => (seen === 0 ? 0 : seen * ln(seen / wanted));
  return score < WANTED && contender.battles * (part(score, WANTED) + part(1 - score, 1 - WANTED)) > EVIDENCE;
}

/** Races teams against a mix, and drops each as soon as it is clear that it does not beat it. */
export class Race {
  private readonly play: Play;
  /** Every request has battles of its own, so that no team meets the same dice twice. */
  private skip: number;

  constructor(play: Play, skip: number) {
    this.play = play;
    this.skip = skip;
  }

  /**
   * All the teams, those that lasted longest and scored most first. The mix is of positions among the scenario's
   * entrants. It ends early once `enough` teams seem to beat the mix.
   */
  async rank(teams: readonly number[], mix: Mix, enough: number): Promise<number[]> {
    const contenders = contendersOf(teams);
    const met = mix.members.map(() => 0);
    let field = contenders;
    for (let total = FIRST_HEAT; total <= LAST_HEAT && field.length > 0; total *= 2) {
      if (total > FIRST_HEAT) field = field.slice(0, Math.ceil((2 * HEAT_BATTLES) / total));
      await this.heat(field, dealOut(mix, met, total));
      field = field.filter((contender) => !isOut(contender)).sort((a, b) => b.points - a.points);
      const last = field[enough - 1];
      if (last && total >= 64 && isClearlyAhead(last)) break;
    }
    return contenders
      .toSorted((a, b) => b.battles - a.battles || b.points - a.points)
      .map(({ team }) => team);
  }

  /** The winners of a race have been lucky too, so this asks again on other dice. */
  async doesAnyBeat(teams: readonly number[], mix: Mix): Promise<boolean> {
    const met = mix.members.map(() => 0);
    let field = contendersOf(teams);
    for (const total of CONFIRMING) {
      await this.heat(field, dealOut(mix, met, total));
      if (field.some(isClearlyAhead)) return true;
      field = field.filter((contender) => !isOut(contender));
    }
    return false;
  }

  private async heat(field: Contender[], deals: Deal[]): Promise<void> {
    const byTeam = new Map(field.map((contender) => [contender.team, contender]));
    for (const { opponent, seat, battles } of deals) {
      const pairings = field.map(({ team }): Pair => (seat === 0 ? [team, opponent] : [opponent, team]));
      await this.play(pairings, { skip: this.skip, battles }, (pairing, _, outcomes) => {
        const contender = required(byTeam.get(required(pairing[seat])));
        for (const outcome of outcomes)
          contender.points += outcome === seat ? 1 : outcome === 1 - seat ? 0 : 0.5;
        contender.battles += outcomes.length;
      });
      this.skip += battles;
    }
  }
}

interface Deal {
  opponent: number;
  seat: number;
  battles: number;
}

/** The next battles, given to each member in proportion to its share, and to its two seats in turn. */
function dealOut({ members, shares }: Mix, met: number[], total: number): Deal[] {
  const counts = upTo(2 * members.length).fill(0);
  for (let battle = sumOf(met, (count) => count) + 1; battle <= total; battle++) {
    const owed = shares.map((share, at) => share * battle - required(met[at]));
    const at = owed.indexOf(Math.max(...owed));
    const place = 2 * at + ((required(met[at]) + at) % 2);
    met[at] = required(met[at]) + 1;
    counts[place] = required(counts[place]) + 1;
  }
  return counts
    .map((battles, place) => ({ opponent: required(members[place >> 1]), seat: place % 2, battles }))
    .filter(({ battles }) => battles > 0);
}
