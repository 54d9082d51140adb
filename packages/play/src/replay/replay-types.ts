import type { BattleOptions } from '../chosen-battle.ts';

export interface ReplayOptions extends BattleOptions {
  /** Adds each roll, each modifier, and why an action was not possible. */
  readonly explain?: boolean;
  /** When the log draws the board; after each round that changed it unless given. */
  readonly boards?: 'rounds' | 'levels' | 'none';
}

/** One thing that happened, as `fray replay --format jsonl` prints it. */
export interface ReplayEvent {
  readonly kind: string;
  readonly [key: string]: unknown;
}

export interface Replay {
  readonly scenario: string;
  /** The swept values and the pairing; empty when there are none. */
  readonly variant: string;
  readonly battle: number;
  readonly seed: number;
  /** Only a crawl, a mission or a side that plays alone ends in `loss`. */
  readonly outcome: 'win' | 'loss' | 'draw' | 'timeout';
  readonly winner: string | undefined;
  readonly rounds: number;
  /** Those that gave a sample. */
  readonly measures: ReadonlyMap<string, number>;
  /** The story, as the command prints it. */
  readonly log: string;
  readonly events: readonly ReplayEvent[];
}
