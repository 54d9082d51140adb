import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Files } from '@fray/checker';
import { rulesetsFolder } from '../home.ts';
import { errorCode, fileError } from './file-errors.ts';

/** Past the limit on any file, so the checker refuses a huge one without all of it being read. */
const mostBytesRead = 65 * 1024 * 1024;
const absent = new Set(['ENOENT', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE']);

/** The disk and the bundled rulesets. `onTouch` hears of every path asked for, present or not. */
export function diskFiles(onTouch?: (path: string) => void): Files {
  const unlessAbsent = <Result>(path: string, read: () => Result): Result | undefined => {
    onTouch?.(path);
    try {
      return read();
    } catch (error) {
      if (absent.has(errorCode(error) ?? '')) return undefined;
      throw fileError(error, 'read', path);
    }
  };
  return {
    read: (path) => unlessAbsent(path, () => readBounded(path)),
    list: (folder) => unlessAbsent(folder, () => readdirSync(folder).sort()),
    resolve: (from, relative) => (isAbsolute(relative) ? relative : join(dirname(from), relative)),
    ruleset: (name) => (rulesetNames().includes(name) ? join(rulesetsFolder, `${name}.fray`) : undefined),
    rulesets: rulesetNames,
  };
}

let bundled: string[] | undefined;

export function rulesetNames(): string[] {
  return (bundled ??= readdirSync(rulesetsFolder)
    .filter((name) => name.endsWith('.fray'))
    .map((name) => basename(name, '.fray'))
    .sort());
}

function readBounded(path: string): Uint8Array {
  const stats = statSync(path);
  if (stats.isFile() && stats.size <= mostBytesRead) return readFileSync(path);
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(mostBytesRead);
    let length = 0;
    for (let count = -1; count !== 0 && length < bytes.length; length += count) {
      count = readSync(descriptor, bytes, length, bytes.length - length, null);
    }
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}
