import type { ComparisonOptions } from '../diff/paired-budget.ts';

/** What one option is worth to a team: how much less often the team wins without it. */
export interface Ban {
  readonly scenario: string;
  readonly variant: string;
  readonly team: string;
  /** The table or kind of thing that it is one of, or `actions`, `items` or `units`. */
  readonly among: string;
  /** Empty if the team could not get it at all. Otherwise, it was only barred at this decision. */
  readonly decision: string;
  readonly option: string;
  /** Without the ban, where it is an option of a decision. */
  readonly take_rate: number | undefined;
  readonly battles: number;
  readonly win_rate: number;
  readonly win_rate_without: number;
  readonly worth: number;
  readonly worth_low: number;
  readonly worth_high: number;
  /** Whether its worth stands out from none, allowing for how many were banned. */
  readonly distinguishable: boolean;
  /** From 1, among its kind. None of a tier is clearly worth less than the tier's first. */
  readonly tier: number;
}

export interface Bans {
  /** Kind by kind, the most valuable first. */
  readonly bans: readonly Ban[];
  /** What could not be banned, and why. */
  readonly notes: readonly string[];
}

export interface BanOptions extends ComparisonOptions {
  /** Only these options, or those among these tables or of these decisions. */
  readonly only?: string | readonly string[];
  /** The team that goes without; the first unless given. */
  readonly team?: string;
}
