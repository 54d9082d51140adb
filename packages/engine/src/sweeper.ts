import type { StepLayout } from '@fray/abi';

/**
 * Blanks the lists, hits and choices that a stopped battle can no longer reach, so that they do not make like stops
 * differ. Any word that could be an address is taken for one: keeping too much costs time, and is never wrong.
 */
export class Sweeper {
  /** Where each block of the scratch stack has its size, and then where the last one ends. */
  private readonly blocks: number[] = [];
  private readonly isReached: boolean[] = [];
  private blockCount = 0;
  private choicesEnd = 0;
  private choicesReached = 0;
  /** Pairs of start and end. */
  private readonly unscanned: number[] = [];

  constructor(
    private readonly memory: Int32Array,
    private readonly layout: StepLayout,
  ) {}

  /** The battle's state outlasts both stacks, so only the variables of the open routines can lead into them. */
  sweep(): void {
    const { memory, unscanned, blocks } = this;
    const { scratch, choices, spills } = this.layout;
    if (this.word(scratch.sizeAt) === 0 && this.word(choices.sizeAt) === 0) return;
    this.findBlocks();
    this.choicesEnd = choices.start + this.word(choices.sizeAt);
    this.choicesReached = choices.start;
    this.scan(spills.start, spills.start + this.word(spills.sizeAt));
    while (unscanned.length > 0) {
      const end = unscanned.pop() ?? 0;
      this.scan(unscanned.pop() ?? 0, end);
    }
    memory[choices.sizeAt >> 2] = this.choicesReached - choices.start;
    // Loops hold on to heights of the scratch stack, so it cannot shrink.
    for (let block = 0; block < this.blockCount; block++) {
      const start = blocks[block] ?? 0;
      if (!this.isReached[block]) memory.fill(0, start >> 2, this.endOf(start) >> 2);
    }
  }

  private word(address: number): number {
    return this.memory[address >> 2] ?? 0;
  }

  private endOf(block: number): number {
    return block + 8 + this.word(block);
  }

  /** One that was blanked has no size, and is passed over eight bytes at a time. */
  private findBlocks(): void {
    const { start, sizeAt } = this.layout.scratch;
    const end = start + this.word(sizeAt);
    let count = 0;
    for (let at = start; at < end; at = this.endOf(at)) {
      if (this.word(at) === 0) continue;
      this.blocks[count] = at;
      this.isReached[count++] = false;
    }
    this.blocks[(this.blockCount = count)] = end;
  }

  private scan(start: number, end: number): void {
    const { memory, choicesEnd } = this;
    const [scratchStart, scratchEnd] = [this.blocks[0] ?? 0, this.blocks[this.blockCount] ?? 0];
    for (let at = start >> 2; at < end >> 2; at++) {
      const word = memory[at] ?? 0;
      if (word > scratchStart && word <= scratchEnd) this.reachBlock(word);
      else if (word < choicesEnd && word >= this.choicesReached) this.reachChoice(word);
    }
  }

  /** An address just past a block counts as the block's. */
  private reachBlock(address: number): void {
    let [low, high] = [0, this.blockCount];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.blocks[middle] ?? 0) < address) low = middle;
      else high = middle;
    }
    const block = this.blocks[low] ?? 0;
    if (this.isReached[low] || address > this.endOf(block)) return;
    this.isReached[low] = true;
    this.unscanned.push(block + 8, this.endOf(block));
  }

  private reachChoice(address: number): void {
    const { start, stride } = this.layout.choices;
    const end = address - ((address - start) % stride) + stride;
    this.unscanned.push(this.choicesReached, end);
    this.choicesReached = end;
  }
}
