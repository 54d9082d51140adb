import type { Cell, Kind } from '../ir/ir.ts';

/** The battle's state starts here. Below it is what a snapshot must leave alone: dice, counters, stacks. */
export const STATE = 4096;
export const CONTROL_START = 64;

export interface Member extends Cell {
  record: Record;
  slots: number;
  /** Holds a field of the designer's, which gets its first value from them. */
  isField: boolean;
}

export function roundUp(size: number, to: number): number {
  return Math.ceil(size / to) * to;
}

type Key = number | { name: Key | string };

function nameOf(key: Key | string): string {
  return typeof key === 'object' ? nameOf(key.name) : String(key);
}

/** A kind of record in memory. A cell takes room only once something is written to it. */
export class Record {
  private end: number;
  private readonly keyed = new Map<string, Map<Key, Member>>();

  constructor(
    private readonly name: string,
    private readonly start: number,
    private readonly safe: boolean,
  ) {
    this.end = start;
  }

  get size(): number {
    return roundUp(this.end - this.start, 16);
  }

  cell(name: string, kind: Kind, options: Partial<Member> = {}): Member {
    return {
      name: `${this.name}.${name}`,
      kind,
      offset: -1,
      safe: this.safe,
      visible: false,
      record: this,
      slots: 1,
      isField: false,
      ...options,
    };
  }

  /** The same cell whenever it is asked for by the same topic and key. */
  cellFor(topic: string, key: Key, kind: Kind, options?: Partial<Member>): Member {
    const cells = this.keyed.get(topic) ?? new Map<Key, Member>();
    const cell =
      cells.get(key) ??
      this.cell(topic === 'field' ? nameOf(key) : `${topic}(${nameOf(key)})`, kind, options);
    this.keyed.set(topic, cells.set(key, cell));
    return cell;
  }

  place(cell: Member): Member {
    if (cell.offset >= 0) return cell;
    const width = cell.kind === 'i32' && cell.slots === 1 ? 4 : 8;
    cell.offset = roundUp(this.end, width);
    this.end = cell.offset + width * cell.slots;
    return cell;
  }
}

export function isMember(cell: Cell): cell is Member {
  return 'record' in cell;
}

/** A cell in constant data or on the scratch stack, whose place is known beforehand. */
export function looseCell(kind: Kind, offset = 0, visible = false): Cell {
  return { kind, offset, safe: false, visible };
}

/** A cell of constant data that has a place of its own, so a load of it is good for the whole battle. */
export function fixedCell(kind: Kind, offset = 0): Cell {
  return { kind, offset, safe: true, visible: false, isFixed: true };
}

type Group<Names extends string> = { [Name in Names]: Member } & { record: Record };

function group<Names extends string>(record: Record, kinds: { [Name in Names]: Kind }): Group<Names> {
  const cells = Object.entries<Kind>(kinds).map(([name, kind]) => [name, record.cell(name, kind)]);
  return { record, ...Object.fromEntries(cells) } as Group<Names>;
}

const CONTROL = {
  dice: 'i64',
  sideDice: 'i64',
  seedKey: 'i64',
  /** Where the dice of a batch's next battle start. */
  nextDice: 'i64',
  /** What the streams of `with dice` are made from. */
  streamKey: 'i64',
  battleIndex: 'i32',
  rounds: 'i32',
  halted: 'i32',
  steps: 'i32',
  depth: 'i32',
  scratch: 'i32',
  frames: 'i32',
  snapshots: 'i32',
  restartSize: 'i32',
  /** How many `what_if`s deep the code is. */
  imagining: 'i32',
  /** How much the engine wants to hear: see `Addresses`. */
  verbosity: 'i32',
  choices: 'i32',
  choicesBase: 'i32',
  // Stopping at a decision: see `SuspensionLayout`.
  suspended: 'i32',
  answer: 'i32',
  spills: 'i32',
  /** Stopping at a chance: see `STOP_HEADER`. */
  asked: 'f64',
  /** While a policy runs only to say what it would do. */
  advising: 'i32',
  /** How many actions and picks have had their options counted. */
  actionsOffered: 'i32',
  picksOffered: 'i32',
  /** Whether what is being played will run on to the contest's end, as a search's playouts must. */
  maySearch: 'i32',
  /** One of `ADVICE`. */
  adviceBasis: 'i32',
  // Looking ahead.
  roundStartSize: 'i32',
  playout: 'i32',
  playoutDice: 'i64',
  roundStartDice: 'i64',
  roundStartSideDice: 'i64',
  roundStartStreamKey: 'i64',
  decisions: 'i32',
  forkAt: 'i32',
  forcedTeam: 'i32',
  forcedDecider: 'i32',
  forcedOption: 'i32',
  scriptLength: 'i32',
  scriptAt: 'i32',
  secretTeam: 'i32',
  secretSince: 'i32',
} as const;

const BATTLE = {
  /** 0 while undecided: see `abi/src/outcomes.ts`. */
  outcome: 'i32',
  teamsIn: 'i32',
  /** Sets of seats, when units have seats. */
  living: 'i32',
  skipping: 'i32',
  unitCount: 'i32',
  attachmentBytes: 'i32',
  anyEnded: 'i32',
  together: 'i32',
  anyDown: 'i32',
  /** While those who fell inside a `together` are dying. */
  burying: 'i32',
  /** While a visitor's `on death` runs, and after one that has ended the battle. */
  mourning: 'i32',
  /** See `Phase`. */
  phase: 'i32',
  inRound: 'i32',
  roundsBefore: 'i32',
  level: 'i32',
  /** How many levels of a crawl, or steps of a mission, have been cleared. */
  stage: 'i32',
  battlesWon: 'i32',
  /** How often a step has been tried again since the last of those. */
  retries: 'i32',
  /** How many seats a `retry` may yet give back to those who had them. */
  keptSeats: 'i32',
  // See `vars/heap.ts` and `vars/piece-collector.ts`.
  heapBytes: 'i32',
  heapThreshold: 'i32',
  pieceBytes: 'i32',
  pieceThreshold: 'i32',
  pinnedPieceBytes: 'i32',
  piecesMade: 'i32',
  // The option whose action is running: see `figures/choices.ts`.
  usedDecision: 'i32',
  usedOption: 'i32',
  usingTeam: 'i32',
} as const;

const TEAM = {
  seats: 'i32',
  first: 'i32',
  last: 'i32',
  standing: 'i32',
  tactics: 'i32',
  hasLost: 'i32',
} as const;

const UNIT = {
  life: 'number',
  maxLife: 'number',
  class: 'i32',
  template: 'i32',
  team: 'i32',
  bit: 'i32',
  next: 'i32',
  /** See `battle/field-chains.ts`. */
  isChained: 'i32',
  row: 'i32',
  alive: 'i32',
  removed: 'i32',
  summoned: 'i32',
  benched: 'i32',
  hidden: 'i32',
  dying: 'i32',
  started: 'i32',
  /** How many of its turns are under way, one inside another. */
  acting: 'i32',
  /** Likewise for its deaths. */
  deaths: 'i32',
  felledBy: 'i32',
  skips: 'i32',
  // What it has done in this stage: see `figures/attrition.ts`.
  tookPart: 'i32',
  lifeOnEntry: 'f64',
  dealt: 'f64',
  taken: 'f64',
  tile: 'i32',
  job: 'i32',
  /** A bit for each status and item that it has had since they were last closed up. Several share one. */
  bears: 'i32',
  firstItem: 'i32',
  lastItem: 'i32',
  firstStatus: 'i32',
  lastStatus: 'i32',
} as const;

/** A status applied or an item worn. `cause` says which, and is 0 once it has ended. */
const ATTACHMENT = {
  cause: 'i32',
  bearer: 'i32',
  next: 'i32',
  source: 'i32',
  left: 'i32',
  /** How many of the turns `left` had begun when it was applied, and so do not count. */
  begun: 'i32',
  stacks: 'i32',
  /** For a status that a revival ended: its cause, and which of the bearer's `deaths` it has yet to hear of. */
  formerCause: 'i32',
  owedDeath: 'i32',
} as const;

/** Only guessing needs the first three. `serial` says which piece is the older, wherever they lie. */
const PIECE = { kind: 'i32', serial: 'i32', isHeld: 'i32', movedTo: 'i32' } as const;

const HIT = { amount: 'number', source: 'i32', target: 'i32', cause: 'i32' } as const;
const CHOICE = { priority: 'number', unit: 'i32', action: 'i32', cause: 'i32', isPending: 'i32' } as const;

export interface Cells {
  control: Group<keyof typeof CONTROL>;
  battle: Group<keyof typeof BATTLE>;
  team: Group<keyof typeof TEAM>;
  unit: Group<keyof typeof UNIT>;
  attachment: Group<keyof typeof ATTACHMENT>;
  piece: Group<keyof typeof PIECE>;
  hit: Group<keyof typeof HIT>;
  choice: Group<keyof typeof CHOICE>;
  /** A list in memory is its length, how far it may grow if it is one that changes, then eight bytes per element. */
  list: { length: Cell; capacity: Cell } & { [K in Kind]: Cell };
  /** A tile is the address of its entry in a level's grid. */
  tile: { occupant: Cell; distances: Cell };
}

export function createCells(): Cells {
  const control = group(new Record('control', CONTROL_START, true), CONTROL);
  for (const cell of Object.values<Member | Record>(control))
    if (!(cell instanceof Record)) control.record.place(cell);
  const setByEngine = [control.verbosity, control.suspended, control.answer];
  for (const cell of [control.battleIndex, control.rounds, control.roundStartSize, ...setByEngine])
    cell.visible = true;
  for (const cell of setByEngine) cell.safe = false;
  const unit = group(new Record('unit', 0, true), UNIT);
  unit.alive.isTruth = unit.benched.isTruth = unit.isChained.isTruth = true;
  unit.record.place(unit.template).visible = true;
  const [i32, i64, f64, number] = [
    looseCell('i32', 8),
    looseCell('i64', 8),
    looseCell('f64', 8),
    looseCell('number', 8),
  ];
  return {
    control,
    battle: group(new Record('battle', STATE, true), BATTLE),
    team: group(new Record('team', 0, true), TEAM),
    unit,
    attachment: group(new Record('attachment', 0, true), ATTACHMENT),
    piece: group(new Record('piece', 0, true), PIECE),
    hit: group(new Record('hit', 0, true), HIT),
    choice: group(new Record('choice', 0, true), CHOICE),
    list: { length: looseCell('i32'), capacity: looseCell('i32', 4), i32, i64, f64, number },
    tile: { occupant: { ...looseCell('i32', 0, true), safe: true }, distances: looseCell('i32', 4, true) },
  };
}
