import type { Build } from '@fray/abi';
import { CONDITION, type Scenario } from '@fray/checker';
import { CompileError, NotLearnt } from '@fray/compiler';
import { describeVariant, RuleFailure, variantCount } from '@fray/engine';
import { variantTitle } from '@fray/tables';
import { diagnosedError } from './errors.ts';
import { hostOf, programOf, type Game } from './game.ts';
import { replayCommand } from './replay-command.ts';
import { shellWord } from './shell-words.ts';

export interface Playing {
  readonly scenario: Scenario;
  readonly build: Build;
  readonly seed?: number;
}

/** Turns a failure of the compiler or a rule into the library's own. Others are left as they are. */
export function explainFailure(error: unknown, game: Game, playing?: Playing): unknown {
  const { sources } = programOf(game);
  if (error instanceof NotLearnt) {
    const [file, scenario] = [game.file, error.scenario].map((word) => shellWord(hostOf(game), word));
    return diagnosedError(
      [{ ...error.diagnostic, hint: `train one with: fray learn ${file} --scenario ${scenario}` }],
      sources,
    );
  }
  if (error instanceof CompileError) return diagnosedError([error.diagnostic], sources);
  if (!(error instanceof RuleFailure)) return error;
  const { diagnostic, variant, battle } = error.failure;
  if (!playing) return diagnosedError([diagnostic], sources);

  const { scenario, build, seed } = playing;
  const hasVariants = variantCount(build) > 1;
  const title = variantTitle(describeVariant(build, variant));
  const place = [
    `scenario "${scenario.name}"`,
    ...(title === '' ? [] : [`variant ${title}`]),
    ...(battle === undefined ? [] : [`battle ${battle}`]),
  ];
  const lines = [...(diagnostic.hint ? [diagnostic.hint] : []), `in ${place.join(', ')}`];
  // Where only a condition fails, the battle itself is sound, and replaying it would show nothing.
  if (battle !== undefined && diagnostic.span?.file !== CONDITION) {
    const command = replayCommand(game, scenario, {
      variant: hasVariants ? variant : undefined,
      battle,
      seed,
    });
    lines.push(`see it with: ${command}`);
  }
  return diagnosedError([{ ...diagnostic, hint: lines.join('\n') }], sources);
}

/** Runs synchronous work on a game's rules, such as compiling them, with its failures explained. */
export function explaining<Result>(game: Game, work: () => Result, playing?: Playing): Result {
  try {
    return work();
  } catch (error) {
    throw explainFailure(error, game, playing);
  }
}
