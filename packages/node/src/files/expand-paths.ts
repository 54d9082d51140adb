import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { inputError, missingPath } from '@fray/game';
import { diskFiles } from './disk-files.ts';
import { onFile } from './file-errors.ts';

/** Files as given, and the `.fray` files under each folder in name order. Each file comes once. */
export function expandPaths(paths: readonly string[], onFolder?: (folder: string) => void): string[] {
  const filesByIdentity = new Map<string, string>();
  for (const path of paths) {
    if (!existsSync(path)) throw missingPath(diskFiles(), path);
    const isFolder = onFile('read', path, () => statSync(path)).isDirectory();
    const files = isFolder ? filesUnder(path, onFolder) : [normalize(path)];
    if (files.length === 0) throw inputError(`there are no .fray files in ${path}`);
    for (const file of files) {
      if (!filesByIdentity.has(identityOf(file))) filesByIdentity.set(identityOf(file), file);
    }
  }
  return [...filesByIdentity.values()];
}

/** Links to folders are not followed, so there are no circles. */
export function filesUnder(folder: string, onFolder?: (folder: string) => void): string[] {
  onFolder?.(folder);
  return onFile('read', folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(path, onFolder);
      return entry.name.toLowerCase().endsWith('.fray') ? [path] : [];
    });
}

function identityOf(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return file;
  }
}
