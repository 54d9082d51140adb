import { required } from '@fray/abi';
import { ln } from '@fray/stats';
import type { Mix } from './equilibrium.ts';
import type { Pair, Play } from './league.ts';
import { upTo } from './matchups.ts';

/** The search looks for teams that score at least this against the mix. */
const WANTED = 0.52;
/** A team leaves the race once its results are 50 times likelier at its own score than at the wanted one. */
const EVIDENCE = ln(50);
const FIRST_HEAT = 4;
const LAST_HEAT = 4096;
/** A heat has only as many places as this many battles allow, but for the first. */
const HEAT_BATTLES = 1_000_000;

export interface Runner {
  team: number;
  points: number;
  battles: number;
}

export function scoreOf({ points, battles }: Runner): number {
  return points / battles;
}

function isOut(runner: Runner): boolean {
  const score = scoreOf(runner);
  const part = (seen: number, wanted: number): number => (seen === 0 ? 0 : seen * ln(seen / wanted));
  return score < WANTED && runner.battles * (part(score, WANTED) + part(1 - score, 1 - WANTED)) > EVIDENCE;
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
   * entrants. It ends early once `enough` teams clearly beat the mix.
   */
  async run(teams: readonly number[], mix: Mix, enough: number): Promise<Runner[]> {
    const runners = new Map(teams.map((team) => [team, { team, points: 0, battles: 0 }]));
    const met = mix.members.map(() => 0);
    let field = [...runners.values()];
    for (let total = FIRST_HEAT, done = 0; total <= LAST_HEAT && field.length > 0; done = total, total *= 2) {
      if (done > 0) field = field.slice(0, Math.ceil(HEAT_BATTLES / (total - done)));
      for (const { opponent, seat, battles } of dealOut(mix, met, done, total)) {
        const pairings = field.map(({ team }): Pair => (seat === 0 ? [team, opponent] : [opponent, team]));
        await this.play(pairings, { skip: this.skip, battles }, (pairing, _, outcomes) => {
          const runner = required(runners.get(required(pairing[seat])));
          for (const outcome of outcomes) runner.points += outcome === seat ? 1 : outcome === 1 - seat ? 0 : 0.5;
          runner.battles += outcomes.length;
        });
        this.skip += battles;
      }
      field = field.filter((runner) => !isOut(runner)).sort((a, b) => b.points - a.points);
      const last = field[enough - 1];
      if (last && total >= 64 && scoreOf(last) > 0.5 + 2 / Math.sqrt(total)) break;
    }
    return [...runners.values()].sort((a, b) => b.battles - a.battles || b.points - a.points);
  }
}

/** The next battles, given to each member in proportion to its share, and to its two seats in turn. */
function dealOut(
  { members, shares }: Mix,
  met: number[],
  done: number,
  total: number,
): { opponent: number; seat: number; battles: number }[] {
  const counts = upTo(2 * members.length).fill(0);
  for (let battle = done + 1; battle <= total; battle++) {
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
