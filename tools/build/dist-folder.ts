import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { commandFile, homeFolder } from '@fray/node';

export interface Output {
  readonly path: string;
  readonly content: string | Uint8Array;
}

export const distFolder = join(homeFolder, 'dist');

/** Chunks land before the entries that import them, each by a rename, so Fray can run during a build. */
export function writeOutputs(outputs: readonly Output[]): void {
  const isEntry = (output: Output): number => Number(dirname(output.path) === distFolder);
  for (const { path, content } of outputs.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    const bytes = Buffer.from(content);
    if (existsSync(path) && readFileSync(path).equals(bytes)) continue;
    mkdirSync(dirname(path), { recursive: true });
    const temporary = `${path}.${process.pid}.tmp`;
    writeFileSync(temporary, bytes, { mode: path === commandFile ? 0o755 : 0o644 });
    renameSync(temporary, path);
  }
}

export function removeAllBut(outputs: readonly Output[], folder = distFolder): void {
  const kept = new Set(outputs.map((output) => output.path));
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && !kept.has(path)) rmSync(path, { force: true });
  }
}
