import { required } from '@fray/abi';
import { zScore } from '@fray/stats';
import { equilibriumOf, type Mix } from './equilibrium.ts';
import { remembered, sumOf, upTo, type Edge, type Matchups, type Term } from './matchups.ts';

// The least noise makes one copy of an entrant better than another, and a solver then gives it the whole share.
// So entrants that cannot be told apart are solved as one.

/** The chance of parting two true copies. */
const RISK = 0.001;
/** Errors are estimates themselves, which makes for heavier tails than the normal ones. */
const TAILS = 1.15;
/** With few battles nothing passes a test, and entrants this far apart against anyone are no twins all the same. */
const MOST_APART = 0.1;
const ROUNDING = 1e-12;

/** What `one` does better than `other` against an opponent, which may be either of them. */
export function leadTerms(one: number, other: number, opponent: number): Term[] {
  const terms: Term[] = [
    [one, opponent, 1],
    [other, opponent, -1],
  ];
  return terms.filter(([entrant]) => entrant !== opponent);
}

/** The same over all opponents. Their own pairing counts for both of them. */
export function wholeLeadTerms(size: number, one: number, other: number): Term[] {
  const others = upTo(size).filter((opponent) => opponent !== one && opponent !== other);
  return [[one, other, 2], ...others.flatMap((opponent) => leadTerms(one, other, opponent))];
}

export function valueOf(terms: readonly Term[], edge: Edge): number {
  return sumOf(terms, ([one, other, weight]) => weight * edge(one, other));
}

function areTwins(matchups: Matchups, one: number, other: number): boolean {
  const { size, edge } = matchups;
  const isNoise = (terms: Term[], errors: number): boolean => {
    const lead = Math.abs(valueOf(terms, edge));
    return lead < ROUNDING || lead <= TAILS * errors * matchups.errorOf(terms);
  };
  for (let opponent = 0; opponent < size; opponent++) {
    if (Math.abs(edge(one, opponent) - edge(other, opponent)) > MOST_APART) return false;
  }
  const errors = zScore(RISK / size);
  for (let opponent = 0; opponent < size; opponent++) {
    if (!isNoise(leadTerms(one, other, opponent), errors)) return false;
  }
  return isNoise(wholeLeadTerms(size, one, other), zScore(RISK));
}

/** Whether their results are the very same, as those of copies are on shared dice. */
export function areCopies({ size, edge, isRough }: Matchups, group: number[]): boolean {
  const first = required(group[0]);
  const isCopy = (one: number): boolean =>
    upTo(size).every((opponent) => Math.abs(edge(one, opponent) - edge(first, opponent)) < ROUNDING);
  return !isRough && group.every(isCopy);
}

/** The edges between groups, each played as an even mix of its members. */
export function pooled(groups: number[][], edge: Edge): Edge {
  return remembered(groups.length, (one, other) => {
    const [ones, others] = [required(groups[one]), required(groups[other])];
    return sumOf(ones, (a) => sumOf(others, (b) => edge(a, b))) / (ones.length * others.length);
  });
}

/** The equilibrium among groups of twins. Only an entrant that gets a share has its twins looked for. */
export function groupedEquilibrium(matchups: Matchups): { groups: number[][]; mix: Mix } {
  const gathered: number[][] = [];
  const loose = new Set(upTo(matchups.size));
  for (;;) {
    const groups = [...gathered, ...[...loose].map((one) => [one])];
    const mix = equilibriumOf(groups.length, pooled(groups, matchups.edge));
    const leaders = mix.members.filter((at) => at >= gathered.length).flatMap((at) => required(groups[at]));
    if (leaders.length === 0) return { groups, mix };
    for (const leader of leaders) {
      if (!loose.has(leader)) continue;
      const group = [...loose].filter((one) => one === leader || areTwins(matchups, leader, one));
      for (const one of group) loose.delete(one);
      gathered.push(group);
    }
  }
}
