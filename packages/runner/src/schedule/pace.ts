const GROWTH = 32;
/** Toward the end chunks shrink, so that the workers finish together, but not below this share. */
const SMALLEST_SHARE = 0.1;
const LONGEST_MS = 200;
/** No chunk grows beyond this share of the time spent, or of the time that is left. */
const LARGEST_SHARE = 0.25;

/** Sizes chunks by how long the latest battles took. */
export class Pace {
  private msPerBattle: number | undefined;
  private largest = 0;
  private spentMs = 0;

  note(battles: number, ms: number): void {
    if (battles === 0) return;
    this.msPerBattle = ms / battles;
    this.spentMs += ms;
    this.largest = Math.max(this.largest, battles);
  }

  msFor(battles: number): number | undefined {
    return this.msPerBattle === undefined ? undefined : battles * this.msPerBattle;
  }

  /** Each chunk costs a tally of every measure, so a variant with many battles left gets longer ones. */
  chunkMs(usualMs: number, battlesLeft: number): number {
    const share = LARGEST_SHARE * Math.min(this.spentMs, this.msFor(battlesLeft) ?? 0);
    return Math.max(usualMs, Math.min(share, LONGEST_MS));
  }

  battlesPerChunk(chunkMs: number, waiting: number, capacity: number): number {
    if (this.msPerBattle === undefined) return 1;
    const fitting = chunkMs / this.msPerBattle;
    const even = Math.max(waiting / capacity, fitting * SMALLEST_SHARE);
    return Math.ceil(Math.min(fitting, even, this.largest * GROWTH));
  }
}
