import { MAX_BATCH, required, type Build, type Diagnostic } from '@fray/abi';
import { lineupFaults } from './checks.ts';
import { Bailout, locating } from './failures.ts';
import { FigureCounter } from './figure-counter.ts';
import { Machine, type MachineOptions } from './machine.ts';
import { readNote } from './notes.ts';
import type { Coach } from './players/learned.ts';
import type { Batch, Tallies } from './results.ts';
import { nameOfStage, StageCounter } from './stage-tallies.ts';
import { dropUnitTallies, takeUnitTallies } from './unit-tallies.ts';

/** A sweep asks for the same few counts at every variant, so their views are kept. */
const KEPT_BATCHES = 8;

export interface BatchRequest {
  variant: number;
  seed: number;
  /** Battles count from 1. */
  first: number;
  count: number;
  knobs?: number[];
}

export interface Simulator {
  /** Finds each broken `require` or load-out of any variant, and leaves no tallies. */
  checkLineups(): Diagnostic[];
  /** Throws a `RuleFailure` for the first battle that fails. */
  run(request: BatchRequest): Batch;
  /** The sums since the last take, which must come before a change of variant. */
  takeTallies(): Tallies;
}

/** The columns that the code wrote for its last `count` battles. */
export function columnsOf({ build, buffer }: Machine, count: number): Batch {
  const { outcomes, rounds, measures, drawn, capacity } = build.addresses.results;
  const counts = (address: number, column = 0): Int32Array =>
    new Int32Array(buffer, address + 4 * column * capacity, count);
  return {
    outcomes: counts(outcomes),
    rounds: counts(rounds),
    measures: build.catalogue.measures.map(
      (_, column) => new Float64Array(buffer, measures + 8 * column * capacity, count),
    ),
    drawn: build.catalogue.randomSides.map(({ side }) => counts(drawn, side)),
    records: [],
    figures: undefined,
  };
}

function knobsFit({ variants, inputs }: Build, knobs: number[]): boolean {
  return knobs.every((value, at) => {
    const { low, high, whole } = required(inputs[required(variants.knobs[at])]);
    return value >= low && value <= high && (!whole || Number.isInteger(value));
  });
}

export function createSimulator(build: Build, module?: WebAssembly.Module, coach?: Coach): Simulator {
  const { records: recordNames } = build.catalogue;
  const stages = new StageCounter(build);
  let records: Batch['records'] = [];
  let firstBattle = 0;
  let sinceTake: BatchRequest[] = [];
  let isWide = false;
  let isChecking = false;
  const batches = new Map<number, Batch>();

  const battleNow = (): number => firstBattle + machine.word(build.addresses.battleIndex);
  const onNote: MachineOptions['onNote'] = (layout, numbers) => {
    if (isChecking) return;
    const note = readNote(machine, layout, numbers);
    if (note.kind === 'stage') figures?.beginStage(nameOfStage(build, note.stage, note.level, note.title));
    if (note.kind !== 'record') return stages.count(note);
    const samples = required(records[recordNames.indexOf(note.name)]);
    samples.battles.push(battleNow());
    samples.values.push(note.value);
  };
  let figures: FigureCounter | undefined;
  const imports: MachineOptions['imports'] = {
    sample: (series, seat, first, second, third, total, size) =>
      figures?.add(series, seat, first, second, third, total, size),
    offer: (series, seat, option, decision) => figures?.offer(series, seat, option, decision),
    sampled: () => figures?.endBattle(),
  };
  let machine = new Machine(build, { module, onNote, imports, coach });

  const play = ({ variant, seed, first, count, knobs }: BatchRequest): Batch => {
    if (count > MAX_BATCH) throw new RangeError(`a batch holds at most ${MAX_BATCH} battles`);
    if (recordNames.length > 0) records = recordNames.map(() => ({ battles: [], values: [] }));
    firstBattle = first;
    if (build.catalogue.figures.length > 0 && (!figures || variant !== machine.selection.variant))
      figures = new FigureCounter(machine);
    figures?.beginBatch();
    machine.select(variant, knobs);
    locating(() => machine.exports.run(seed, first, count), variant, battleNow);
    const batch = batches.get(count) ?? columnsOf(machine, count);
    if (batches.size >= KEPT_BATCHES) batches.clear();
    batches.set(count, batch);
    batch.records = records;
    batch.figures = figures?.samples;
    return batch;
  };

  /** The wide code plays the same battles, so it takes over by playing again whatever is being tallied. */
  const widen = (): void => {
    isWide = true;
    batches.clear();
    machine = new Machine(build, { code: build.widen(), onNote, imports, coach });
    figures = undefined;
    stages.clear();
    sinceTake.forEach(play);
  };

  const orWide = <Result>(job: () => Result): Result => {
    try {
      return job();
    } catch (error) {
      if (!(error instanceof Bailout)) throw error;
      widen();
      return job();
    }
  };

  return {
    checkLineups() {
      isChecking = true;
      figures = undefined;
      const faults = orWide(() => lineupFaults(machine));
      isChecking = false;
      dropUnitTallies(machine);
      return faults;
    },
    run(request) {
      if (!isWide && request.knobs && !knobsFit(build, request.knobs)) widen();
      const batch = orWide(() => play(request));
      if (build.addresses.tallies && !isWide) sinceTake.push(request);
      return batch;
    },
    takeTallies() {
      const tallies = { units: takeUnitTallies(machine), stages: stages.tallies(machine.selection.variant) };
      stages.clear();
      sinceTake = [];
      return tallies;
    },
  };
}
