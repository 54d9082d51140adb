import type { Rows, TableName } from './rows.ts';

export const manifestName = 'run.json';
export const manifestFormat = 1;
export const delimiters = [',', ';', '\t', '|'];

/** How CSV files are written. */
export interface Dialect {
  delimiter: string;
  decimal: '.' | ',';
  /** Whether they start with a byte-order mark. */
  excel: boolean;
}

/** Something in a run that deserves a look. */
export interface Finding {
  kind:
    | 'unused-action'
    | 'timeouts'
    | 'first-seat'
    | 'no-variety'
    | 'pick'
    | 'precision'
    | 'no-mission'
    | 'option'
    | 'spike'
    | 'player';
  /** A whole sentence. */
  text: string;
  /** A command that shows it. */
  replay?: string;
}

export interface NamedCount {
  name: string;
  count: number;
}

/** What the tables do not hold about one stage. Lists come most frequent first. */
export interface StageDetail {
  stage: number;
  /** A position in the scenario's `levels`. */
  level?: number;
  performers: NamedCount[];
  causes: NamedCount[];
  deaths: { x: number; y: number; count: number }[];
}

/** What the tables do not hold about one variant. */
export interface VariantDetail {
  /** From 1, as `fray replay --variant` takes it. */
  number: number;
  variant: string;
  teams: string[];
  /** How many battles lasted `from` to `to` rounds, both included. At most 60 bins. */
  rounds: { from: number; to: number; count: number }[];
  /** A typical battle is one of median length. */
  replays: { kind: 'typical' | 'shortest' | 'longest'; battle: number; rounds: number; command: string }[];
  stages: StageDetail[];
}

export interface LevelMap {
  name: string;
  /** One text per row: `#` for a wall and `.` for floor. */
  rows: string[];
  units: { x: number; y: number; glyph: string; unit: string }[];
  entrances: { x: number; y: number }[];
  /** Present on hexes, where odd rows lie half a tile to the right. */
  isHex?: boolean;
  /** Each terrain that the level starts with, but for the usual one. A tile is given as `y * width + x`. */
  terrain?: { name: string; glyph: string; tiles: number[] }[];
}

export interface ScenarioRecord {
  /** As in the tables. Where several files use one name, the file follows it in brackets. */
  name: string;
  file: string;
  contest: 'battle' | 'league' | 'crawl' | 'send' | 'train';
  seed: number;
  /** Battles per variant, unless it was sampled to a `precision`. */
  runs?: number;
  precision?: number;
  maxRounds: number;
  /** Pairings included. */
  variants: number;
  /** How many rows of the summary each variant has. */
  seats: number;
  battles: number;
  swept: string[];
  /** Without `rounds` and what `record` samples. */
  measures: string[];
  /** Present where a mission has a step in a loop, or steps that may share a name, so that one run may reach a stage many times. */
  repeatsStages?: boolean;
  /** Present where a step has `retry`, so that losing it need not end the run. */
  retriesStages?: boolean;
  /** Present where one side's tactics are swept, over automatic players among others: the swept name, and the side. */
  ladder?: { swept: string; seat: number; hasGoal?: boolean };
  findings: Finding[];
  levels: LevelMap[];
  /** Of the first 100 variants. */
  details: VariantDetail[];
}

/** The contents of `run.json`. */
export interface RunManifest {
  format: 1;
  /** The version of Fray. */
  version: string;
  inputs: { file: string; sha256: string }[];
  /** What the command line changed. */
  overrides: { set: string[]; runs?: number; precision?: number; seed?: number };
  dialect: Dialect;
  /** The tables of this run, each in `<name>.csv`. */
  tables: { name: TableName; rows: number; sha256: string }[];
  scenarios: ScenarioRecord[];
}

/** What `fray run --out` wrote. */
export interface ResultFolder {
  readonly folder: string;
  readonly manifest: RunManifest;
  /** Streams a table. There are no rows if the run did not have it. */
  rows<Table extends TableName>(table: Table): AsyncIterable<Rows[Table]>;
}
