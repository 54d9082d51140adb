import type { Option } from 'commander';
import type { ExitCode } from './exit-codes.ts';
import type { Terminal } from './terminal/terminal.ts';

/** What each file in `commands/` exports as `command`. */
export interface Subcommand<Options = never> {
  /** Each one's syntax, such as `<path...>`, and its description. */
  readonly arguments: readonly (readonly [syntax: string, description: string])[];
  options(): Option[];
  /** Whole command lines, for `--help`. */
  readonly examples: readonly [string, ...string[]];
  /** Under `--watch` it is called again after every change, with the same `options` object. */
  run(args: string[], options: Options, terminal: Terminal): Promise<ExitCode>;
}
