import { required } from '@fray/abi';
import { checkProgram, memoryFiles, type Condition, type Files } from '@fray/checker';
import { diagnosedError, inputError } from './errors.ts';
import { contentsOf, createGame, type Game } from './game.ts';
import type { Host } from './host.ts';
import { playerWarnings } from './player-warnings.ts';
import { missingPath, unknownName } from './unknown-name.ts';

/** A path, a bundled ruleset, or text. `file` names the text in messages and anchors its relative paths. */
export type Source =
  string | { readonly ruleset: string } | { readonly text: string; readonly file?: string };

/** `overrides` are as `--set` takes them: `NAME=VALUE`. */
export function loadGame(host: Host, source: Source, overrides: readonly string[] = []): Game {
  const { file, files } = locate(source, host.files);
  const { program, diagnostics, sources } = checkProgram(file, files, { overrides });
  if (program) {
    const loaded = { host, program, overrides, warnings: diagnostics };
    return createGame({ ...loaded, warnings: [...diagnostics, ...playerWarnings(createGame(loaded))] });
  }
  if (sources.has(file) || files.read(file)) throw diagnosedError(diagnostics, sources);
  throw files.list(file)
    ? inputError(`${file} is a folder; name one .fray file in it`)
    : missingPath(files, file);
}

/** The game with a condition as the last measure of one scenario. Measures are pure, so the battles stay the same. */
export function withCondition(game: Game, condition: Condition): Game {
  const { host, program: own, overrides } = contentsOf(game);
  const { file, files } = locate({ file: own.file, text: required(own.sources.get(own.file)) }, host.files);
  const { program, diagnostics, sources } = checkProgram(file, files, { overrides, condition });
  if (program) return createGame({ host, program, overrides, warnings: [] });
  // The game's own warnings were given when it was loaded.
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  throw diagnosedError(errors, sources);
}

function locate(source: Source, files: Files): { file: string; files: Files } {
  if (typeof source === 'string') return { file: source, files };
  if ('text' in source) {
    const { text, file = 'game.fray' } = source;
    return { file, files: memoryFiles(new Map([[file, text]]), files) };
  }
  const { ruleset } = source;
  const file = files.ruleset(ruleset);
  if (file === undefined) throw unknownName(`there is no ruleset \`${ruleset}\``, ruleset, files.rulesets());
  return { file, files };
}
