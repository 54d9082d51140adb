import { required } from '@fray/abi';
import { edgeOver, equilibriumOf } from './equilibrium.ts';
import type { League } from './league.ts';
import { FEW_BATTLES, upTo } from './matchups.ts';

/** About how many battles go to all pairings, to everyone against the mix, and to the contenders among themselves. */
const BATTLES = { all: 1_500_000, againstMix: 1_000_000, contenders: 1_000_000 };
const MOST_RUNS = 100_000;
const MOST_PASSES = 3;
/** Beside those in the mix. */
const MOST_CONTENDERS = 16;
/** An entrant within so many standard errors of 50% against the mix may belong in it. */
const DOUBT = 3;

/** A power of two, so that a small change in the number of pairings does not call for playing them all on. */
function runsFor(battles: number, pairings: number, maxRuns: number): number {
  let runs = FEW_BATTLES;
  while (1.5 * runs * pairings <= battles && runs < MOST_RUNS) runs *= 2;
  return Math.min(runs, MOST_RUNS, maxRuns);
}

/** Plays every pairing a little, and then those on which the equilibrium hangs much more. */
export async function playWhereItMatters(league: League, maxRuns: number): Promise<void> {
  const { size } = league;
  await league.playUpTo(runsFor(BATTLES.all, size * (size - 1), maxRuns));
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const matchups = league.matchups();
    const mix = equilibriumOf(size, matchups.edge);
    const errorOf = (one: number): number =>
      matchups.errorOf(
        mix.members.flatMap((other, at) => (other === one ? [] : [[one, other, required(mix.shares[at])]])),
      );
    const doubtful = upTo(size)
      .map((one) => ({ one, edge: edgeOver(mix, matchups.edge, one) }))
      .filter(({ one, edge }) => !mix.members.includes(one) && edge >= -DOUBT * errorOf(one) - 1e-6)
      .sort((a, b) => b.edge - a.edge);
    const contenders = [...mix.members, ...doubtful.slice(0, MOST_CONTENDERS).map(({ one }) => one)];
    const among = runsFor(BATTLES.contenders, contenders.length * (contenders.length - 1), maxRuns);
    const against = runsFor(BATTLES.againstMix, 2 * size * contenders.length, maxRuns);
    const hasPlayed = [
      await league.playUpTo(among, contenders),
      await league.playUpTo(against, upTo(size), contenders),
    ];
    if (!hasPlayed.includes(true)) return;
  }
}
