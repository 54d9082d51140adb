import { required } from '@fray/abi';
import type { Program, Scenario } from '@fray/checker';
import { compileScenario, type CompileOptions } from './compile.ts';
import type { Module } from './ir/ir.ts';
import { printRoutines } from './ir/print.ts';
import { callGraph } from './passes/call-graph.ts';
import { printModule } from './wasm/assemble.ts';

/**
 * A scenario's code as text at each stage, in order: `lowering`, each pass that runs, and `wasm`.
 * With `routine`, only the routines of that name.
 */
export function printScenario(
  program: Program,
  scenario: Scenario,
  { routine, ...options }: CompileOptions & { routine?: string } = {},
): Map<string, string> {
  const stages = new Map<string, string>();
  let last: Module | undefined;
  const afterPass = (name: string, module: Module): void => {
    const callersFirst = callGraph((last = module)).order.toReversed();
    stages.set(
      name,
      printRoutines(callersFirst, (each) => routine === undefined || each.name === routine),
    );
  };
  compileScenario(program, scenario, { ...options, afterPass });
  return stages.set('wasm', printModule(required(last), routine));
}
