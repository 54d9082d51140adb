import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Code, CodeCache } from '@fray/abi';
import envPaths from 'env-paths';
import { buildStamp } from '../home.ts';
import { writeFileAtomically } from './pending-file.ts';

const MOST_BYTES = 256 * 2 ** 20;
/** Every edit adds one, and each write looks at them all. */
const MOST_ENTRIES = 400;
const DIGEST_BYTES = 32;
/** An entry, or what is left of one whose writer was killed. Nothing else in the folder is ever removed. */
const OWN_FILE = /^\.?[\da-f]{64}\.code(\.|$)/;

const NO_CACHE: CodeCache = { entry: () => ({ read: () => undefined, write() {} }) };

function digestOf(...parts: (Uint8Array | string)[]): Buffer {
  return parts
    .reduce((hash, part) => hash.update(`${part.length} `).update(part), createHash('sha256'))
    .digest();
}

/** The cache only saves time, so a folder that cannot be used is no fault. */
function ifPossible<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

function read<Kept>(path: string, key: string): Kept | undefined {
  const bytes = readFileSync(path);
  const content = bytes.subarray(DIGEST_BYTES);
  if (!digestOf(key, content).equals(bytes.subarray(0, DIGEST_BYTES))) return undefined;
  ifPossible(() => utimesSync(path, new Date(), new Date()));
  return deserialize(content) as Kept;
}

/** Those that were used longest ago go first. */
function trim(folder: string, mostBytes: number): void {
  const files = readdirSync(folder).flatMap((name) => {
    const stats = OWN_FILE.test(name) ? statSync(join(folder, name), { throwIfNoEntry: false }) : undefined;
    return stats ? [{ name, stats }] : [];
  });
  let kept = 0;
  for (const [at, { name, stats }] of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs).entries())
    if ((kept += stats.size) > mostBytes || at >= MOST_ENTRIES) rmSync(join(folder, name), { force: true });
}

/** Each entry is a file that lands whole and starts with its digest, so runs can share a folder. `stamp` stands for the compiler. */
export function folderCache(folder: string, stamp: string, mostBytes = MOST_BYTES): CodeCache {
  return {
    entry(contents) {
      const key = digestOf(stamp, ...contents).toString('hex');
      const path = join(folder, `${key}.code`);
      const write = (code: Code): void => {
        const content = serialize(code);
        writeFileAtomically(path, Buffer.concat([digestOf(key, content), content]));
        trim(folder, mostBytes);
      };
      return {
        read: () => ifPossible(() => read(path, key)),
        write: (code) => ifPossible(() => write(code)),
      };
    },
  };
}

/** The user's cache folder, unless `FRAY_CACHE` names another or is `off`. */
export function cacheFolder(named: string | undefined, usual: string): string | undefined {
  if (named) return named.toLowerCase() === 'off' ? undefined : named;
  // A relative XDG_CACHE_HOME would put it in the project.
  return isAbsolute(usual) ? usual : undefined;
}

export function userCache(): CodeCache {
  const folder = cacheFolder(process.env.FRAY_CACHE, envPaths('fray', { suffix: '' }).cache);
  return buildStamp === undefined || folder === undefined ? NO_CACHE : folderCache(folder, buildStamp);
}
