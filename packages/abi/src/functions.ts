export interface Signature {
  readonly takes: readonly ('i32' | 'f64')[];
  readonly gives?: 'i32' | 'f64';
}

/** For the automatic players. Teams go by position. */
export const PLAYER_IMPORTS = {
  /** A team, with its goal and its progress as a battle or a playout ends. */
  ended: { takes: ['i32', 'f64', 'f64'] },
  /** By rank, one of `WEIGHED` for an option of the last decision. The position is -1 past the last. */
  weighed: { takes: ['i32', 'i32'], gives: 'f64' },

  /** A team, its options, the one that is a pass, its playouts, the one advised and one of `ADVICE`. The code then stops. */
  search: { takes: ['i32', 'i32', 'i32', 'i32', 'i32', 'i32'] },
  /** On going on from there: the number of the playout, or 0 for the battle itself, and the option to take. */
  playout: { takes: [], gives: 'i32' },
  searched: { takes: [], gives: 'i32' },
  /** Later in a playout: a team, its options, and the advice with its basis. Gives the option, or -1 to steer no more. */
  steer: { takes: ['i32', 'i32', 'i32', 'i32'], gives: 'i32' },

  /** The features that follow are of this part of the position. Within an option, they replace those that it had. */
  seePart: { takes: ['i32'] },
  /** A family, two keys and a value. */
  see: { takes: ['i32', 'i32', 'i32', 'f64'] },
  /** A team, its progress, and whether the battle is real. Gives whether a playout is to stop here. */
  seenPosition: { takes: ['i32', 'f64', 'i32'], gives: 'i32' },
  /** How many times the option was tried. */
  seenOption: { takes: ['i32'] },
  /** A fraction of luck. Gives the option to take. */
  learned: { takes: ['f64'], gives: 'i32' },

  /** As `seePart` and `see`, for telling positions apart. */
  markPart: { takes: ['i32'] },
  mark: { takes: ['i32', 'i32', 'i32', 'f64'] },
  /** A team and its options. Gives the option to take. */
  optimal: { takes: ['i32', 'i32'], gives: 'i32' },
} as const satisfies Record<string, Signature>;

/** What the engine offers the code. Tiles are addresses. */
export const IMPORTS = {
  /** A site, and three numbers for its message. It does not come back. */
  fail: { takes: ['i32', 'f64', 'f64', 'f64'] },
  /** The next number of a note, and then the note's position in `Build.notes`. */
  part: { takes: ['f64'] },
  note: { takes: ['i32'] },
  /** A series, a team's position, three numbers for the path, and what to add to the figure's two sums. */
  sample: { takes: ['i32', 'i32', 'f64', 'f64', 'f64', 'f64', 'f64'] },
  /** A series, a team's position, an option and the number of the decision, in which it counts once. */
  offer: { takes: ['i32', 'i32', 'f64', 'i32'] },
  /** The samples of one battle are complete. */
  sampled: { takes: [] },
  pow: { takes: ['f64', 'f64'], gives: 'f64' },
  distances: { takes: ['i32'], gives: 'i32' },
  route: { takes: ['i32', 'i32'], gives: 'i32' },
  sees: { takes: ['i32', 'i32'], gives: 'i32' },
  onLine: { takes: ['i32', 'i32', 'i32'], gives: 'i32' },
  nearestFree: { takes: ['i32'], gives: 'i32' },
  /** A test's scripted roll: its two ends, and its site. */
  roll: { takes: ['i32', 'i32', 'i32'], gives: 'i32' },
  ...PLAYER_IMPORTS,
} as const satisfies Record<string, Signature>;

/** What the code offers the engine. A build has those that it was compiled for. Units are addresses. */
export const EXPORTS = {
  /** A seed, the first battle's number and how many to play. */
  run: { takes: ['f64', 'f64', 'i32'] },
  /** A seed. It only brings the teams in. */
  enter: { takes: ['f64'] },
  /** A seed and a battle's number, whose dice take over from here. */
  seed: { takes: ['f64', 'f64'] },
  /** A battle up to its next stop: see `StepLayout`. */
  step: { takes: [] },
  /** The stop's size. */
  saveStop: { takes: [], gives: 'i32' },
  loadStop: { takes: [] },
  /** The state's size, at `Addresses.saved`. */
  save: { takes: [], gives: 'i32' },
  load: { takes: ['i32'] },
  inspectUnits: { takes: [] },
  inspectTeams: { takes: [] },
  inspectRules: { takes: [] },
  inspectTerrain: { takes: [] },
  /** A seed, and the position of the test among those of the build. */
  test: { takes: ['f64', 'i32'] },
  /** A template. */
  make: { takes: ['i32'] },

  // The workbench. Its names have their numbers in `WorkbenchNames`.
  open: { takes: ['i32'], gives: 'f64' },
  recruit: { takes: ['i32'], gives: 'f64' },
  replace: { takes: ['i32', 'i32'], gives: 'f64' },
  remove: { takes: ['i32'], gives: 'f64' },
  setStat: { takes: ['i32', 'i32', 'f64'], gives: 'f64' },
  readStat: { takes: ['i32', 'i32'], gives: 'f64' },
  equip: { takes: ['i32', 'i32'], gives: 'f64' },
  unequip: { takes: ['i32', 'i32'], gives: 'f64' },
  setJob: { takes: ['i32', 'i32'], gives: 'f64' },
  primary: { takes: ['i32'], gives: 'f64' },
  call: { takes: ['i32'], gives: 'f64' },
  attempt: { takes: ['i32', 'i32'], gives: 'f64' },
  choose: { takes: ['i32'], gives: 'f64' },
} as const satisfies Record<string, Signature>;

export type ImportName = keyof typeof IMPORTS;
export type ExportName = keyof typeof EXPORTS;

type Each<Kinds extends readonly unknown[], Value> = { -readonly [At in keyof Kinds]: Value };

/** One `Value` for each parameter. */
export type ArgumentsOf<Of extends Signature, Value> = Each<Of['takes'], Value>;

type Functions<Table extends Record<string, Signature>> = {
  [Name in keyof Table]: (
    ...args: ArgumentsOf<Table[Name], number>
  ) => Table[Name] extends { gives: string } ? number : void;
};

export type Imports = Functions<typeof IMPORTS>;
export type PlayerImports = Functions<typeof PLAYER_IMPORTS>;
export type Exports = Functions<typeof EXPORTS>;
