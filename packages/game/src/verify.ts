import type { Build } from '@fray/abi';
import type { Program } from '@fray/checker';
import { CompileError, compileLineups, compileRollCall, readPlayers } from '@fray/compiler';
import { createSimulator, rollCall } from '@fray/engine';
import type { Diagnostic } from '@fray/parser';
import { checkLineupsToRun, pause } from '@fray/runner';
import { explaining } from './failures.ts';
import { contentsOf, programOf, type Game } from './game.ts';
import { safeUnitTest } from './safe-units.ts';

const MOST_UNITS_AT_ONCE = 5000;
/** As for the checker's own errors in a data file. */
const MOST_FAULTS = 25;

/** The mistakes that show only once units are made: broken `require` lines and illegal load-outs. */
export async function verifyUnits(game: Game, signal?: AbortSignal): Promise<Diagnostic[]> {
  const program = programOf(game);
  const found = faultyUnits(program);
  // A faulty unit would be reported again by every scenario that fields it.
  if (found.some(({ severity }) => severity === 'error')) return found;
  found.push(...diagnosticsOf(() => (readPlayers(program), [])));
  for (const scenario of program.scenarios) {
    await pause(signal);
    const check = (): Diagnostic[] => createSimulator(compileLineups(program, scenario)).checkLineups();
    found.push(...diagnosticsOf(() => mistakesOf(game, check)));
  }
  return found;
}

/** A long sheet of units is tried a part at a time, which keeps the memory small. */
function faultyUnits(program: Program): Diagnostic[] {
  const isSafe = safeUnitTest();
  const doubtful = program.templates.filter((template) => !isSafe(template));
  const found = new Map<string, Diagnostic>();
  for (let first = 0; first < doubtful.length && found.size < MOST_FAULTS; first += MOST_UNITS_AT_ONCE) {
    const templates = doubtful.slice(first, first + MOST_UNITS_AT_ONCE);
    for (const fault of diagnosticsOf(() => rollCall(compileRollCall({ ...program, templates }))))
      found.set(JSON.stringify([fault.span, fault.related]), fault);
  }
  return [...found.values()].slice(0, MOST_FAULTS);
}

/** Enters the units of every variant of a build that is about to be run, without playing. */
export function lineupMistakes(game: Game, build: Build): Diagnostic[] {
  return mistakesOf(game, () => checkLineupsToRun(build));
}

function mistakesOf(game: Game, check: () => Diagnostic[]): Diagnostic[] {
  // The line that a mistake points at may look right when it is an override that breaks it.
  const overrides = contentsOf(game)
    .overrides.map((override) => `--set ${override}`)
    .join(' ');
  return explaining(game, check).map((mistake) =>
    overrides === '' ? mistake : { hint: `with ${overrides}`, ...mistake },
  );
}

function diagnosticsOf(inspect: () => Diagnostic[]): Diagnostic[] {
  try {
    return inspect();
  } catch (error) {
    if (error instanceof CompileError) return [error.diagnostic];
    throw error;
  }
}
