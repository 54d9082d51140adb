import { withCommas } from '@fray/abi';
import { openZip, Unreadable } from '@fray/checker';
import { inputError } from '@fray/game';
import { zipSync } from 'fflate';
import { isProjectPath, isRules, type ProjectFiles } from './paths.ts';

export interface Project {
  name: string;
  files: ProjectFiles;
  /** What to show first. */
  opens?: { file: string; scenario: string };
}

const FORMAT = 1;
/** Beside the files. A zip without one, such as that of a folder, is a project too. */
const NOTE = '.fray-studio.json';
const MOST_FILES = 5000;
const MOST_MEGABYTES = 128;
/** The same files give the same bytes. A zip holds local time, and none before 1980. */
const NO_TIME = new Date(2000, 0, 1, 12);

export function zipOf(files: ProjectFiles): Uint8Array {
  return zipSync(Object.fromEntries(files), { level: 9, mtime: NO_TIME });
}

export function packProject({ name, files, opens }: Project): Uint8Array {
  const note = new TextEncoder().encode(JSON.stringify({ format: FORMAT, name, opens }));
  return zipOf(new Map([[NOTE, note], ...files]));
}

/** `what` names the zip in messages. */
export function unpackProject(what: string, bytes: Uint8Array): Project {
  try {
    return readProject(what, bytes);
  } catch (error) {
    throw error instanceof Unreadable ? inputError(error.message, 'Ask for a fresh copy.') : error;
  }
}

function readProject(what: string, bytes: Uint8Array): Project {
  const zip = openZip(what, bytes);
  const entries = [...zip.entries].filter(
    ([, { path }]) => !path.endsWith('/') && !path.startsWith('__MACOSX/'),
  );
  const escaping = entries.find(([, { path }]) => /^\/|(^|\/)\.\.\/|^\w:/.test(path));
  if (escaping)
    throw inputError(`\`${what}\` holds \`${escaping[1].path}\`, which lies outside its own folder`);
  const wanted = entries.filter(([name, { path }]) => name === NOTE || isProjectPath(path));
  if (wanted.length > MOST_FILES)
    throw inputError(`\`${what}\` has more than the limit of ${withCommas(MOST_FILES)} files`);
  if (wanted.reduce((sum, [, { size }]) => sum + size, 0) > MOST_MEGABYTES * 2 ** 20)
    throw inputError(`\`${what}\` unpacks to more than the limit of ${MOST_MEGABYTES} MB`);

  const files = new Map<string, Uint8Array>();
  for (const [name, { path, size }] of wanted) {
    const content = new Uint8Array(size);
    let filled = 0;
    zip.unpack(name, (piece) => {
      content.set(piece, filled);
      filled += piece.length;
    });
    files.set(path, content);
  }
  const note = readNote(what, files.get(NOTE));
  files.delete(NOTE);
  if (![...files.keys()].some(isRules))
    throw inputError(`\`${what}\` has no .fray file, so it is no project`);
  return note ? { ...note, files } : withoutTopFolder(what.replace(/\.zip$/i, ''), files);
}

function readNote(what: string, bytes: Uint8Array | undefined): Omit<Project, 'files'> | undefined {
  if (!bytes) return undefined;
  let note: { format?: unknown; name?: unknown; opens?: { file?: unknown; scenario?: unknown } };
  try {
    note = Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    note = {};
  }
  if (typeof note.format === 'number' && note.format > FORMAT)
    throw inputError(
      `\`${what}\` was made by a newer Fray (format ${note.format})`,
      'Update Fray to open it.',
    );
  if (note.format !== FORMAT || typeof note.name !== 'string')
    throw inputError(`\`${what}\` is damaged: its ${NOTE} cannot be read`);
  const { file, scenario } = note.opens ?? {};
  const opens = typeof file === 'string' && typeof scenario === 'string' ? { file, scenario } : undefined;
  return { name: note.name.slice(0, 100), opens };
}

/** Zipping a folder puts its name before every path. */
function withoutTopFolder(name: string, files: ProjectFiles): Project {
  const [top, other] = new Set([...files.keys()].map((path) => path.slice(0, path.indexOf('/') + 1)));
  if (!top || other !== undefined) return { name, files };
  return {
    name: top.slice(0, -1),
    files: new Map([...files].map(([path, bytes]) => [path.slice(top.length), bytes])),
  };
}
