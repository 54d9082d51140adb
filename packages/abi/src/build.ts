import type { Span } from '@fray/parser';
import type { DecisionEntry, FigureGroup, Series } from './figures.ts';
import type { Note } from './notes.ts';
import type { Players } from './players.ts';
import type { Steps } from './steps.ts';

/** How to read a number that the code hands to the engine. */
export type Format =
  | { as: 'number' | 'bool' | 'maybe-bool' | 'unit' | 'team' | 'tile' | 'template' | 'cause' }
  /** One of these names, counted from 1. */
  | { as: 'name'; names: string[] }
  /** A count, then that many elements. */
  | { as: 'list'; of: Format }
  | { as: 'text'; of: Format }
  /** As `text`, but `none` is left out of its tuple. */
  | { as: 'text-if-any'; of: Format }
  /** Whether there is one, and if so its face and what it shows. Without a face it goes by its kind. */
  | { as: 'piece'; kind: string; face: Format | undefined; shown: [label: string, format: Format][] }
  /** These two take no number of their own. */
  | { as: 'literal'; value: string | number | boolean | Span | undefined }
  | { as: 'tuple'; items: Format[] };

/** How to read a note. The code sends its numbers first, then the position of this. */
export interface NoteLayout {
  kind: Note['kind'];
  fields: [name: string, format: Format][];
}

/** A way that a rule can fail. Each format in the message stands for the next of the failure's numbers. */
export interface Site {
  message: (string | Format)[];
  span: Span | undefined;
  hint?: string;
  /** The first number is a template, whose declaration is the place to fix. */
  blamesUnit?: boolean;
  isAssertion?: boolean;
  /** The address that holds the site of the call that led here. */
  calledFrom?: number;
}

/** A number that the engine writes before a variant runs. */
export interface Input {
  address: number;
  /** What the code was compiled to expect. */
  whole: boolean;
  low: number;
  high: number;
}

export interface Axis {
  name: string;
  input: number;
  values: number[] | Steps;
  /** What each value is called. Those of a range stand for themselves. */
  labels: (number | string)[] | undefined;
}

export type TeamName = { name: string } | { axis: number } | { seat: 0 | 1 };

export interface Variants {
  axes: Axis[];
  league: { inputs: [number, number]; rosters: number[] } | undefined;
  /** Inputs that follow from some axes: a value for each combination of theirs, the last turning fastest. */
  derived: { input: number; axes: number[]; values: number[] }[];
  /** The input of each knob. */
  knobs: number[];
  teams: TeamName[];
  contenders: number;
}

export interface LevelMap {
  name: string;
  width: number;
  height: number;
  floor: Uint8Array;
  glyphs: { x: number; y: number; glyph: string; unit: string }[];
  entrances: { x: number; y: number }[];
  isHex: boolean;
  terrain: TerrainMap | undefined;
}

/** The terrain that a level starts with. */
export interface TerrainMap {
  /** Every terrain of the game. A glyph is what this level's legend, or else another's, draws it as. */
  kinds: { name: string; glyph: string | undefined }[];
  /** The position among them of the rules' usual terrain. */
  usual: number;
  /** Row by row: a position in `kinds`. */
  tiles: Uint32Array;
}

/** What a reader of results needs to know about a scenario. */
export interface Catalogue {
  scenario: string;
  contest: 'battle' | 'league' | 'crawl' | 'send' | 'train' | 'team';
  maxRounds: number;
  swept: string[];
  /** Without `rounds`. */
  measures: string[];
  records: string[];
  /** Every action's name, in the order that tables list them. */
  actions: string[];
  /** The measures and records that are true or false, and whose means are therefore rates. */
  trueOrFalse: string[];
  entrants: string[];
  randomSides: { side: number; set: string; units: string[]; rosters: number[][] }[];
  levels: LevelMap[];
  /** Whether what happens next can depend on how many rounds have been played. */
  readsRounds: boolean;
  /** Whether anything reacts to a battle's end, which may turn a timeout into another outcome. */
  reactsToEnd: boolean;
  /** Whether a side decides by playing ahead: `lookahead`, `search` or `learned`. */
  looksAhead: boolean;
  /** Whether a step that is lost may be tried again. */
  retries: boolean;
  /** Those that it was compiled to count, if any. */
  figures: FigureGroup[];
  /** Only where it counts choices or can ban them. */
  decisions: DecisionEntry[];
}

export interface TemplateEntry {
  name: string;
  span: Span;
  class: string;
  mortal: boolean;
  glyph: string | undefined;
  remains: string | undefined;
  labels: [string, string][];
}

export interface CauseEntry {
  kind: 'action' | 'status' | 'item' | 'job' | 'class' | 'rules';
  name: string;
}

export interface StageEntry {
  kind: 'level' | 'task' | 'battle';
  /** A level's stage takes the name of whichever level is played. */
  name: string;
  /** The level, counted from 1 with 0 for none, or the sweep that says which. */
  level: number | { axis: number };
  mission: string | undefined;
  /** Stages of one name are one row. With no `name`, it is worked out as the mission runs. */
  goesByName?: boolean;
}

/** A row of tallies starts with these counts, and goes on with `CAUSE_TALLIES` for every cause. */
export const UNIT_TALLIES = [
  'template',
  'team',
  'entered',
  'survived',
  'lifeLeft',
  'damageTaken',
  'healingReceived',
  'kills',
  'turns',
  'turnsLost',
] as const;
export const CAUSE_TALLIES = ['uses', 'turnsHeld', 'damage', 'healing'] as const;

export interface TallyRows {
  start: number;
  rowSize: number;
  sharedRows: number;
  ownRows: number;
}

export interface BoardLayout {
  /** The address of each level's top left tile. */
  origins: number[];
  rowBytes: number;
  /** How far each of the game's directions moves a tile's address. */
  strides: number[];
  /** The value of the first of those directions. */
  firstDirection: number;
  /** On hexes: see `tiles.ts`. */
  lean: number | undefined;
  /** The size of an entry in a table of steps. */
  stepBytes: 1 | 2 | 4;
  /** What such a table holds for a tile that cannot be reached, and for one not yet come to. */
  noWay: number;
  notYetKnown: number;
  cache: number;
  cacheSize: number;
}

/** Where the engine finds things in the module's memory. */
export interface Addresses {
  data: number;
  battleIndex: number;
  rounds: number;
  /** Takes 0 for no events, 1 for the log, and 2 to explain as well. */
  verbosity: number;
  results: { outcomes: number; rounds: number; measures: number; drawn: number; capacity: number };
  /** The rules' row comes first, then the shared rows, then one for each unit of a fixed side. */
  tallies: TallyRows | undefined;
  teams: { start: number; stride: number };
  /** Where in a unit its template is. */
  unitTemplate: number;
  /** Where `save` leaves the state and `load` finds it. */
  saved: number;
  board: BoardLayout;
  /** Only where decisions are the caller's, or a side searches. */
  suspension: SuspensionLayout | undefined;
  stepping: StepLayout | undefined;
}

/** Who makes a team's decisions. An advised caller hears first what the team's tactics would do, with their dice. */
export const DECIDERS = { tactics: 0, caller: 1, advisedCaller: 2 } as const;

/** What the engine needs to stop a battle at a decision, and to go on from there later. */
export interface SuspensionLayout {
  /** One of `DECIDERS` for each team. */
  deciders: number;
  /** The code sets this word when it stops, and goes on from there if it is called with the word set. */
  suspended: number;
  /** The position of the option to go on with. */
  answer: number;
  /** What a stopped battle holds beside the state that `save` gives. A stack's size is in a word of a fixed part. */
  fixedParts: { start: number; end: number }[];
  stacks: StackLayout[];
}

/**
 * Where things lie in a stop that has been saved. `asked` is a float: 0 before a round, negative at a decision, below 1 the probability of the
 * answer 1 rather than 0, and else how many equally likely answers there are. Before a round, `rounds` is left as 0.
 */
export const STOP_HEADER = { asked: 0, rounds: 8, size: 12 } as const;

/** What the engine needs to stop a battle at each chance and before each round, and to tell such stops apart. */
export interface StepLayout extends Pick<SuspensionLayout, 'suspended' | 'answer'> {
  /** Where `saveStop` puts all that the future depends on, and where `loadStop` takes it from. */
  saved: number;
  loaded: number;
  /** Where a battle that ends leaves its outcome and its measures, as floats. */
  ending: number;
  /** A word that counts loop steps and calls. */
  steps: number;
  spills: StackLayout;
  choices: StackLayout & { stride: number };
  /** Each block follows eight bytes that start with its size. */
  scratch: StackLayout;
}

export interface StackLayout {
  start: number;
  sizeAt: number;
}

/** The names that a workbench offers, each with the number that the code knows it by. */
export interface WorkbenchNames {
  rosters: Map<string, number>;
  templates: Map<string, { id: number; stats: Map<string, { address: number; needed: boolean }> }>;
  stats: Map<string, number>;
  items: Map<string, number>;
  jobs: Map<string, number>;
  missions: Map<string, number>;
  taverns: Map<string, { id: number; missions: string[] }>;
  functions: Map<string, { id: number; parameters: Format[] }>;
  /** Where a function's arguments, or a tavern's open missions, are written. */
  mailbox: number;
}

export interface Code {
  wasm: Uint8Array;
  /** Constants, to be copied to `addresses.data`. */
  data: Uint8Array;
  /** Whether each input is written as an `i32` or an `f64`. */
  narrowInputs: boolean[];
}

/** A compiled scenario or test as plain data, which can be sent to a thread or another machine. */
export interface BuildData extends Code {
  catalogue: Catalogue;
  variants: Variants;
  inputs: Input[];
  addresses: Addresses;
  sites: Site[];
  notes: NoteLayout[];
  series: Series[];
  templates: TemplateEntry[];
  causes: CauseEntry[];
  stages: StageEntry[];
  seed: number;
  rolls: { value: number; span: Span }[] | undefined;
  /** Where tests share code: which of them this build is for. */
  testPosition?: number;
  workbench: WorkbenchNames | undefined;
  players?: Players;
}

export interface Build extends BuildData {
  /** The same rules with every number held as `f64`. Few runs need them, so the first call may compile them. */
  widen(): Code;
  /** Only where optimising was put off, since most of the time before a first battle would go to that. */
  optimiser?: Optimiser;
}

export interface Optimiser {
  /** About how many milliseconds `build` would take: 0 if its code is at hand. */
  costMs(): number;
  /** It plays the very same battles. */
  build(): Build;
}

/** Keeps code from one run to the next. It may forget any of it. */
export interface CodeCache {
  /** The place for the code that follows from these contents. */
  entry<Kept extends Code = Code>(contents: (Uint8Array | string)[]): CacheEntry<Kept>;
}

export interface CacheEntry<Kept extends Code = Code> {
  read(): Kept | undefined;
  write(code: Kept): void;
}
