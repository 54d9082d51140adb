/** Stops the solver from deep inside. The message completes "too large to solve exactly: …". */
export class TooLarge extends Error {}

/** What each kind of work counts for. They are in proportion to the time that it takes. */
export const COSTS = {
  play: 200,
  word: 4,
  step: 4,
  newStop: 400,
  rank: 60,
  move: 9,
  look: 3,
  state: 15,
  round: 500,
};

const WORK = 2.2e9;
const BYTES = 256e6;
/** Typed arrays and their indexes have limits of their own. */
const MOST_BYTES = 1.5e9;
const WORK_BETWEEN_PAUSES = 1e8;

/** How much the solver takes on. None of it depends on time, so a battle is solved everywhere or nowhere. */
export class Budget {
  readonly bytes: number;
  private readonly work: number;
  private spent = 0;
  private nextPause = 0;

  /** An effort of 1 is a few seconds' work. */
  constructor(effort: number) {
    this.work = effort * WORK;
    this.bytes = Math.min(Math.max(1, effort) * BYTES, MOST_BYTES);
  }

  spend(work: number): void {
    this.spent += work;
  }

  allows(work: number): boolean {
    return this.spent + work <= this.work;
  }

  /** True now and then, for showing progress and letting an interruption in. */
  isPauseDue(): boolean {
    if (this.spent < this.nextPause) return false;
    this.nextPause = this.spent + WORK_BETWEEN_PAUSES;
    return true;
  }
}
