import { required } from '@fray/abi';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { Race } from './best-responses.ts';
import { equilibriumOf, type Mix } from './equilibrium.ts';
import type { League, Pair, Play } from './league.ts';
import { upTo } from './matchups.ts';

/** How many teams start the league, and how many may join it at a time. */
const JOINING = 8;
const MOST_TEAMS = 200;
/** Between searches of all the teams, only so many of the most promising are searched. */
const SHORTLIST = 1000;
const MOST_SEARCHES = 8;
/** Battles in each seat while the league grows, and among those that are or have been in the mix. */
const RUNS = { all: 64, mix: 2048 };
/** The race plays battles whose numbers the league never reaches, so that no team is judged on the luck that chose it. */
const RACE_SKIP = 1e11;
const SAMPLED_OPPONENTS = 500;

function shuffled(count: number): number[] {
  const generator = xoroshiro128plus(1);
  generator.jump();
  const order = upTo(count);
  for (let at = count - 1; at > 0; at--) {
    const other = uniformInt(generator, 0, at);
    [order[at], order[other]] = [required(order[other]), required(order[at])];
  }
  return order;
}

/**
 * The double oracle method: solves a small league, takes in the teams that beat its mix, and repeats. Says whether
 * it ended because a search of all `count` teams found none. `playOut` gives the league its full number of battles.
 */
export async function grow(
  league: League,
  { count, play, maxRuns }: { count: number; play: Play; maxRuns: number },
  playOut: () => Promise<unknown>,
): Promise<boolean> {
  const everyone = shuffled(count);
  const race = new Race(play, RACE_SKIP);
  let shortlist = everyone.slice(0, SHORTLIST);

  const mixNow = (): Mix => {
    const { members, shares } = equilibriumOf(league.size, league.matchups().edge);
    return { members: members.map((at) => required(league.teams[at])), shares };
  };
  const search = async (
    teams: number[],
  ): Promise<{ ranked: number[]; best: number[]; isBeaten: boolean }> => {
    const mix = mixNow();
    const outside = teams.filter((team) => !league.has(team));
    const ranked = await race.rank(outside, mix, JOINING);
    const best = ranked.slice(0, JOINING);
    return { ranked, best, isBeaten: await race.doesAnyBeat(best, mix) };
  };
  const admit = async (teams: number[]): Promise<void> => {
    league.takeIn(teams);
    await playRoughly(league, maxRuns);
  };

  await admit(everyone.slice(0, JOINING));
  let wasUnbeaten = false;
  for (let searches = 0; searches < MOST_SEARCHES && league.size < MOST_TEAMS; searches++) {
    while (league.size < MOST_TEAMS) {
      const { best, isBeaten } = await search(shortlist);
      if (!isBeaten) break;
      await admit(best);
    }
    // The first search of a large set nearly always finds better teams, so the mix need not be exact for it.
    const isExact = searches > 0 || count <= SHORTLIST;
    if (isExact) await playOut();
    const { ranked, best, isBeaten } = await search(everyone);
    // Even if they do not beat the mix, these are the nearest to it.
    await admit(best);
    shortlist = ranked.slice(0, SHORTLIST);
    if (isExact && !isBeaten) {
      await playOut();
      // One that only holds its own may still move the mix, which is then searched once more.
      if (wasUnbeaten || !mixNow().members.some((team) => best.includes(team))) return true;
    }
    wasUnbeaten = isExact && !isBeaten;
  }
  await playOut();
  return false;
}

async function playRoughly(league: League, maxRuns: number): Promise<void> {
  await league.playUpTo(Math.min(RUNS.all, maxRuns));
  for (let pass = 0; pass < 3; pass++) {
    const { members } = equilibriumOf(league.size, league.matchups().edge);
    if (!(await league.playUpTo(Math.min(RUNS.mix, maxRuns), members))) return;
  }
}

/** Each team's win rate against a sample of all `count` teams, in both seats. */
export async function sampledWinRates(teams: number[], count: number, play: Play): Promise<number[]> {
  const opponents = shuffled(count).slice(-SAMPLED_OPPONENTS);
  const battles = Math.ceil((2 * SAMPLED_OPPONENTS) / opponents.length);
  const tallies = new Map(teams.map((team) => [team, { wins: 0, battles: 0 }]));
  for (const [nth, opponent] of opponents.entries()) {
    const others = teams.filter((team) => team !== opponent);
    const pairings = others.flatMap((team): Pair[] => [
      [team, opponent],
      [opponent, team],
    ]);
    await play(pairings, { skip: nth * battles, battles }, (pairing, _, outcomes) => {
      const seat = pairing[0] === opponent ? 1 : 0;
      const tally = required(tallies.get(pairing[seat]));
      tally.wins += outcomes.filter((outcome) => outcome === seat).length;
      tally.battles += outcomes.length;
    });
  }
  return [...tallies.values()].map((tally) => tally.wins / tally.battles);
}
