import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import type * as Command from './command-thread.ts';

/** The script ends with its digest, and its bytecode starts with it. V8 itself would compare only their lengths. */
const DIGEST_LENGTH = 64;

export interface CommandScript {
  command: typeof Command;
  /** Whether V8 took the bytecode that was there. */
  isWarm: boolean;
  /** The bytecode of all that has run so far, as the content of a file. */
  bytecode(): Uint8Array;
}

export function filesOfCommand(folder: string): { script: string; bytecode: string } {
  return { script: join(folder, 'command.cjs'), bytecode: join(folder, 'command.bytecode') };
}

/** The script is one function in its file, since wrapping it at each start would copy it. */
export function wrapCommand(code: string): string {
  return `(function (module, require, __filename) {${code}\n})`;
}

/** The bytecode that the build left saves a third of the start. Another version of V8 ignores it. */
export function loadCommand(folder: string, require: NodeJS.Require): CommandScript {
  const files = filesOfCommand(folder);
  const source = readFileSync(files.script, 'ascii');
  const digest = Buffer.from(source.slice(-DIGEST_LENGTH));
  const kept = existsSync(files.bytecode) ? readFileSync(files.bytecode) : undefined;
  const cachedData = kept?.subarray(0, DIGEST_LENGTH).equals(digest)
    ? kept.subarray(DIGEST_LENGTH)
    : undefined;
  const script = new Script(source, { filename: files.script, cachedData });
  const module = { exports: {} as typeof Command };
  (script.runInThisContext() as (...args: unknown[]) => void)(module, require, files.script);
  return {
    command: module.exports,
    isWarm: script.cachedDataRejected === false,
    bytecode: () => Buffer.concat([digest, script.createCachedData()]),
  };
}
