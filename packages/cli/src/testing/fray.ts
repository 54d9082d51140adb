import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { Readable, Writable } from 'node:stream';
import { commandFile } from '@fray/node';
import { main } from '../main.ts';

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Setting {
  cwd?: string;
  /** All of standard input. */
  input?: string;
  env?: Record<string, string>;
}

export interface InProcessSetting extends Setting {
  /** Whether the output streams claim to be a terminal. */
  tty?: boolean;
  /** Whether standard input does. */
  keyboard?: boolean;
  signal?: AbortSignal;
  onOutput?: (soFar: Omit<Ended, 'code'>) => void;
}

/** Runs a command line in this process. It changes the working folder meanwhile, so run one at a time. */
export async function fray(argv: readonly string[], setting: InProcessSetting = {}): Promise<Ended> {
  const { cwd, input = '', env = {}, tty = false, signal = new AbortController().signal } = setting;
  const output = { stdout: '', stderr: '' };
  const capture = (name: keyof typeof output): Writable => {
    const stream = new Writable({
      write(chunk: Buffer, _encoding, done) {
        output[name] += chunk.toString();
        setting.onOutput?.(output);
        done();
      },
    });
    return Object.assign(stream, { isTTY: tty });
  };
  const stdin = Object.assign(Readable.from([Buffer.from(input)], { objectMode: false }), {
    isTTY: setting.keyboard,
  });
  const before = process.cwd();
  process.chdir(cwd ?? before);
  try {
    const code = await main(argv, {
      stdin,
      stdout: capture('stdout'),
      stderr: capture('stderr'),
      env,
      signal,
    });
    return { code, ...output };
  } finally {
    process.chdir(before);
  }
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<Ended>;
  /** Resolves once either stream has shown the text. */
  shows(text: string): Promise<void>;
}

/** Starts the built command. Standard input stays open unless `input` is given. */
export function startFray(argv: readonly string[], { cwd, input, env }: Setting = {}): Started {
  const child = spawn(process.execPath, [commandFile, ...argv], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  child.stdin.on('error', () => {});
  if (input !== undefined) child.stdin.end(input);
  const ended = new Promise<Ended>((resolve) => child.on('close', (code) => resolve({ code, ...output })));
  const shows = (text: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const look = (): void => {
        if (output.stdout.includes(text) || output.stderr.includes(text)) resolve();
      };
      for (const stream of [child.stdout, child.stderr]) stream.on('data', look);
      look();
      void ended.then(() => reject(new Error(`It ended without showing "${text}":\n${output.stderr}`)));
    });
  return { child, ended, shows };
}

/** Runs the built command to its end. */
export function spawnFray(argv: readonly string[], setting: Setting = {}): Promise<Ended> {
  return startFray(argv, { input: '', ...setting }).ended;
}
