import { dirname, sep } from 'node:path';
import { checkProgram, type Files } from '@fray/checker';
import { rulesetsFolder } from '@fray/home';
import { diagnosedError } from '../errors/index.ts';
import { diskFiles } from '../files/index.ts';
import { contentsOf, createGame, programOf, type Game } from '../game/index.ts';

/** Games with all that they read, so that a merge needs no copy of the files. */
export interface Snapshot {
  games: { file: string; overrides: string[] }[];
  files: Map<string, Uint8Array>;
  folders: Map<string, string[]>;
}

const isBundled = (path: string): boolean => dirname(path) === rulesetsFolder;
const portable = (path: string): string => path.replaceAll(sep, '/');

function loadFrom(files: Files, { file, overrides }: Snapshot['games'][number]): Game {
  const { program, diagnostics, sources } = checkProgram(file, files, { overrides });
  if (!program) throw diagnosedError(diagnostics, sources);
  return createGame({ program, overrides, warnings: diagnostics });
}

/** The files' text comes from the games, so a save since they were loaded does not get in. */
export function snapshotOf(games: readonly Game[]): Snapshot {
  const disk = diskFiles();
  const snapshot: Snapshot = {
    games: games.map((game) => ({ file: portable(game.file), overrides: [...contentsOf(game).overrides] })),
    files: new Map(),
    folders: new Map(),
  };
  for (const game of games) {
    const { sources } = programOf(game);
    const recording: Files = {
      ...disk,
      read(path) {
        const text = sources.get(path);
        const bytes = text === undefined ? disk.read(path) : Buffer.from(text);
        if (bytes) snapshot.files.set(portable(path), bytes);
        return bytes;
      },
      list(folder) {
        const names = disk.list(folder);
        if (names) snapshot.folders.set(portable(folder), names);
        return names;
      },
    };
    loadFrom(recording, { file: game.file, overrides: [...contentsOf(game).overrides] });
  }
  return snapshot;
}

export function gamesOf({ games, files, folders }: Snapshot): Game[] {
  const disk = diskFiles();
  const stored: Files = {
    ...disk,
    read: (path) => files.get(portable(path)) ?? (isBundled(path) ? disk.read(path) : undefined),
    list: (folder) => folders.get(portable(folder)),
  };
  return games.map((game) => loadFrom(stored, game));
}
