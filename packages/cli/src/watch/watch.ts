import { printable } from '@fray/parser';
import type { ExitCode } from '../exit-codes.ts';
import { reportFailure } from '../failure.ts';
import { isInteractive, type Io } from '../terminal/io.ts';
import { ClosedPipe, createTerminal, type Observation, type Terminal } from '../terminal/terminal.ts';
import { describeChanges } from './changes.ts';
import { nextSave, Readings } from './saves.ts';

const mostObserved = 10_000;
const clearScreen = '\u001b[2J\u001b[H';

/** Runs a command again whenever a file that it read is saved, until Ctrl-C. A save cuts a long run short. */
export async function watch(
  start: (terminal: Terminal) => Promise<ExitCode>,
  io: Io,
  quiet: boolean | undefined,
): Promise<never> {
  let earlier: ReadonlyMap<string, Observation> | undefined;
  for (;;) {
    const watched = new Readings();
    const observations = new Map<string, Observation>();
    const round = new AbortController();
    const interrupt = (): void => round.abort(io.signal.reason);
    io.signal.throwIfAborted();
    io.signal.addEventListener('abort', interrupt);
    const terminal: Terminal = {
      ...createTerminal(io, quiet),
      signal: round.signal,
      watched,
      observe(name, text, rate) {
        if (observations.size < mostObserved) observations.set(name, { text, rate });
      },
    };
    const saved = nextSave(watched, round.signal).finally(() => round.abort());
    // Awaited below; until then, Ctrl-C must not count as an unhandled rejection.
    saved.catch(() => {});

    try {
      await start(terminal);
      terminal.progress.clear();
      if (earlier) io.stderr.write(`\n${describeChanges(earlier, observations)}\n`);
      earlier = observations;
    } catch (error) {
      terminal.progress.clear();
      if (error instanceof ClosedPipe) round.abort();
      if (error instanceof ClosedPipe || io.signal.aborted) throw error;
      if (!round.signal.aborted) reportFailure(error, terminal);
    }
    if (!round.signal.aborted) terminal.note('\nWatching for changes. Ctrl-C ends it.');
    const path = await saved;
    io.signal.removeEventListener('abort', interrupt);
    io.stderr.write(`${isInteractive(io.stderr, io) ? clearScreen : '\n'}${printable(path)} changed.\n\n`);
  }
}
