import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

interface Home {
  readonly folder: string;
  readonly version: string;
}

/** This code runs from packages/ under test and from dist/ once built; Fray's manifest lies above both. */
function findHome(folder: string): Home {
  const manifestFile = join(folder, 'package.json');
  if (existsSync(manifestFile)) {
    const manifest = JSON.parse(readFileSync(manifestFile, 'utf8')) as { name?: string; version: string };
    if (manifest.name === 'fray') return { folder, version: manifest.version };
  }
  if (dirname(folder) === folder) throw new Error('Fray cannot find its own files. Install it again.');
  return findHome(dirname(folder));
}

const home = findHome(dirname(fileURLToPath(import.meta.url)));

/** The build writes it in. */
declare const FRAY_BUILD_STAMP: string | undefined;

/** Another whenever Fray's own code has changed. Run from its sources, it has none. */
export const buildStamp: string | undefined =
  typeof FRAY_BUILD_STAMP === 'string' ? FRAY_BUILD_STAMP : undefined;
export const frayVersion: string = home.version;
export const homeFolder: string = home.folder;
export const scenariosFolder: string = join(homeFolder, 'scenarios');
export const rulesetsFolder: string = join(scenariosFolder, 'rulesets');
export const commandFile: string = join(homeFolder, 'dist', 'fray.js');
export const studioFolder: string = join(homeFolder, 'dist', 'studio');
export const workerFile: string = join(homeFolder, 'dist', 'worker.cjs');
