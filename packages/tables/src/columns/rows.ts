/** What every row has. Fields are named as the columns are; an empty cell is `undefined`. */
export interface Row {
  scenario: string;
  /** `Bo.attack=3; die_sides=6`, or empty without a sweep. */
  variant: string;
  /** The value of each swept name. */
  swept: ReadonlyMap<string, number | string>;
}

/** How a team's battles ended. The interval is 95%. */
export interface Outcomes {
  battles: number;
  wins: number;
  losses: number;
  draws: number;
  timeouts: number;
  win_rate: number;
  win_rate_low: number;
  win_rate_high: number;
}

/** One team in one variant. A variant's rows come in seat order, and a league has two for each pairing. */
export interface SummaryRow extends Row, Outcomes {
  team: string;
  opponent: string;
  mean_rounds: number;
}

/** Which unit a row is about. Means in these rows are per battle. */
export interface UnitPlace extends Row {
  /** The variant's teams in seat order: `Ana vs Bo`. */
  teams: string;
  team: string;
  unit: string;
  battles: number;
}

export interface UnitRow extends UnitPlace {
  class: string;
  /** How many of it entered, over all battles. */
  entered: number;
  /** Of those that entered, like `mean_life_left`. Empty for a unit with no life. */
  survival_rate: number | undefined;
  mean_life_left: number | undefined;
  mean_damage_dealt: number;
  mean_damage_taken: number;
  mean_healing_done: number;
  mean_healing_received: number;
  /** The parts of its damage and healing that came from reactions, not from an action or a status. */
  mean_reaction_damage: number;
  mean_reaction_healing: number;
  mean_kills: number;
  mean_turns: number;
  mean_turns_lost: number;
}

export interface ActionRow extends UnitPlace {
  action: string;
  uses: number;
  mean_uses: number;
  mean_damage: number;
  mean_healing: number;
}

/** `applied` and `share_of_turns` count the unit as bearer; damage and healing, as the one who applied it. */
export interface StatusRow extends UnitPlace {
  status: string;
  applied: number;
  mean_applied: number;
  share_of_turns: number | undefined;
  mean_damage: number;
  mean_healing: number;
}

/** A measure without samples has only its name and count. */
export interface MeasureRow extends Row {
  teams: string;
  measure: string;
  mean: number | undefined;
  mean_low: number | undefined;
  mean_high: number | undefined;
  samples: number;
  sd: number | undefined;
  min: number | undefined;
  p5: number | undefined;
  p25: number | undefined;
  p50: number | undefined;
  p75: number | undefined;
  p95: number | undefined;
  max: number | undefined;
  min_battle: number | undefined;
  max_battle: number | undefined;
  /** `exact`, or `approximate` past 4,096 distinct values. */
  percentiles: string;
}

export interface StageRow extends Row {
  team: string;
  /** From 1. */
  stage: number;
  /** `level`, `task` or `battle`. */
  kind: string;
  mission: string;
  name: string;
  battles: number;
  /** Visits: a step in a loop may be reached many times in one run. */
  reached: number;
  cleared: number;
  lost: number;
  timeouts: number;
  /** Of those that reached it, like `mean_rounds`. */
  clear_rate: number | undefined;
  mean_rounds: number | undefined;
  /** Most frequent first, like `causes`: `Wren: 900; Odo: 100`. */
  performers: string;
  causes: string;
}

/** Teams with a unit against teams without it, best first. A team in a battle is one appearance. */
export interface PickRow extends Row {
  /** What the teams come from: a set of rosters, a swept name, or `league`. */
  among: string;
  unit: string;
  appearances_with: number;
  win_rate_with: number | undefined;
  win_rate_with_low: number | undefined;
  win_rate_with_high: number | undefined;
  appearances_without: number;
  win_rate_without: number | undefined;
  win_rate_without_low: number | undefined;
  win_rate_without_high: number | undefined;
  difference: number | undefined;
  difference_low: number | undefined;
  difference_high: number | undefined;
  /** `strong` or `weak` when the difference is clear even allowing for the number of units; else empty. */
  stands_out: string;
}

export interface StandingRow extends Row, Outcomes {
  rank: number;
  team: string;
  first_seat_win_rate: number;
  second_seat_win_rate: number;
}

/** One key of a `measure … by` or a `record … by`. */
export interface BreakdownRow extends Row {
  teams: string;
  measure: string;
  /** Several keys are joined by `; `, and are also given apart. */
  key: number | string;
  samples: number;
  mean: number;
  mean_low: number | undefined;
  mean_high: number | undefined;
  /** Those that gave a sample, and the first team's win rate in them. */
  battles: number;
  win_rate: number;
  win_rate_low: number;
  win_rate_high: number;
  key_1: number | string | undefined;
  key_2: number | string | undefined;
  key_3: number | string | undefined;
}

/** One option of an action or a pick. Passing a pick is the option `none`. */
export interface ChoiceRow extends Row {
  teams: string;
  team: string;
  decision: string;
  option: string;
  /** Decisions in which it could be chosen, however many copies there were. */
  offered: number;
  taken: number;
  take_rate: number;
  take_rate_low: number;
  take_rate_high: number;
  /** Battles in which it was taken at least once, and the team's win rate in them. */
  battles_taken: number;
  win_rate_taken: number | undefined;
  win_rate_taken_low: number | undefined;
  win_rate_taken_high: number | undefined;
  /** Battles in which it was offered and never taken. */
  battles_passed: number;
  win_rate_passed: number | undefined;
  win_rate_passed_low: number | undefined;
  win_rate_passed_high: number | undefined;
  /** What other teams lost, and its own gained, while the action ran. Empty for a pick. */
  damage_per_use: number | undefined;
  healing_per_use: number | undefined;
}

/** One unit in one stage. The last four figures are means over the times that it entered. */
export interface AttritionRow extends Row {
  /** Its name. Empty in the rows that add up all stages. */
  stage: string;
  team: string;
  unit: string;
  battles: number;
  entered: number;
  died: number;
  death_rate: number;
  death_rate_low: number;
  death_rate_high: number;
  life_on_entry: number;
  life_lost: number;
  damage_dealt: number;
  damage_taken: number;
}

/** One value of a measure, as a share of its samples. */
export interface DistributionRow extends Row {
  teams: string;
  measure: string;
  value: number;
  probability: number;
  at_least: number;
  samples: number;
  /** `exact`, or `approximate` past 4,096 distinct values, where each stands for those within 0.05% of it. */
  values: string;
}

export interface BattleRow extends Row {
  teams: string;
  battle: number;
  /** `win`, `draw` or `timeout`; or `loss` for a crawl or mission that failed. */
  outcome: string;
  /** Empty unless the outcome is `win`. */
  winner: string;
  rounds: number;
  /** Those that gave a sample in this battle. */
  measures: ReadonlyMap<string, number>;
}

/** The row of each table. */
export interface Rows {
  summary: SummaryRow;
  units: UnitRow;
  actions: ActionRow;
  statuses: StatusRow;
  measures: MeasureRow;
  stages: StageRow;
  picks: PickRow;
  standings: StandingRow;
  breakdowns: BreakdownRow;
  choices: ChoiceRow;
  attrition: AttritionRow;
  distribution: DistributionRow;
  battles: BattleRow;
}

export type TableName = keyof Rows;
