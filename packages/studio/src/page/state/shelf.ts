import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { createStore, del, delMany, get, keys, set } from 'idb-keyval';
import type { Project } from '../../project/archive.ts';

// What the browser keeps. Format 1: under `[1, 'copy', id]` a project, and under `[1, 'draft', id, path]` a draft.

/** A file's new contents, and the version that they are meant to replace: empty for a new file. */
export interface Draft {
  bytes: Uint8Array;
  over: string;
  /** The version last sent to the server, which it may replace too: the page may have closed before the answer. */
  sent?: string;
}

const FORMAT = 1;
const store = createStore('fray-studio', 'shelf');

async function keysUnder(...start: string[]): Promise<string[][]> {
  const all = (await keys(store)) as [number, ...string[]][];
  return all
    .filter(([format, ...rest]) => format === FORMAT && start.every((part, at) => rest[at] === part))
    .map(([, ...rest]) => rest);
}

/** A path with its draft, whose bytes are in base64, unless the draft is gone. */
type Rescued = { path: string; draft?: Omit<Draft, 'bytes'> & { bytes: string } };

function rescueKey(id: string): string {
  return `fray-studio ${FORMAT} rescued ${id}`;
}

/** Keeps drafts at once, in the small store that can, until `draftsOf` moves them to the shelf. */
export function rescue(id: string, drafts: [path: string, draft: Draft | undefined][]): void {
  const rescued = drafts.map(([path, draft]): Rescued => ({
    path,
    draft: draft && { ...draft, bytes: toBase64(draft.bytes) },
  }));
  if (rescued.length > 0) localStorage.setItem(rescueKey(id), JSON.stringify(rescued));
}

export async function draftsOf(id: string): Promise<Map<string, Draft>> {
  const rescued = JSON.parse(localStorage.getItem(rescueKey(id)) ?? '[]') as Rescued[];
  for (const { path, draft } of rescued)
    await keepDraft(id, path, draft && { ...draft, bytes: fromBase64(draft.bytes) });
  localStorage.removeItem(rescueKey(id));
  const drafts = new Map<string, Draft>();
  for (const [, , path = ''] of await keysUnder('draft', id)) {
    const draft = await get<Draft>([FORMAT, 'draft', id, path], store);
    if (draft) drafts.set(path, draft);
  }
  return drafts;
}

export function keepDraft(id: string, path: string, draft: Draft | undefined): Promise<void> {
  const key = [FORMAT, 'draft', id, path];
  return draft ? set(key, draft, store) : del(key, store);
}

export interface Copy extends Project {
  id: string;
  /** When it was made, in milliseconds. */
  made: number;
}

/** A project from a link or a zip gets a place of its own, so it can replace nothing. */
export async function keepCopy(project: Project): Promise<string> {
  const id = crypto.getRandomValues(new Uint32Array(2)).join('');
  await set([FORMAT, 'copy', id], { ...project, id, made: Date.now() } satisfies Copy, store);
  return id;
}

export function copyWith(id: string): Promise<Copy | undefined> {
  return get([FORMAT, 'copy', id], store);
}

export async function allCopies(): Promise<Copy[]> {
  const copies = await Promise.all((await keysUnder('copy')).map(([, id = '']) => copyWith(id)));
  return copies.filter((copy) => copy !== undefined).sort((a, b) => b.made - a.made);
}

/** Forgets a copy, or the changes to a bundled game. */
export async function forget(id: string): Promise<void> {
  const own = [['copy', id], ...(await keysUnder('draft', id))];
  await delMany(
    own.map((key) => [FORMAT, ...key]),
    store,
  );
}

export async function idsWithDrafts(): Promise<Set<string | undefined>> {
  return new Set((await keysUnder('draft')).map(([, id]) => id));
}
