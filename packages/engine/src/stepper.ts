import { required, type Build, type StackLayout, type StepLayout } from '@fray/abi';
import { locating } from './failures.ts';
import { Machine } from './machine.ts';
import { Sweeper } from './sweeper.ts';

/** A battle stops at each chance, before each round, and at its end. */
export type Stop = 'chance' | 'round' | 'end';

export interface Ending {
  outcome: number;
  /** NaN for a measure that gives no sample. */
  samples: number[];
}

/** The places in a stop's words of its question, which takes two, its round, and the size of the battle's state. */
const [ASKED, ROUNDS, STATE_SIZE, CONTROL] = [0, 2, 3, 4];

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

function floatAt(words: Int32Array, at: number): number {
  halves[0] = words[at] ?? 0;
  halves[1] = words[at + 1] ?? 0;
  return float[0] ?? 0;
}

/** Of a chance: below 1, how likely the answer 1 is rather than 0. Otherwise, how many equally likely answers it has. */
export function askedAt(stop: Int32Array): number {
  return floatAt(stop, ASKED);
}

export function endingAt(stop: Int32Array, measures: number): Ending {
  return {
    outcome: stop[0] ?? 0,
    samples: Array.from({ length: measures }, (_, at) => floatAt(stop, 1 + 2 * at)),
  };
}

/** Plays a build whose dice are asked for from one stop to the next. */
export class Stepper {
  /**
   * The first `length` are the latest stop. Equal words mean equal futures, except that a stop before a round leaves
   * out how many have been played.
   */
  words = new Int32Array(1024);
  length = 0;
  /** How many loop steps and calls it took to get there. */
  steps = 0;

  private readonly machine: Machine;
  private readonly layout: StepLayout;
  private readonly stacks: StackLayout[];
  private readonly sweeper: Sweeper;

  constructor(
    private readonly build: Build,
    private readonly variant: number,
  ) {
    const layout = (this.layout = required(build.addresses.stepping));
    this.machine = new Machine(build);
    this.machine.select(variant);
    this.stacks = [layout.spills, layout.snapshots, layout.choices, layout.scratch];
    this.sweeper = new Sweeper(this.machine.words, layout);
  }

  begin(): Stop {
    this.machine.setWord(this.layout.suspended, 0);
    return this.play();
  }

  /** Goes on from a chance. */
  answer(stop: Int32Array, answer: number): Stop {
    this.load(stop, stop[ROUNDS] ?? 0);
    this.machine.words[this.layout.answer >> 2] = answer;
    return this.play();
  }

  /** Goes on from before a round, as if so many had been played. */
  playRound(stop: Int32Array, rounds: number): Stop {
    this.load(stop, rounds);
    return this.play();
  }

  private play(): Stop {
    const { machine, layout } = this;
    const outcome = locating(machine.exports.step, this.variant);
    this.steps = machine.words[layout.steps >> 2] ?? 0;
    if (machine.words[layout.suspended >> 2] === 0) {
      this.saveEnding(outcome - Number(outcome > 0));
      return 'end';
    }
    const isRound = machine.floats[layout.asked >> 3] === 0;
    this.save(isRound ? 0 : (machine.words[this.build.addresses.rounds >> 2] ?? 0));
    return isRound ? 'round' : 'chance';
  }

  private saveEnding(outcome: number): void {
    this.words[0] = outcome;
    this.length = 1;
    this.append(this.build.addresses.results.measures, 8 * this.build.catalogue.measures.length);
  }

  private save(rounds: number): void {
    const { machine, layout } = this;
    const memory = machine.words;
    const size = machine.exports.save();
    const { saved } = this.build.addresses;
    this.sweeper.sweep(saved, size);
    this.length = 0;
    this.append(layout.asked, 8);
    const { words } = this;
    words[ROUNDS] = rounds;
    words[STATE_SIZE] = size;
    this.length = CONTROL;
    for (const address of layout.words) words[this.length++] = memory[address >> 2] ?? 0;
    this.append(saved, size);
    for (const { start, sizeAt } of this.stacks) this.append(start, memory[sizeAt >> 2] ?? 0);
  }

  private append(address: number, bytes: number): void {
    const end = this.length + (bytes >> 2);
    if (end > this.words.length) {
      const longer = new Int32Array(2 * end);
      longer.set(this.words);
      this.words = longer;
    }
    copy(this.machine.words, address >> 2, this.words, this.length, bytes >> 2);
    this.length = end;
  }

  private load(stop: Int32Array, rounds: number): void {
    const { machine, layout } = this;
    const memory = machine.words;
    const size = stop[STATE_SIZE] ?? 0;
    let at = CONTROL + layout.words.length;
    copy(stop, at, memory, this.build.addresses.saved >> 2, size >> 2);
    at += size >> 2;
    machine.exports.load(size);
    let place = CONTROL;
    for (const address of layout.words) memory[address >> 2] = stop[place++] ?? 0;
    for (const { start, sizeAt } of this.stacks) {
      const count = (memory[sizeAt >> 2] ?? 0) >> 2;
      copy(stop, at, memory, start >> 2, count);
      at += count;
    }
    memory[this.build.addresses.rounds >> 2] = rounds;
    memory[layout.suspended >> 2] = 1;
  }
}

/** Most runs are short, and for those a loop is quicker than making a view. */
function copy(from: Int32Array, start: number, to: Int32Array, at: number, count: number): void {
  if (count > 48) to.set(from.subarray(start, start + count), at);
  else for (let done = 0; done < count; done++) to[at + done] = from[start + done] ?? 0;
}
