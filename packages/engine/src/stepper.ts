import { required, STOP_HEADER, type Build, type StepLayout } from '@fray/abi';
import { asFault, locating } from './failures.ts';
import { Machine, type MachineOptions } from './machine.ts';
import { Sweeper } from './sweeper.ts';

/** A battle stops at each chance, before each round, and at its end. */
export type Stop = 'chance' | 'round' | 'end';

export interface Ending {
  outcome: number;
  /** NaN for a measure that gives no sample. */
  samples: number[];
}

/**
 * Plays a build whose dice are asked for from one stop to the next. A stop is a run of words, and equal words mean equal
 * futures, except that a stop before a round leaves out how many have been played.
 */
export class Stepper {
  readonly memory: Int32Array;
  /** The place in `memory` of the latest stop, and its length. */
  latest = 0;
  length = 0;
  /** How many loop steps and calls it took to get there. */
  steps = 0;
  /** Where the caller puts the stop to go on from, or to ask about. Going on leaves it there. */
  readonly loaded: number;

  readonly machine: Machine;
  private readonly layout: StepLayout;
  private readonly sweeper: Sweeper;

  constructor(
    private readonly build: Build,
    private readonly variant: number,
    knobs?: number[],
    imports?: MachineOptions['imports'],
  ) {
    this.layout = required(build.addresses.stepping);
    this.machine = new Machine(build, { imports });
    this.machine.select(variant, knobs);
    this.memory = this.machine.words;
    this.loaded = this.layout.loaded / 4;
    this.sweeper = new Sweeper(this.memory, this.layout);
  }

  begin(): Stop {
    this.machine.setWord(this.layout.suspended, 0);
    return this.play();
  }

  /** Of a chance: below 1, how likely the answer 1 is rather than 0. Otherwise, how many equally likely answers it has. */
  asked(): number {
    return this.machine.floats[(this.layout.loaded + STOP_HEADER.asked) >> 3] ?? 0;
  }

  /** Goes on from a chance. */
  answer(answer: number): Stop {
    this.machine.bareExports.loadStop();
    this.memory[this.layout.answer >> 2] = answer;
    return this.play();
  }

  /** Goes on from before a round, as if so many had been played. */
  playRound(rounds: number): Stop {
    this.machine.bareExports.loadStop();
    this.memory[this.build.addresses.rounds >> 2] = rounds;
    return this.play();
  }

  ending(): Ending {
    const first = this.layout.loaded / 8;
    const { length } = this.build.catalogue.measures;
    const [outcome = 0, ...samples] = this.machine.floats.subarray(first, first + 1 + length);
    return { outcome: outcome - Number(outcome > 0), samples };
  }

  private play(): Stop {
    const { machine, memory, layout } = this;
    try {
      machine.bareExports.step();
    } catch (error) {
      locating(() => {
        throw asFault(error);
      }, this.variant);
    }
    this.steps = memory[layout.steps >> 2] ?? 0;
    if (memory[layout.suspended >> 2] === 0) {
      this.latest = layout.ending >> 2;
      this.length = 2 + 2 * this.build.catalogue.measures.length;
      return 'end';
    }
    this.sweeper.sweep();
    this.latest = layout.saved >> 2;
    this.length = machine.bareExports.saveStop() >> 2;
    return machine.floats[(layout.saved + STOP_HEADER.asked) >> 3] === 0 ? 'round' : 'chance';
  }
}
