/** How one aim fares, with its 95% interval. */
export interface AimResult {
  readonly variant: string;
  /** As the `aim` line names it: `win_rate(Ana)`. */
  readonly outcome: string;
  readonly unit: 'rate' | 'number';
  /** Under `aim highest` or `aim lowest`, it is the proposal's own worst figure, with no tolerance, and is met. */
  readonly aim: number;
  readonly tolerance: number;
  readonly value: number;
  readonly low: number;
  readonly high: number;
  readonly met: boolean;
}

/** A value for each `tune` line, and what they give. */
export interface Proposal {
  /** `before` is absent for a value that is rolled, or that each unit gives for itself. */
  readonly values: readonly { readonly name: string; readonly before?: number; readonly value: number }[];
  readonly aims: readonly AimResult[];
  /** How many battles on fresh dice confirm it. Absent when the figures are exact. */
  readonly battles?: number;
}

export interface Tuning {
  readonly scenario: string;
  /**
   * `met`: the one proposal meets every aim. `between`: the outcome jumps over the aim between the two
   * proposals, which are neighbours. `missed`: the one proposal is the closest that was found, and is
   * the present values unless others are clearly closer. `best`: the one proposal is the highest or the lowest
   * that was found, and is the present values unless others are clearly better.
   */
  readonly kind: 'met' | 'between' | 'missed' | 'best';
  readonly proposals: readonly Proposal[];
  /** Only under `aim highest` or `aim lowest`, as are `ties` and `present`. */
  readonly seeks?: 'highest' | 'lowest';
  /** The other settings tried that fresh dice cannot tell from the proposal, in order of their values. */
  readonly ties?: readonly Proposal[];
  /** What the present values give on the same fresh dice, if they are numbers and not the proposal. */
  readonly present?: Proposal;
  /** How many sets of values the search tried, and in how many battles. */
  readonly tried: number;
  readonly battles: number;
}

/** How far the tuning of a scenario had come when it was stopped. */
export interface UnfinishedTuning extends Omit<Tuning, 'kind'> {
  /** The one proposal is the best so far. Its figures are from the search's own dice, and are not confirmed. */
  readonly kind: 'unfinished';
}
