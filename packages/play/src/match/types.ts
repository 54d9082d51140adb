import type { BattleOptions } from '../chosen-battle.ts';
import type { BattleState } from '../log/records.ts';
import type { Replay, ReplayEvent } from '../replay/replay-types.ts';

export interface StartOptions extends BattleOptions {
  /** The teams whose decisions are the caller's, by name; all of them unless given. The others follow their tactics. */
  readonly teams?: readonly string[];
  /** Adds each roll, each modifier, and why an action was not possible, to the events. */
  readonly explain?: boolean;
}

/** What is to be decided: a unit's action, or a team's `pick` of this name. */
export type Decision =
  | { readonly kind: 'action'; readonly team: string; readonly unit: string }
  | { readonly kind: 'pick'; readonly team: string; readonly name: string };

/** One way to decide. `text` is for people, such as `attack Bo`. */
export type MatchOption = { readonly text: string } & (
  | { readonly kind: 'action'; readonly action: string; readonly targets: readonly string[] }
  | { readonly kind: 'pass' }
  | { readonly kind: 'pick'; readonly choice: string }
);

export type MatchResult = Pick<Replay, 'outcome' | 'winner' | 'rounds' | 'measures'>;

/** A battle that waits at a decision, or is over. */
export interface Match {
  /** Undefined until the battle is over. */
  readonly result: MatchResult | undefined;
  /** Undefined once it is over. */
  readonly decision: Decision | undefined;
  /** Every legal action with every legal choice of targets, and last a pass; or what a `pick` is among. */
  readonly options: readonly MatchOption[];
  /** The index of the option that the team's own tactics take here. Always choosing it plays the battle of a run. */
  readonly policyChoice: number | undefined;
  /** What led here from the last decision, or from the start. */
  readonly events: readonly ReplayEvent[];
  /** The teams, the units and the board as they stand, hidden units too. A var that a player may not see is marked `hidden`. */
  state(): BattleState;
  /** Takes the option at this index and plays on, giving the events that followed. If it throws, nothing has changed. */
  choose(option: number): readonly ReplayEvent[];
  /** Another match at the same point, with the same dice to come. With a `seed` it has other dice, for a fair look ahead. */
  copy(options?: { readonly seed?: number }): Match;
}
