import type { CacheEntry, Code, CodeCache } from '@fray/abi';
import { memoryFiles, type Files } from '@fray/checker';
import type { Host } from '@fray/game';
import { ownThreadExecutor, pooledExecutor } from '@fray/runner';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { normalize } from 'pathe';
import type { ProjectFiles } from '../project/paths.ts';
import type { SiteInfo } from '../project/protocol.ts';
import { memoryStore, type MemoryStore } from './memory-store.ts';
import { workerPool } from './pool.ts';

/** All that a worker knows of the page's project. */
export interface Snapshot extends Pick<SiteInfo, 'version' | 'rulesets'> {
  files: ProjectFiles;
}

export interface Asked {
  files: Set<string>;
  folders: Set<string>;
}

export type PageHost = Host & { store: MemoryStore };

/** No path of a project starts so. */
const RULESETS = '/fray/';
const MOST_CACHED = 32;
/** Each worker's instances reserve about 100 MB. */
const MOST_WORKERS = 16;

const pool = workerPool(Math.min(navigator.hardwareConcurrency, MOST_WORKERS));
const cached = new Map<string, Code>();

const cache: CodeCache = {
  entry<Kept extends Code>(contents: (Uint8Array | string)[]): CacheEntry<Kept> {
    const hash = sha256.create();
    for (const part of contents) hash.update(sha256(typeof part === 'string' ? utf8ToBytes(part) : part));
    const key = bytesToHex(hash.digest());
    return {
      read: () => cached.get(key) as Kept | undefined,
      write(code) {
        cached.set(key, code);
        for (const oldest of [...cached.keys()].slice(0, -MOST_CACHED)) cached.delete(oldest);
      },
    };
  },
};

/** `asked` gathers the files that are asked for and are not there, and the folders that are listed. */
function filesOf({ files, rulesets }: Snapshot, asked: Asked): Files {
  const bundled = memoryFiles(
    new Map(Object.entries(rulesets).map(([name, text]) => [`${RULESETS}${name}.fray`, text])),
  );
  return {
    resolve: bundled.resolve,
    read(path) {
      const bytes = files.get(normalize(path)) ?? bundled.read(path);
      if (!bytes) asked.files.add(normalize(path));
      return bytes;
    },
    list(folder) {
      const start = normalize(`${folder}/`).replace(/^\.\/$/, '');
      const names = [...files.keys()].flatMap((path) =>
        path.startsWith(start) ? path.slice(start.length).replace(/\/.*/s, '') : [],
      );
      if (!files.has(normalize(folder))) asked.folders.add(normalize(folder));
      return names.length > 0 ? [...new Set(names)].sort() : undefined;
    },
    ruleset: (name) => (Object.hasOwn(rulesets, name) ? `${RULESETS}${name}.fray` : undefined),
    rulesets: () => Object.keys(rulesets),
  };
}

async function textAt(name: string): Promise<string> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response.text();
}

export function pageHost(snapshot: Snapshot, asked: Asked): PageHost {
  return {
    files: filesOf(snapshot, asked),
    store: memoryStore(snapshot.files),
    cache,
    executor: (workers) => (workers === 1 ? ownThreadExecutor() : pooledExecutor(pool)),
    viewer: async () => ({ script: await textAt('viewer.js'), style: await textAt('viewer.css') }),
    version: snapshot.version,
    isWindows: false,
  };
}
