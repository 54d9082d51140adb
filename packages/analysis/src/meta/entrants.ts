import { required } from '@fray/abi';
import { edgeOver, equilibriumOf, type Mix } from './equilibrium.ts';
import { normalsFrom, sumOf, upTo, type Edge, type Matchups } from './matchups.ts';
import type { MetaEntrant } from './metagame.ts';
import { counterOf, dominatorOf } from './rivals.ts';
import { areCopies, groupedEquilibrium, pooled } from './twins.ts';

/** A solve takes time by the cube of the mix's size, so a large mix gets fewer. */
const RESAMPLES = { usual: 199, few: 39 };
const LARGE_MIX = 24;
const FIRST_RESAMPLES = 4;
const RESAMPLE_COLDEST = 1e-5;

interface Places {
  /** Of each entrant's whole group. */
  shares: number[];
  edges: number[];
}

function placesOf(size: number, groups: number[][], mix: Mix, edge: Edge): Places {
  const shares = Array<number>(size).fill(0);
  const spread: Mix = { members: [], shares: [] };
  mix.members.forEach((at, nth) => {
    const [group, share] = [required(groups[at]), required(mix.shares[nth])];
    for (const one of group) {
      shares[one] = share;
      spread.members.push(one);
      spread.shares.push(share / group.length);
    }
  });
  const edges = upTo(size).map((one) => edgeOver(spread, edge, one));
  // A group that has a share scores exactly 50%, and any more or less is the solver's rounding.
  for (const group of mix.members.map((at) => required(groups[at]))) {
    const rounding = sumOf(group, (one) => required(edges[one])) / group.length;
    for (const one of group) edges[one] = required(edges[one]) - rounding;
  }
  return { shares, edges };
}

/** The solver is good to about six decimals. */
function tidy(value: number): number {
  return Math.round(Math.min(Math.max(value, 0), 1) * 1e6) / 1e6;
}

function rangeOf(value: number, resamples: number[]): [low: number, high: number] {
  const sorted = resamples.toSorted((a, b) => a - b);
  // Of 39, the lowest and the highest hold a further one 95 times in 100. Of 199, the fifth from each end do.
  const outside = (sorted.length + 1) / 40 - 1;
  const [low, high] = [required(sorted[outside]), required(sorted.at(-1 - outside))];
  return [tidy(Math.min(low, value)), tidy(Math.max(high, value))];
}

/** Yields between resamples, so that a caller can let signals in. */
export function* placeEntrants(
  matchups: Matchups,
  teams: readonly { team: string; win_rate: number }[],
): Generator<void, MetaEntrant[]> {
  const { size, edge } = matchups;
  const { groups, mix } = groupedEquilibrium(matchups);
  const found = placesOf(size, groups, mix, edge);

  const normal = normalsFrom(1);
  const resamples: Places[] = [];
  const likely = new Set(mix.members);
  const wanted = mix.members.length > LARGE_MIX ? RESAMPLES.few : RESAMPLES.usual;
  while (resamples.length < wanted) {
    yield;
    const noisy = matchups.resampled(normal);
    const again = equilibriumOf(groups.length, pooled(groups, noisy), [...likely], RESAMPLE_COLDEST);
    // Starting from those that often have a share saves solving twice.
    if (resamples.length < FIRST_RESAMPLES) for (const member of again.members) likely.add(member);
    resamples.push(placesOf(size, groups, again, noisy));
  }

  const ranked = upTo(size).sort((a, b) => required(found.edges[b]) - required(found.edges[a]));
  const nameOf = (one: number | undefined): string | undefined =>
    one === undefined ? undefined : teams[one]?.team;
  const entrants: (MetaEntrant & { at: number })[] = [];
  for (const group of groups) {
    // Any true difference between twins, however small, would give one of them all.
    const isSplitKnown = group.length === 1 || areCopies(matchups, group);
    for (const one of group) {
      yield;
      const shareIn = ({ shares }: Places): number => required(shares[one]);
      const shortIn = ({ edges }: Places): number => -required(edges[one]);
      const share = tidy(shareIn(found) / group.length);
      const distance = share > 0 ? 0 : tidy(shortIn(found));
      const [distance_low, distance_high] = rangeOf(distance, resamples.map(shortIn));
      const [low, high] = rangeOf(shareIn(found), resamples.map(shareIn));
      const counter = counterOf(matchups, one);
      entrants.push({
        at: one,
        team: required(nameOf(one)),
        distance,
        distance_low,
        distance_high,
        share,
        share_low: isSplitKnown ? Math.min(tidy(low / group.length), share) : 0,
        share_high: isSplitKnown ? Math.max(tidy(high / group.length), share) : high,
        win_rate_vs_mix: tidy(0.5 - shortIn(found)),
        win_rate: required(teams[one]).win_rate,
        counter: nameOf(counter),
        counter_win_rate: counter === undefined ? undefined : 0.5 + edge(counter, one),
        dominated_by: share > 0 ? undefined : nameOf(dominatorOf(matchups, one, ranked)),
        same_as: nameOf(group.find((other) => other !== one)),
      });
    }
  }
  return entrants
    .sort((a, b) => a.distance - b.distance || b.share - a.share || a.at - b.at)
    .map(({ at, ...entrant }) => entrant);
}
