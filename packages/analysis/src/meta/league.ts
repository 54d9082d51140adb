import { required, TIMEOUT } from '@fray/abi';
import { square } from '@fray/stats';
import { FEW_BATTLES, pairAt, remembered, sumOf, upTo, type Matchups, type Term } from './matchups.ts';
import { countedMatchups, edgesOf, fewestBattlesOf, type Results, type Seated } from './results.ts';

export type Pair = readonly [number, number];

/** Plays battles `skip + 1` to `skip + battles` of pairings of the scenario's teams, and tells their outcomes in order. */
export type Play = (
  pairings: readonly Pair[],
  extent: { skip: number; battles: number },
  hear: (pairing: Pair, first: number, outcomes: Int32Array) => void,
) => Promise<void>;

/**
 * Battle N has the same dice in every pairing, so their errors are related. Battles are dealt into this many blocks by
 * their number, and whole blocks are resampled, which keeps that relation.
 */
const BLOCKS = 32;

/** What is counted of each pair: battles in each seat, then the wins and timeouts of each seating. */
const COUNTS = 7;

/** The teams that have been taken into a league, and the battles among them so far. */
export class League implements Results {
  /** Positions among the scenario's entrants. */
  readonly teams: number[] = [];
  private readonly positions = new Map<number, number>();
  private readonly play: Play;
  private counts = new Float64Array();
  /** For each pair and block, the earlier team's wins less its losses. */
  private leads = new Float64Array();

  constructor(play: Play) {
    this.play = play;
  }

  get size(): number {
    return this.teams.length;
  }

  has(team: number): boolean {
    return this.positions.has(team);
  }

  takeIn(teams: readonly number[]): void {
    for (const team of teams) this.positions.set(team, this.teams.push(team) - 1);
    const grown = (old: Float64Array, each: number): Float64Array<ArrayBuffer> => {
      const numbers = new Float64Array(pairAt(this.size, 0) * each);
      numbers.set(old);
      return numbers;
    };
    this.counts = grown(this.counts, COUNTS);
    this.leads = grown(this.leads, BLOCKS);
  }

  private runsOf(one: number, other: number): number {
    return required(this.counts[pairAt(one, other) * COUNTS]);
  }

  private countsAt(first: number, second: number): number {
    return pairAt(first, second) * COUNTS + (first < second ? 1 : 4);
  }

  seated(first: number, second: number): Seated {
    const at = this.countsAt(first, second);
    const count = (offset: number): number => required(this.counts[at + offset]);
    return { battles: this.runsOf(first, second), wins: [count(0), count(1)], timeouts: count(2) };
  }

  /** Plays on until each of `ones` has met each of `others` so many times in each seat. Says whether it had to. */
  async playUpTo(runs: number, ones = upTo(this.size), others = ones): Promise<boolean> {
    const bySkip = new Map<number, Pair[]>();
    for (const one of ones) {
      for (const other of others) {
        const skip = one === other ? runs : this.runsOf(one, other);
        if (skip >= runs) continue;
        this.counts[pairAt(one, other) * COUNTS] = runs;
        const [a, b] = [required(this.teams[one]), required(this.teams[other])];
        const pairings = bySkip.get(skip) ?? [];
        pairings.push([a, b], [b, a]);
        bySkip.set(skip, pairings);
      }
    }
    for (const [skip, pairings] of bySkip) {
      await this.play(pairings, { skip, battles: runs - skip }, (...heard) => this.count(...heard));
    }
    return bySkip.size > 0;
  }

  private count(pairing: Pair, firstBattle: number, outcomes: Int32Array): void {
    const [first = 0, second = 0] = pairing.map((team) => this.positions.get(team));
    const { counts, leads } = this;
    const [at, blocks] = [this.countsAt(first, second), pairAt(first, second) * BLOCKS];
    const sign = first < second ? 1 : -1;
    outcomes.forEach((outcome, nth) => {
      if (outcome === TIMEOUT) counts[at + 2] = required(counts[at + 2]) + 1;
      if (outcome !== 0 && outcome !== 1) return;
      const block = blocks + ((firstBattle + nth - 1) % BLOCKS);
      counts[at + outcome] = required(counts[at + outcome]) + 1;
      leads[block] = required(leads[block]) + (outcome === 0 ? sign : -sign);
    });
  }

  /** As they stand. They do not hold once more battles are played. */
  matchups(): Matchups {
    if (fewestBattlesOf(this) < FEW_BATTLES) return countedMatchups(this);
    const { size, leads } = this;
    const edge = edgesOf(this);
    /** Tells each block's part in the error of an edge. Their squares add up to its variance. */
    const eachPart = ([one, other, weight]: Term, tell: (part: number, block: number) => void): void => {
      const [runs, at] = [this.runsOf(one, other), pairAt(one, other) * BLOCKS];
      const [blocks, usual] = [Math.min(runs, BLOCKS), 4 * edge(Math.min(one, other), Math.max(one, other))];
      const scale = (((one < other ? weight : -weight) / 4) * Math.sqrt(blocks / (blocks - 1))) / runs;
      for (let block = 0; block < blocks; block++) {
        tell(scale * ((leads[at + block] ?? 0) - usual * Math.ceil((runs - block) / BLOCKS)), block);
      }
    };
    return {
      size,
      edge,
      isRough: false,
      errorOf(terms) {
        const parts = Array<number>(BLOCKS).fill(0);
        for (const term of terms)
          eachPart(term, (part, block) => (parts[block] = (parts[block] ?? 0) + part));
        return Math.sqrt(sumOf(parts, square));
      },
      resampled(normal) {
        const weights = upTo(BLOCKS).map(normal);
        return remembered(size, (one, other) => {
          let sum = edge(one, other);
          eachPart([one, other, 1], (part, block) => (sum += part * (weights[block] ?? 0)));
          return sum;
        });
      },
    };
  }
}
