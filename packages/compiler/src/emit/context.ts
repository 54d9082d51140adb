import {
  entryOf,
  EXPORTS,
  MAX_DEPTH,
  MAX_STEPS,
  MAX_UNITS,
  required,
  withCommas,
  type ArgumentsOf,
  type ExportName,
  type Format,
  type ImportName,
  type IMPORTS,
  type Input,
  type NoteLayout,
  type Players,
  type Series,
  type Signature,
  type Site,
} from '@fray/abi';
import type { Program } from '@fray/checker';
import type { Span } from '@fray/parser';
import { Builder, type LoopOptions } from '../ir/builder.ts';
import { importedRoutine } from '../ir/imports.ts';
import type { Cell, Kind, Routine, Step, Value } from '../ir/ir.ts';
import { add, constant, get, known, ZERO, type Operand } from '../ir/values.ts';
import { Causes } from '../layout/causes.ts';
import { isMember, type Cells, type Member, type Record } from '../layout/cells.ts';
import type { Facts } from '../layout/facts.ts';
import { memoryMap, type MemoryMap } from '../layout/memory-map.ts';
import { seatsOf, type Seat } from '../layout/seating.ts';
import { Settings } from '../layout/settings.ts';
import { StaticData } from '../layout/static-data.ts';
import { suspends, teamCountOf, type Plan } from '../plan.ts';

/** How many copies of one routine may be made for particular units. */
const MAX_COPIES = 6;
/** The most steps that a game may come to with code copied for its classes and seats. */
const COPYING_BUDGET = 24_000;

export interface RoutineOptions {
  /** With the name, what tells this routine from others. */
  key?: unknown[];
  result?: Kind;
  /** Where the designer wrote it, if they did. */
  span?: Span;
  /** Where the designer wrote this call of it. */
  calledAt?: Span;
  outlined?: boolean;
  /** Its body is written once no other is waiting, since it lists what they found. */
  last?: boolean;
}

/** Writes a routine's body, given its parameters, and gives its result if it has one. */
export type Body = (...parameters: Value[]) => Value | void;

export type ExportBody<Name extends ExportName> = (
  ...parameters: ArgumentsOf<(typeof EXPORTS)[Name], Value>
) => Value | void;

/** A value with the way to read it. */
export interface Shown<Read = unknown> {
  format: Format;
  value: Value;
  /** Never set: it tells the type checker what the engine will make of the value. */
  reads?: Read;
}

/** The answer for one key, and the way to those that start with it. */
interface Memo {
  kept: { answer: unknown } | undefined;
  longer: Map<unknown, Memo> | undefined;
}

function blankMemo(): Memo {
  return { kept: undefined, longer: undefined };
}

/** One attempt at lowering a plan: a builder that also knows the memory, the routines and the failure sites. */
export class Context extends Builder {
  readonly program: Program;
  readonly cells: Cells;
  readonly causes: Causes;
  readonly settings: Settings;
  readonly seats: Seat[] | undefined;
  readonly teamCount: number;
  /** Whether code is copied for each class and seat. If not, its size keeps in step with the source. */
  readonly copies: boolean;
  readonly map: MemoryMap;
  readonly data: StaticData;
  readonly routines: Routine[] = [];
  readonly sites: Site[] = [];
  readonly notes: NoteLayout[] = [];
  readonly series: Series[] = [];
  readonly families: Players['families'] = [];
  readonly inputs: (Input & { cell: Cell })[] = [];
  private readonly memo = blankMemo();
  private readonly identities = new Map<unknown, number>();
  private readonly unwritten: (() => void)[] = [];
  private readonly writtenLast: (() => void)[] = [];
  private emitted = 0;

  constructor(
    readonly plan: Plan,
    readonly facts: Facts,
    /** Whether the code may bail out. It must lay out its memory just as the wide code does. */
    readonly isNarrow: boolean,
  ) {
    super();
    this.program = plan.program;
    this.cells = facts.cells;
    this.copies = plan.specialise && !facts.isLarge;
    this.causes = facts.once('causes', plan, () => new Causes(plan.program));
    this.settings = facts.once('settings', plan, () => new Settings(plan));
    this.seats = seatsOf(plan, facts, (count) => this.settings.numberOf(count));
    this.teamCount = teamCountOf(plan.trial?.contest);
    const units = this.seats?.length ?? MAX_UNITS;
    this.map = memoryMap(facts.cells, {
      teams: this.teamCount,
      units,
      measures: plan.measures.length,
      causes: this.causes.all.length + 1,
      tallyRows: plan.tallies ? 1 + this.teamCount * facts.shared.all().length + units : 0,
      walked: facts.features.has('distances') ? facts.levels.all() : [],
      scratch: facts.written.has(facts.cells.control.scratch),
      snapshots: facts.written.has(facts.cells.control.snapshots),
      pieces: facts.written.has(facts.cells.battle.pieceBytes),
      heap: facts.written.has(facts.cells.battle.heapBytes),
      suspends: suspends(plan, facts),
      stops: plan.dice === 'asked',
    });
    this.data = new StaticData(this.map.data);
  }

  /** Whether this attempt went over the budget for copies, so that what is left of it need not be written. */
  get isAbandoned(): boolean {
    return this.copies && this.facts.isLarge;
  }

  override emit(step: Step): void {
    if (++this.emitted === COPYING_BUDGET && this.copies) this.facts.isLarge = this.facts.stale = true;
    super.emit(step);
  }

  override load(cell: Cell, base: Value = ZERO): Value {
    return this.isWritten(cell) ? super.load(cell, base) : constant(cell.kind, 0);
  }

  override store(cell: Cell, value: Operand, base: Value = ZERO): void {
    if ((typeof value === 'number' ? value : known(value)) === 0 && !this.isWritten(cell)) return;
    this.markWritten(cell);
    super.store(cell, value, base);
  }

  isWritten(cell: Cell): boolean {
    return cell.visible || !isMember(cell) || this.facts.written.has(cell);
  }

  markWritten(cell: Cell): void {
    if (!isMember(cell)) return;
    const { size } = cell.record;
    this.facts.written.add(cell.record.place(cell));
    if (cell.record.size !== size) this.facts.stale = true;
  }

  /** Zeroes a record's own books, which is all but the designer's fields. */
  reset(record: Record, base: Value, except: Member[] = []): void {
    for (const cell of this.facts.written.all()) {
      if (isMember(cell) && cell.record === record && !cell.isField && !except.includes(cell))
        this.zero(cell, base);
    }
  }

  zero(cell: Member, base: Value): void {
    for (let slot = 0; slot < cell.slots; slot++) this.store(cell, 0, add(base, 8 * slot));
  }

  /** Whether the value is one particular unit, known by its seat. */
  isSeated(value: Value): boolean {
    const address = value.kind === 'i32' ? (known(value) ?? 0) : 0;
    return this.seats !== undefined && address >= this.map.units.start && address < this.map.units.end;
  }

  /** Keeps an answer for the rest of this lowering. */
  once<T>(key: unknown[], make: () => T): T {
    let memo = this.memo;
    for (let at = 0; at < key.length; at++) memo = entryOf((memo.longer ??= new Map()), key[at], blankMemo);
    return (memo.kept ??= { answer: make() }).answer as T;
  }

  identityOf(part: unknown): number {
    if (!this.identities.has(part)) this.identities.set(part, this.identities.size);
    return required(this.identities.get(part));
  }

  /**
   * Calls a routine, which `write` gives a body the first time. A call for a known unit gets a copy of its own,
   * with that unit and the other constant arguments written in.
   */
  invoke(name: string, options: RoutineOptions, args: readonly Value[], write: Body): Value {
    const key = [name, ...(options.key ?? [])];
    const baked = this.bakedArguments(key, args);
    const routine = this.once([...key, ...baked], () => {
      const parameters = args.map(({ kind }) => ({ kind }));
      const values = parameters.map((parameter, at) =>
        baked[at] === undefined ? get(parameter) : required(args[at]),
      );
      const defined = this.define(name, options, () => write(...values));
      return Object.assign(defined, { parameters });
    });
    return this.call(routine, [...args], options.calledAt);
  }

  /** Writes code in place where copies are made, and otherwise calls one routine. */
  share(name: string, options: RoutineOptions, args: readonly Value[], write: Body): Value {
    return this.copies ? (write(...args) ?? ZERO) : this.invoke(name, options, args, write);
  }

  export<Name extends ExportName>(name: Name, write: ExportBody<Name>): void {
    const { takes, gives }: Signature = EXPORTS[name];
    const parameters = takes.map((kind) => ({ kind }));
    const routine = this.define(name, { result: gives }, () => (write as Body)(...parameters.map(get)));
    Object.assign(routine, { parameters, exported: name });
  }

  /** Calls a function of the engine's. */
  host<Name extends ImportName>(name: Name, ...args: ArgumentsOf<(typeof IMPORTS)[Name], Value>): Value {
    return this.call(
      this.once(['host', name], () => importedRoutine(name)),
      args,
    );
  }

  /** Writes the bodies of the routines called so far, and of those that they call. */
  writeRoutines(): void {
    while (this.unwritten.length > 0) {
      for (const write of this.unwritten) if (!this.isAbandoned) write();
      this.unwritten.splice(0, Infinity, ...this.writtenLast.splice(0));
    }
  }

  fail(span: Span | undefined, message: (string | Shown)[], more: Partial<Site> = {}): void {
    const parts = message.map((part) => (typeof part === 'string' ? part : part.format));
    const details = message.flatMap((part) => (typeof part === 'string' ? [] : [part.value]));
    this.emit({ do: 'fail', site: this.sites.push({ message: parts, span, ...more }) - 1, details });
  }

  failIf(condition: Value, span: Span | undefined, message: (string | Shown)[], more?: Partial<Site>): void {
    this.seldom(condition, () => this.fail(span, message, more));
  }

  /** Options for a loop that the designer's code can make long. */
  counted(span: Span, trips = Infinity): LoopOptions {
    return { trips, site: this.runawaySite(span) };
  }

  private runawaySite(span: Span): number {
    const message = [`the battle took more than ${withCommas(MAX_STEPS)} loop steps and calls`];
    return (
      this.sites.push({ message, span, hint: 'this was running when the limit was reached: can it end?' }) - 1
    );
  }

  private define(
    name: string,
    { result, span, outlined, last }: RoutineOptions,
    write: () => Value | void,
  ): Routine {
    const routine: Routine = { name, parameters: [], result: result && { kind: result }, body: [], outlined };
    if (span) {
      const message = [`calls and reactions went more than ${MAX_DEPTH} deep`];
      const hint = 'this keeps setting itself off, directly or through others';
      routine.sites = { steps: this.runawaySite(span), depth: this.sites.push({ message, span, hint }) - 1 };
    }
    this.routines.push(routine);
    (last ? this.writtenLast : this.unwritten).push(() => {
      routine.body = this.gather(() => {
        const value = write();
        if (routine.result && value) this.set(routine.result, value);
      });
    });
    return routine;
  }

  private bakedArguments(key: unknown[], args: readonly Value[]): (number | undefined)[] {
    const constants = args.map((arg) => (arg.kind === 'i32' ? known(arg) : undefined));
    if (!this.copies || !args.some((arg) => this.isSeated(arg))) return [];
    const copies = this.once(['copies', ...key], () => new Set<string>());
    if (copies.size < MAX_COPIES) copies.add(constants.join());
    return copies.has(constants.join()) ? constants : [];
  }
}
