import { entryOf, type StageEntry } from '@fray/abi';
import type {
  Action,
  Class,
  Expression,
  Field,
  Item,
  Job,
  Level,
  Mission,
  Policy,
  Roster,
  Status,
  Template,
  Type,
} from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Cell } from '../ir/ir.ts';
import { createCells, type Cells } from './cells.ts';
import { TemplateIndex } from './template-index.ts';

/** A set that grows while code is written, and notices when an answer it gave has become wrong. */
export class Discovered<T> {
  private readonly ids = new Map<T, number>();
  private readonly denied = new Set<T>();
  private listed = false;
  private list: T[] = [];

  constructor(private readonly onContradiction: () => void) {}

  /** Gives the item's id, counted from 1. */
  add(item: T): number {
    const id = this.ids.get(item);
    if (id !== undefined) return id;
    if (this.listed || this.denied.has(item)) this.onContradiction();
    return this.ids.set(item, this.ids.size + 1).size;
  }

  has(item: T): boolean {
    if (!this.ids.has(item)) this.denied.add(item);
    return this.ids.has(item);
  }

  all(): readonly T[] {
    this.listed = true;
    if (this.list.length < this.ids.size) this.list = [...this.ids.keys()];
    return this.list;
  }
}

function newMap(): Map<unknown, unknown> {
  return new Map();
}

/** What an automatic player adds to a policy. */
export interface Player {
  /** Who decides in the policy's place. Nobody can say beforehand what an `unknown` one will do. */
  mind: 'learned' | 'optimal' | 'unknown' | undefined;
  span: Span | undefined;
  /** Shares of random decisions. A search does not think again about one that is `final`. */
  slips: { share: Expression; isFinal: boolean }[];
  playouts: Expression | undefined;
}

/** A policy with the arguments that a side gives it, or a player that may be built on one. */
export interface PolicyUse {
  policy: Policy | undefined;
  args: Expression[];
  player?: Player;
}

/** An action or pick that chooses among things with names. A piece goes by its face, and a unit by its template. */
export interface NamedDecision {
  name: string;
  isPick: boolean;
  isOfUnits: boolean;
  type: Type;
}

export type Feature =
  | 'newcomers'
  | 'restart'
  | 'rounds'
  | 'lookahead'
  | 'search'
  | 'learned'
  | 'distances'
  | 'routes'
  | 'revival'
  | 'retries'
  | 'guessing'
  | 'lose'
  | 'on end'

  /** A mission's stages cannot be put in order beforehand. */
  | 'stage depths'
  /** A turn can begin, or the battle end, in the middle of a turn, a hit or a death. */
  | 'interruptions';

/**
 * What this scenario really uses. Lowering assumes that nothing else exists, and runs again whenever it finds
 * that something does; so a game pays only for the classes, statuses and features in play.
 */
export class Facts {
  stale = false;
  /** Copying code for each class and seat went over its budget, so all share one copy. */
  isLarge = false;
  readonly cells: Cells = createCells();
  readonly templates = this.discovered<Template>();
  readonly templatesByClass = new TemplateIndex();
  /** Templates whose units share a tally. */
  readonly shared = this.discovered<Template>();
  readonly rosters = this.discovered<Roster>();
  /** Those that code can hold as values. */
  readonly rosterValues = this.discovered<Roster>();
  /** Rosters met in missions. */
  readonly foes = this.discovered<{ roster: Roster; level: Level | undefined }>();
  readonly statuses = this.discovered<Status>();
  readonly items = this.discovered<Item>();
  readonly jobs = this.discovered<Job>();
  readonly policies = this.discovered<PolicyUse>();
  readonly levels = this.discovered<Level>();
  readonly missions = this.discovered<Mission>();
  readonly stages = this.discovered<StageEntry>();
  readonly decisions = this.discovered<NamedDecision>();
  /** The names after `with dice`. */
  readonly streams = this.discovered<{ name: string }>();
  /** Actions that can be chosen now and performed later. */
  readonly deferred = this.discovered<Action>();
  /** Classes whose units are kept as a set of seats. */
  readonly masked = this.discovered<Class>();
  /** Classes that a list of the units on the field is narrowed to. */
  readonly listedClasses = this.discovered<Class>();
  readonly assigned = this.discovered<Field>();
  /** A cell that is never given anything but 0 is never read from memory. */
  readonly written = this.discovered<Cell>();
  readonly features = this.discovered<Feature>();
  private readonly remembered = new Map<string, Map<unknown, unknown>>();

  /** Keeps an answer from one lowering to the next. */
  once<T>(topic: string, key: unknown, make: () => T): T {
    const answers = entryOf(this.remembered, topic, newMap);
    if (!answers.has(key)) answers.set(key, make());
    return answers.get(key) as T;
  }

  private discovered<T>(): Discovered<T> {
    return new Discovered<T>(() => (this.stale = true));
  }
}
