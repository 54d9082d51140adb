import { join, sep } from 'node:path';
import type { Files } from '@fray/checker';
import { contentsOf, loadGame, programOf, rulesetAt, type Game } from '@fray/game';
import { diskFiles } from '../files/disk-files.ts';
import { rulesetsFolder } from '../home.ts';
import { nodeHost } from '../host.ts';

/** Games with all that they read, so that a merge needs no copy of the files. */
export interface Snapshot {
  games: { file: string; overrides: string[] }[];
  files: Map<string, Uint8Array>;
  folders: Map<string, string[]>;
  /** By name. The first release kept them among the files, under the path where it was installed. */
  rulesets?: Map<string, Uint8Array>;
}

const portable = (path: string): string => path.replaceAll(sep, '/');

/** The files' contents come from the games, so a save since they were loaded does not get in. */
export function snapshotOf(games: readonly Game[]): Snapshot {
  const disk = diskFiles();
  const snapshot: Required<Snapshot> = {
    games: games.map((game) => ({ file: portable(game.file), overrides: [...contentsOf(game).overrides] })),
    files: new Map(),
    folders: new Map(),
    rulesets: new Map(),
  };
  for (const game of games) {
    const { sources, workbooks } = programOf(game);
    const recording: Files = {
      ...disk,
      read(path) {
        const text = sources.get(path);
        const bytes = text === undefined ? (workbooks.get(path) ?? disk.read(path)) : Buffer.from(text);
        const ruleset = rulesetAt(game, path);
        if (bytes && ruleset !== undefined) snapshot.rulesets.set(ruleset, bytes);
        else if (bytes) snapshot.files.set(portable(path), bytes);
        return bytes;
      },
      list(folder) {
        const names = disk.list(folder);
        if (names) snapshot.folders.set(portable(folder), names);
        return names;
      },
    };
    loadGame({ ...nodeHost(), files: recording }, game.file, contentsOf(game).overrides);
  }
  return snapshot;
}

/** The ruleset that a path names, wherever that Fray was installed. */
function installedRuleset(path: string): string {
  return /\/scenarios\/rulesets\/([^/]+)\.fray$/.exec(portable(path))?.[1] ?? '';
}

/** The rulesets are those that the battles were played with, not this Fray's. */
export function gamesOf(snapshot: Snapshot): Game[] {
  const { games, files, folders } = snapshot;
  const rulesets =
    snapshot.rulesets ?? new Map([...files].map(([path, bytes]) => [installedRuleset(path), bytes]));
  rulesets.delete('');
  const disk = diskFiles();
  const stored: Files = {
    ...disk,
    read: (path) => files.get(portable(path)) ?? rulesets.get(installedRuleset(path)),
    ruleset: (name) => (rulesets.has(name) ? join(rulesetsFolder, `${name}.fray`) : undefined),
    list: (folder) => folders.get(portable(folder)),
  };
  return games.map(({ file, overrides }) => loadGame({ ...nodeHost(), files: stored }, file, overrides));
}
