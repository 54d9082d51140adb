import { required } from '@fray/abi';
import type { FigureName } from './figure-counter.ts';

const [FIGURE, BATTLE, DEPTH, TOTAL, SIZE, STRIDE] = [0, 1, 2, 3, 4, 5];

/**
 * What each battle of a batch added to each figure, in order of battle. A battle can give hundreds, so they are numbers
 * in one array, which the next batch writes over.
 */
export class FigureSamples {
  /** By the number of the figure. It only grows. */
  readonly names: FigureName[] = [];
  count = 0;
  private numbers = new Float64Array(0);

  /** Starts one at 0, and gives its position. */
  open(figure: number, battle: number, depth: number): number {
    const at = STRIDE * this.count;
    if (at === this.numbers.length) {
      const larger = new Float64Array(2 * at + 64 * STRIDE);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const { numbers } = this;
    numbers[at + FIGURE] = figure;
    numbers[at + BATTLE] = battle;
    numbers[at + DEPTH] = depth;
    numbers[at + TOTAL] = numbers[at + SIZE] = 0;
    return this.count++;
  }

  add(sample: number, total: number, size: number): void {
    this.numbers[STRIDE * sample + TOTAL] = this.total(sample) + total;
    this.numbers[STRIDE * sample + SIZE] = this.size(sample) + size;
  }

  figure(sample: number): number {
    return this.read(sample, FIGURE) | 0;
  }

  name(sample: number): FigureName {
    return required(this.names[this.figure(sample)]);
  }

  /** Counted from the batch's first. */
  battle(sample: number): number {
    return this.read(sample, BATTLE) | 0;
  }

  /** How many stages the battle had begun before that of the figure, if it is of one. */
  depth(sample: number): number {
    return this.read(sample, DEPTH) | 0;
  }

  total(sample: number): number {
    return this.read(sample, TOTAL);
  }

  size(sample: number): number {
    return this.read(sample, SIZE);
  }

  private read(sample: number, part: number): number {
    return this.numbers[STRIDE * sample + part] as number;
  }
}
