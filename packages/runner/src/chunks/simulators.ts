import { required, type Build, type Diagnostic } from '@fray/abi';
import {
  compileModule,
  createSimulator,
  describeVariant,
  type BatchRequest,
  type Simulator,
} from '@fray/engine';
import { Counter } from '../tally/counter.ts';

export interface CountingSimulator {
  simulator: Simulator;
  counter: Counter;
}

const modules = new WeakMap<Build, WebAssembly.Module>();

/** Threads that share a module also share the machine code that V8 optimises for it. */
export function moduleOf(build: Build): WebAssembly.Module {
  const module = modules.get(build) ?? compileModule(build);
  modules.set(build, module);
  return module;
}

export function adoptModule(build: Build, module: WebAssembly.Module): void {
  modules.set(build, module);
}

/** Whether the optimised build can be had without compiling, as when the cache has it. */
export function hasOptimised(build: Build): boolean {
  return build.optimiser?.costMs() === 0;
}

function bestAtHand(build: Build): Build {
  return hasOptimised(build) ? required(build.optimiser).build() : build;
}

const MOST_IDLE = 4;
let idle: { build: Build; counting: CountingSimulator }[] = [];

export function borrowSimulator(build: Build): CountingSimulator {
  const kept = idle.find((entry) => entry.build === build);
  idle = idle.filter((entry) => entry !== kept);
  return (
    kept?.counting ?? {
      simulator: createSimulator(build, moduleOf(build)),
      counter: new Counter(build.catalogue, describeVariant(build, 0).teams.length),
    }
  );
}

/** Only for a simulator whose tallies have all been taken: one that failed or was stopped is dropped. */
export function returnSimulator(build: Build, counting: CountingSimulator): void {
  idle = [{ build, counting }, ...idle].slice(0, MOST_IDLE);
}

/** Checks on the instance that will then play: the memory of a second one would set V8 collecting. */
export function checkLineupsToRun(build: Build): Diagnostic[] {
  const ready = bestAtHand(build);
  const counting = borrowSimulator(ready);
  const faults = counting.simulator.checkLineups();
  if (faults.length === 0) returnSimulator(ready, counting);
  return faults;
}

/** How many rounds one battle takes. It is played on the code and the memory that a run of the build has left. */
export function roundsOfBattle(build: Build, { variant, seed, first }: Omit<BatchRequest, 'count'>): number {
  const ready = bestAtHand(build);
  const counting = borrowSimulator(ready);
  const rounds = required(counting.simulator.run({ variant, seed, first, count: 1 }).rounds[0]);
  counting.simulator.takeTallies();
  returnSimulator(ready, counting);
  return rounds;
}
