import { CompileError, compileRollCall, compileScenario } from '@fray/compiler';
import { checkLineups, rollCall } from '@fray/engine';
import type { Diagnostic } from '@fray/parser';
import { breathe } from '../errors/index.ts';
import { programOf, type Game } from '../game/index.ts';

/** The mistakes that show only once units are made: broken `require` lines and illegal load-outs. */
export async function verifyUnits(game: Game, signal?: AbortSignal): Promise<Diagnostic[]> {
  const program = programOf(game);
  const found = program.templates.length === 0 ? [] : diagnosticsOf(() => rollCall(compileRollCall(program)));
  // A faulty unit would be reported again by every scenario that fields it.
  if (found.some(({ severity }) => severity === 'error')) return found;
  for (const scenario of program.scenarios) {
    await breathe(signal);
    found.push(...diagnosticsOf(() => checkLineups(compileScenario(program, scenario, { optimise: false }))));
  }
  return found;
}

function diagnosticsOf(inspect: () => Diagnostic[]): Diagnostic[] {
  try {
    return inspect();
  } catch (error) {
    if (error instanceof CompileError) return [error.diagnostic];
    throw error;
  }
}
