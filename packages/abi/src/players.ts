import type { Span } from '@fray/parser';
import type { BuildData, Format } from './build.ts';

/** Hidden units in each of a learned player's two networks. Stored players depend on it. */
export const NETWORK_WIDTH = 32;
/** A float for each of them. */
export const ROW_BYTES = 4 * NETWORK_WIDTH;

/** The most features that a learned player keeps weights for. */
export const MAX_FEATURES = 16_384;
export const MAX_PLAYOUTS = 1_000_000;

/**
 * A learned player has two networks of one hidden layer. One scores an option, from the position's features (`policy`)
 * and the option's own (`option`). The other tells what a position is worth (`value`).
 */
export const WEIGHT_TABLES = ['policy', 'value', 'option'] as const;
export type WeightTable = (typeof WEIGHT_TABLES)[number];

export interface LearnedPlayer {
  /** How many battles it has learnt from. */
  runs: number;
  /** If its learning was interrupted, the share of it that had been done. */
  stoppedAt?: number;
  /** What the rules were then, as a digest. */
  rules: string;
  /** What `--set` was given, if anything. */
  settings?: readonly string[];
  /** How far it leans to its favourite option in play. In learning it is 1. */
  sharpness: number;
  /** What 1 from the value network stands for. */
  goalUnit: number;
  /** The weights of the hidden units. */
  outputs: Record<'policy' | 'value', number[]>;
  /** Sums are taken in this order, so it is part of the player. */
  features: ({ name: string } & Partial<Record<WeightTable, number[]>>)[];
}

/** How the option that a search starts from was arrived at. */
export const ADVICE = { policy: 0, chance: 1, learned: 2, slip: 3 } as const;

/** Of an option that a player has weighed, by rank. */
export const WEIGHED = { position: 0, worth: 1, playouts: 2 } as const;

/** What the engine needs to make the decisions of `search`, `learned` and `optimal`. */
export interface Players {
  /** The name of each family of features. A format stands for the next of its keys. */
  families: (string | Format)[][];
  searches: boolean;
  /** The teams that have a `goal` line. */
  ownGoals: number[];
  /** With the WebAssembly that does its sums. */
  learned: { player: LearnedPlayer | undefined; network: Uint8Array } | undefined;
  /** With the same rules in a form that stops at each chance and at each of its decisions. */
  optimal: { span: Span; survey: BuildData | undefined } | undefined;
}
