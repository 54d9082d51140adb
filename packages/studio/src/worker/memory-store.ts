import { readTable } from '@fray/api';
import { digestOf, inputError, type Store } from '@fray/game';
import { manifestName, type ResultFolder, type RunManifest } from '@fray/tables';
import { parse } from 'csv-parse/sync';
import type { ProjectFiles } from '../project/paths.ts';

/** A page has no disk to stream its tables to. */
const MOST_MEGABYTES = 128;

export type Texts = Map<string, string>;

export interface MemoryStore extends Store {
  /** What has been written beside the game, such as baselines. */
  readonly written: Texts;
  /** The files of the latest result folder. */
  results: Texts;
}

export function folderOf(texts: Texts): ResultFolder {
  const manifest = JSON.parse(texts.get(manifestName) ?? '') as RunManifest;
  return {
    folder: 'results',
    manifest,
    rows: (table) => readTable(manifest, table, `${table}.csv`, () => parse(texts.get(`${table}.csv`) ?? '')),
  };
}

export function memoryStore(files: ProjectFiles): MemoryStore {
  const store: MemoryStore = {
    written: new Map(),
    results: new Map(),
    read(path) {
      const text = store.written.get(path);
      return text === undefined ? files.get(path) : new TextEncoder().encode(text);
    },
    write: (path, text) => void store.written.set(path, text),
    openResults: async () => folderOf(store.results),
    async createResults() {
      const pending: Texts = new Map();
      let size = 0;
      return {
        append(name, text) {
          if ((size += text.length) > MOST_MEGABYTES * 2 ** 20)
            throw inputError(
              `the tables are larger than the studio's limit of ${MOST_MEGABYTES} MB`,
              'Sweep fewer values, or use `fray run --out`.',
            );
          pending.set(name, (pending.get(name) ?? '') + text);
        },
        digest: (name) => digestOf(pending.get(name) ?? ''),
        commit: () => ((store.results = pending), []),
        discard() {},
      };
    },
  };
  return store;
}
