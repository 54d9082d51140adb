import type { Chooser } from '@fray/engine';

/** A path this unlikely is not split further, which is what ends a die that can explode for ever. */
const NEGLIGIBLE = 1e-20;

/** Walks every way that the chances of one round can fall, by replaying the round with a longer script. */
export class Paths implements Chooser {
  /** Of the path just walked. */
  probability = 1;
  /** False if the path became negligible on the way, and was finished at random. */
  exact = true;
  private readonly taken: number[] = [];
  private readonly widths: number[] = [];
  private scripted = 0;
  private depth = 0;
  private probing = false;
  private breadth = 1;
  private noise = 1;

  below(count: number): number {
    const choice = this.choose(count) ?? Math.floor(this.random() * count);
    this.probability /= count;
    return choice;
  }

  chance(probability: number): boolean {
    const choice = this.choose(2);
    const happens = choice === undefined ? this.random() < probability : choice === 1;
    this.probability *= happens ? probability : 1 - probability;
    return happens;
  }

  /** Goes to the first path of a round. */
  start(): void {
    this.scripted = 0;
    this.rewind();
  }

  /** Goes to the next path, if there is one. */
  advance(): boolean {
    let last = this.scripted - 1;
    while (last >= 0 && (this.taken[last] ?? 0) + 1 === this.widths[last]) last--;
    if (last < 0) return false;
    this.taken[last] = (this.taken[last] ?? 0) + 1;
    this.scripted = last + 1;
    this.rewind();
    return true;
  }

  /** Knuth's estimate of how many paths there are, from a few random ones. The walk keeps its place. */
  estimateCount(play: () => void, probes: number): number {
    let total = 0;
    this.probing = true;
    for (let probe = 0; probe < probes; probe++) {
      this.rewind();
      this.breadth = 1;
      play();
      total += this.breadth;
    }
    this.probing = false;
    this.rewind();
    return total / probes;
  }

  private rewind(): void {
    this.depth = 0;
    this.probability = 1;
    this.exact = true;
  }

  private choose(width: number): number | undefined {
    if (this.probability < NEGLIGIBLE) {
      this.exact = false;
      return undefined;
    }
    if (this.probing) {
      this.breadth *= width;
      return Math.floor(this.random() * width);
    }
    if (this.depth === this.scripted) {
      this.taken[this.scripted] = 0;
      this.widths[this.scripted++] = width;
    }
    return this.taken[this.depth++];
  }

  private random(): number {
    this.noise = (Math.imul(this.noise, 1664525) + 1013904223) >>> 0;
    return this.noise / 2 ** 32;
  }
}
