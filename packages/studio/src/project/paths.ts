import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** A project's files, by their paths from its folder, with `/` between the parts. */
export type ProjectFiles = ReadonlyMap<string, Uint8Array>;

/** Whether a path stays within a project on every system, and is not hidden or a library's. */
export function isProjectPath(path: string): boolean {
  return (
    path.length <= 500 &&
    path.split('/').every((part) => /^[^.\\:\p{Cc}][^\\:\p{Cc}]*$/u.test(part) && part !== 'node_modules')
  );
}

export function isRules(path: string): boolean {
  return /\.fray$/i.test(path);
}

export function isSheet(path: string): boolean {
  return /\.[ct]sv$/i.test(path);
}

const versions = new WeakMap<Uint8Array, string>();

/** The same for the same contents. */
export function versionOf(bytes: Uint8Array): string {
  const version = versions.get(bytes) ?? bytesToHex(sha256(bytes)).slice(0, 24);
  versions.set(bytes, version);
  return version;
}
