import { exitCodes } from './exit-codes.ts';
import { main } from './main.ts';
import { tuneV8 } from './v8-settings.ts';

/** How long a command may take to tidy up after Ctrl-C. */
const graceMilliseconds = 5000;

const interruption = new AbortController();
const leave = (): never => process.exit(exitCodes.interrupted);

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    if (interruption.signal.aborted) leave();
    interruption.abort();
    setTimeout(leave, graceMilliseconds).unref();
  });
}

tuneV8(process.argv[2]);
process.exitCode = await main(process.argv.slice(2), {
  // Opening standard input takes time, and few commands read it.
  get stdin() {
    return process.stdin;
  },
  stdout: process.stdout,
  stderr: process.stderr,
  env: process.env,
  signal: interruption.signal,
});
