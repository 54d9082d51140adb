export interface Signature {
  readonly takes: readonly ('i32' | 'f64')[];
  readonly gives?: 'i32' | 'f64';
}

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
  /** A seed. */
  test: { takes: ['f64'] },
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
export type Exports = Functions<typeof EXPORTS>;
