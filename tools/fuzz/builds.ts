import type { Program } from '@fray/checker';
import { compileRollCall, compileScenario, compileTest, compileWorkbench, type Code } from '@fray/compiler';

/** Every way that a program is compiled, each as a function that does it. */
export function buildsOf(program: Program): (() => Code | undefined)[] {
  return [
    ...program.scenarios.flatMap((scenario) => [
      () => compileScenario(program, scenario),
      () => compileScenario(program, scenario, { tallies: true }),
      () => compileScenario(program, scenario).wide,
      () => compileScenario(program, scenario, { mode: 'trace' }),
      () => compileScenario(program, scenario, { mode: 'exact' }),
    ]),
    ...program.tests.map((test) => () => compileTest(program, test)),
    () => compileRollCall(program),
    () => compileWorkbench(program),
  ];
}

/** Throws, with the engine's own reason, if the module is not valid. */
export function validate(code: Code | undefined): void {
  const bytes = code?.wasm as BufferSource | undefined;
  if (bytes && !WebAssembly.validate(bytes)) new WebAssembly.Module(bytes);
}
