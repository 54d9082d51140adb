import type { Build, Code } from '@fray/abi';
import type { Program, Scenario, Trial } from '@fray/checker';
import { compileRollCall, compileScenario, compileTest, compileWorkbench } from '@fray/compiler';
import {
  createSimulator,
  createWorkbenchMachine,
  rollCall,
  runTest,
  Stepper,
  variantCount,
} from '@fray/engine';
import { checkInvariants } from '@fray/engine/testing';

/** One way to compile a program, and to run what comes of that. */
export interface Way {
  compile(): Build;
  run(build: Build): unknown;
}

const BATTLES = 3;
const MAX_ROUNDS = 12;
const MAX_STOPS = 500;

function shortened<T extends Trial>(trial: T): T {
  return { ...trial, maxRounds: Math.min(trial.maxRounds, MAX_ROUNDS) };
}

function playBatch(build: Build): void {
  const simulator = createSimulator(build);
  simulator.run({ variant: variantCount(build) - 1, seed: 1, first: 1, count: BATTLES });
  simulator.takeTallies();
}

function playSteps(build: Build): void {
  const stepper = new Stepper(build, 0);
  let stop = stepper.begin();
  for (let [stops, rounds] = [0, 0]; stop !== 'end' && stops < MAX_STOPS; stops++) {
    stepper.memory.copyWithin(stepper.loaded, stepper.latest, stepper.latest + stepper.length);
    stop =
      stop === 'round' ? stepper.playRound(rounds++) : stepper.answer(stops % Math.max(2, stepper.asked()));
  }
}

function holdToInvariants(program: Program, scenario: Scenario): void {
  const finding = checkInvariants({ ...program, scenarios: [scenario] }, { battles: 1 });
  if (finding.kind === 'failed') throw finding.failure;
  if (finding.kind === 'breach') throw new Error(`${finding.rule}\n${finding.detail}`);
}

function widened(build: Build): Build {
  return { ...build, ...build.widen() };
}

export function waysOf(program: Program): Way[] {
  return [
    ...program.scenarios.map(shortened).flatMap((scenario): Way[] => [
      { compile: () => compileScenario(program, scenario), run: playBatch },
      { compile: () => compileScenario(program, scenario, { tallies: true }), run: playBatch },
      { compile: () => widened(compileScenario(program, scenario)), run: playBatch },
      {
        compile: () => compileScenario(program, scenario, { events: true }),
        run: () => holdToInvariants(program, scenario),
      },
      { compile: () => compileScenario(program, scenario, { dice: 'asked' }), run: playSteps },
    ]),
    ...program.tests
      .map(shortened)
      .map((test) => ({ compile: () => compileTest(program, test), run: runTest })),
    { compile: () => compileRollCall(program), run: rollCall },
    { compile: () => compileWorkbench(program), run: (build) => createWorkbenchMachine(build, { seed: 1 }) },
  ];
}

/** Throws, with the engine's own reason, if the module is not valid. */
export function validate({ wasm }: Code): void {
  if (!WebAssembly.validate(wasm as BufferSource)) new WebAssembly.Module(wasm as BufferSource);
}
