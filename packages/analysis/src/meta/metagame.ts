/**
 * One entrant of a league, and its place in the equilibrium. Every rate is over both seats, and all but `win_rate`
 * count a draw or a timeout as half a win. Ranges hold 95% of the resamples.
 */
export interface MetaEntrant {
  readonly team: string;
  /** How far `win_rate_vs_mix` is short of 50%. It is 0 for an entrant that has a share. */
  readonly distance: number;
  readonly distance_low: number;
  readonly distance_high: number;
  /** How often it is played in the mix that no entrant beats. */
  readonly share: number;
  readonly share_low: number;
  readonly share_high: number;
  readonly win_rate_vs_mix: number;
  /** Against all the other entrants alike, as in the standings. In a grown league, against a sample of them. */
  readonly win_rate: number;
  /** The entrant that does best against it, of those that clearly beat it. */
  readonly counter: string | undefined;
  readonly counter_win_rate: number | undefined;
  /** An entrant that does as well against every opponent, and clearly better in all. */
  readonly dominated_by: string | undefined;
  /** The first of the entrants that cannot be told from it, and with which it splits a share evenly. */
  readonly same_as: string | undefined;
}

/** The equilibrium of a league, under one combination of swept values. */
export interface Metagame {
  readonly scenario: string;
  readonly variant: string;
  /** The nearest to being worth playing first, and of those the largest share. */
  readonly entrants: readonly MetaEntrant[];
  /** How many entrants the league has. Of a grown league, `entrants` holds only those that were taken in. */
  readonly size: number;
  /**
   * `full`: every pairing was played. `grown`: the last search of all the teams found none that beats the mix.
   * `unfinished`: the league stopped growing at a limit, and some team outside it may beat the mix.
   */
  readonly kind: 'full' | 'grown' | 'unfinished';
  readonly battles: number;
  /** These three are averages over the pairings among `entrants`. */
  readonly draw_rate: number;
  readonly timeout_rate: number;
  /** Of the battles that somebody won, the share that the first seat did. */
  readonly first_seat_share: number | undefined;
}
