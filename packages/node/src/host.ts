import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Host, Store } from '@fray/game';
import { ownThreadExecutor, pooledExecutor, type Executor } from '@fray/runner';
import { userCache } from './files/code-cache.ts';
import { diskFiles } from './files/disk-files.ts';
import { writeFileAtomically } from './files/pending-file.ts';
import { frayVersion, studioFolder } from './home.ts';
import { createThreadPool } from './threads/thread-pool.ts';

// Result folders bring a schema checker and a CSV reader with them, which most commands never need.
const store: Store = {
  read: (path) => diskFiles().read(path),
  write: writeFileAtomically,
  createResults: async (folder, names) =>
    (await import('./results/pending-folder.ts')).openPendingFolder(folder, names),
  openResults: async (folder) => (await import('./results/open-results.ts')).openResults(folder),
};

function built(name: string): string {
  return readFileSync(join(studioFolder, name), 'utf8');
}

/** With more, this thread has enough to do in handing out their work and taking in the results. */
const MOST_WORKERS_TO_JOIN = 4;

function executorOf(workers = availableParallelism()): Executor {
  if (workers <= 1) return ownThreadExecutor();
  const helpers = workers <= MOST_WORKERS_TO_JOIN ? createThreadPool(workers - 1) : undefined;
  return pooledExecutor(createThreadPool(workers), { helpers });
}

/** This machine's disk and threads. `onTouch` hears of every path that a game asks for, present or not. */
export function nodeHost(onTouch?: (path: string) => void): Host {
  return {
    files: diskFiles(onTouch),
    store,
    cache: userCache(),
    executor: executorOf,
    viewer: async () => ({ script: built('viewer.js'), style: built('viewer.css') }),
    version: frayVersion,
    isWindows: process.platform === 'win32',
  };
}
