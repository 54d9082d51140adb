import { rmdirSync, rmSync, statSync } from 'node:fs';
import { isatty } from 'node:tty';
import { Worker } from 'node:worker_threads';
import { exitCodes } from '../exit-codes.ts';
import { diskStates, endingSignals, type Reply, type Request, type ThreadData } from './messages.ts';
import { relayStreams, screenOf } from './stream-relay.ts';

/** An interrupted command that does not answer for so long is busy, as with rules that loop, and is cut off. */
const patienceMilliseconds = 500;
/** How long a command that does answer may take to tidy up. */
const graceMilliseconds = 5000;
const retryMilliseconds = 10;

/** Runs the command in a thread, and sees that an interruption ends it whatever it is doing. */
export function supervise(entry: URL): void {
  const disk = new Int32Array(new SharedArrayBuffer(4));
  const workerData: ThreadData = {
    stdout: screenOf('stdout'),
    stderr: screenOf('stderr'),
    isKeyboard: isatty(0),
    disk,
  };
  // Unless told, a thread reserves 512 MB of addresses for code, which counts against `ulimit -v`.
  const resourceLimits = { codeRangeSizeMb: 128 };
  const thread = new Worker(entry, { argv: process.argv.slice(2), workerData, resourceLimits });
  const temporaries = new Set<string>();
  let screenReset = '';
  let interruptedAt: number | undefined;
  let isAwake = true;
  let state: 'running' | 'cut off' | 'ended' = 'running';
  let crash: NodeJS.ErrnoException | undefined;

  const cutOff = (): void => {
    if (state === 'ended') process.exit(exitCodes.interrupted);
    if (state !== 'running') return;
    if (Atomics.compareExchange(disk, 0, diskStates.free, diskStates.closed) === diskStates.changing) {
      setTimeout(cutOff, retryMilliseconds);
      return;
    }
    state = 'cut off';
    void thread.terminate();
  };
  const askToStop = (): void => {
    if (!isAwake) return cutOff();
    isAwake = false;
    thread.postMessage({ kind: 'interrupt' } satisfies Reply);
  };
  const interrupt = (): void => {
    if (interruptedAt !== undefined) {
      // One Ctrl-C comes twice when a parent process, such as npm, passes it on.
      if (performance.now() - interruptedAt > patienceMilliseconds) cutOff();
      return;
    }
    interruptedAt = performance.now();
    askToStop();
    setInterval(askToStop, patienceMilliseconds).unref();
    setTimeout(cutOff, graceMilliseconds).unref();
    // A thread that waits in a system call, as for a named pipe, can be neither ended nor left behind.
    setTimeout(() => state === 'cut off' && die(), graceMilliseconds + patienceMilliseconds).unref();
  };
  const tidy = (farewell: string): void => {
    for (const path of [...temporaries].reverse()) removeTemporary(path);
    if (screenReset !== '') process.stdout.write(screenReset);
    process.stderr.write(`${process.stderr.isTTY ? '\r\u001b[K' : ''}${farewell}\n`);
  };
  const die = (): void => {
    tidy('Interrupted.');
    process.removeAllListeners('SIGINT').kill(process.pid, 'SIGINT');
  };

  for (const signal of endingSignals) process.on(signal, interrupt);
  relayStreams(thread, interrupt);
  thread.on('message', (request: Request) => {
    if (request.kind === 'awake') isAwake = true;
    if (request.kind === 'screenReset') screenReset = request.text;
    if (request.kind === 'temporary') temporaries[request.exists ? 'add' : 'delete'](request.path);
  });
  thread.on('error', (error) => (crash = error));
  thread.on('exit', (code) => {
    if (state === 'cut off') {
      tidy('Interrupted.');
      process.exit(exitCodes.interrupted);
    }
    state = 'ended';
    if (crash) tidy(`error: ${describeCrash(crash)}`);
    process.exitCode = crash ? exitCodes.environment : code;
    // Left to end by itself, Node first takes its heap apart.
    if (process.stdout.writableLength + process.stderr.writableLength === 0) process.exit();
  });
}

function describeCrash({ code, message, stack }: NodeJS.ErrnoException): string {
  if (code === 'ERR_WORKER_OUT_OF_MEMORY') {
    return 'Node ran out of memory\n  = allow it more, as with NODE_OPTIONS=--max-old-space-size=8192';
  }
  const hint = process.env.FRAY_DEBUG ? stack : 'please report it; FRAY_DEBUG=1 shows where it happened';
  return `Fray itself went wrong: ${message}\n  = ${hint}`;
}

function removeTemporary(path: string): void {
  try {
    if (statSync(path).isDirectory()) rmdirSync(path);
    else rmSync(path);
  } catch {
    // It is gone already, or it is a folder that now holds something to keep.
  }
}
