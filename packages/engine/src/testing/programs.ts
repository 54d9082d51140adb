import type { Build } from '@fray/abi';
import { checkProgram, memoryFiles, type Program } from '@fray/checker';
import { compileScenario, type CompileOptions } from '@fray/compiler';
import { renderDiagnostic } from '@fray/parser';
import { replayed } from './stepping.ts';

export function programOf(text: string, overrides: string[] = []): Program {
  const { program, diagnostics, sources } = checkProgram('game.fray', memoryFiles({ 'game.fray': text }), {
    overrides,
  });
  if (!program) throw new Error(diagnostics.map((each) => renderDiagnostic(each, sources)).join('\n'));
  return program;
}

/** What the first battle says, in plain and then in optimised code. */
export function saidIn(text: string): string[][] {
  const program = programOf(text);
  return [false, true].map((optimise) => {
    const { events, end } = replayed(buildOf(program, { events: true, optimise }), {
      variant: 0,
      seed: 1,
      battle: 1,
    });
    if (typeof end === 'string') throw new Error(end);
    return events.flatMap((event) => (event.kind === 'say' ? [event.text] : []));
  });
}

/** Compiles the first scenario of a file. */
export function buildOf(text: string | Program, options?: CompileOptions): Build {
  const program = typeof text === 'string' ? programOf(text) : text;
  const [scenario] = program.scenarios;
  if (!scenario) throw new Error('the file has no scenario');
  return compileScenario(program, scenario, options);
}
