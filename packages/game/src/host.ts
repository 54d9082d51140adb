import type { CodeCache } from '@fray/abi';
import type { Files } from '@fray/checker';
import type { Executor } from '@fray/runner';
import type { ResultFolder } from '@fray/tables';

/** All that Fray needs of the place where it runs. A game belongs to the host that loaded it. */
export interface Host {
  readonly files: Files;
  readonly store: Store;
  /** Without one, rules are optimised before their first battle. */
  readonly cache?: CodeCache;
  /** With `workers` left out, the host decides. Whoever asks for an executor closes it. */
  executor(workers: number | undefined): Executor;
  /** The battle viewer, for a report to carry. */
  viewer(): Promise<{ script: string; style: string }>;
  /** The version of Fray, for results to record. */
  readonly version: string;
  /** Whether paths and commands are written as on Windows. */
  readonly isWindows: boolean;
}

/** Where baselines, result folders and pages are kept. */
export interface Store {
  /** Undefined if there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** Replaces a file whole, or not at all. */
  write(path: string, text: string): void;
  /** Refuses at once a folder in which files of these names would overwrite the user's own. */
  createResults(folder: string, names: readonly string[]): Promise<PendingFolder>;
  openResults(folder: string): Promise<ResultFolder>;
}

/** A result folder being written. What was there stays whole until `commit`. */
export interface PendingFolder {
  append(name: string, text: string): void;
  /** The SHA-256 of a file that is complete, in hexadecimal. */
  digest(name: string): string;
  /** Gives the paths of the earlier files that stay, though they are not of this run. */
  commit(): string[];
  /** Does nothing after `commit`. */
  discard(): void;
}
