import { frayVersion } from '@fray/node';
import { Command, CommanderError } from 'commander';
import { commandList } from './command-list.ts';
import { exitCodes, type ExitCode } from './exit-codes.ts';
import { reportFailure } from './failure.ts';
import type { SharedOptions } from './options.ts';
import type { Subcommand } from './subcommand.ts';
import { hasColor, withoutPasswords, type Io } from './terminal/io.ts';
import { createTerminal, type Terminal } from './terminal/terminal.ts';

const firstSteps = ['fray init my-game', 'fray run my-game --out results', 'fray run --help'];

/**
 * Runs one command line, given without `node` and the script, and gives its exit code. `onStart` hears the command's
 * name once that is loaded.
 */
export async function main(
  argv: readonly string[],
  io: Io,
  onStart?: (name: string) => void,
): Promise<ExitCode> {
  // A failed write is reported to its own callback; unheard, the event would also end the process.
  for (const stream of [io.stdout, io.stderr]) stream.on('error', () => {});

  let exitCode: ExitCode = exitCodes.done;
  try {
    const program = createProgram(io);
    const words = withoutLeadingDashes(argv);
    const asked = words[0] === 'help' ? words[1] : words[0];
    for (const { name, summary, load } of commandList) {
      const parser = program.command(name).description(summary);
      if (name !== asked) {
        // Commander takes a command that has no action for one that has succeeded.
        parser.action(() => program.error(`error: the command comes first, as in \`fray ${name} …\``));
        continue;
      }
      const { command } = await load();
      describe(parser, command).action(async () => {
        onStart?.(name);
        exitCode = await execute(command, parser, io);
      });
    }
    await program.parseAsync(words.length === 0 ? ['--help'] : words, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? exitCodes.done : exitCodes.badInput;
    return reportFailure(error, createTerminal(io));
  }
}

/** `npx fray -- test` and package scripts pass on a `--` that was meant for the tool in between. */
function withoutLeadingDashes(words: readonly string[]): readonly string[] {
  return words[0] === '--' ? withoutLeadingDashes(words.slice(1)) : words;
}

function createProgram(io: Io): Command {
  return new Command('fray')
    .description('A balance simulator for turn-based games.')
    .version(frayVersion)
    .addHelpText('after', examplesHelp(firstSteps))
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(withoutPasswords(text)),
      getOutHelpWidth: () => io.stdout.columns || 100,
      getErrHelpWidth: () => io.stderr.columns || 100,
      getOutHasColors: () => hasColor(io.stdout, io),
      getErrHasColors: () => hasColor(io.stderr, io),
    });
}

function describe(parser: Command, command: Subcommand): Command {
  for (const [syntax, description] of command.arguments) parser.argument(syntax, description);
  for (const option of command.options()) parser.addOption(option);
  return parser
    .addHelpText('after', examplesHelp(command.examples))
    .showHelpAfterError(`See \`fray ${parser.name()} --help\`.`);
}

function examplesHelp(examples: readonly string[]): string {
  return `\n${examples.length === 1 ? 'Example' : 'Examples'}:\n${examples.map((line) => `  ${line}`).join('\n')}`;
}

async function execute(command: Subcommand, parser: Command, io: Io): Promise<ExitCode> {
  const options = parser.opts<SharedOptions>();
  // Commander has parsed these by the command's own definitions, which is what its type describes.
  const start = (terminal: Terminal): Promise<ExitCode> =>
    command.run(parser.args, options as never, terminal);
  const terminal = createTerminal(io, options.quiet);
  try {
    if (options.watch) await (await import('./watch/watch.ts')).watch(start, io, options.quiet);
    const exitCode = await start(terminal);
    terminal.progress.clear();
    return exitCode;
  } catch (error) {
    return reportFailure(error, terminal);
  }
}
