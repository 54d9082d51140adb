import type { Build } from '@fray/abi';
import type { Scenario } from '@fray/checker';
import { compileScenario, type CompileOptions } from '@fray/compiler';
import { explaining } from './failures.ts';
import { hostOf, programOf, type Game } from './game.ts';

/** A build for an `Executor`, which has it optimised once the battles are seen to be worth that. */
export function compileToRun(
  game: Game,
  scenario: Scenario,
  options: CompileOptions = {},
  program = programOf(game),
): Build {
  return explaining(game, () =>
    compileScenario(program, scenario, { ...options, cache: hostOf(game).cache }),
  );
}
