import type { Project } from '../../project/archive.ts';
import { routes, type SiteInfo } from '../../project/protocol.ts';
import type { Snapshot } from '../../worker/host.ts';
import { DiskLink } from './disk-link.ts';
import { lanes } from './lane.ts';
import { copyWith, keepCopy } from './shelf.ts';
import { Workspace } from './workspace.ts';

// The address says what is open: `#game=NAME`, `#copy=ID`, a link's `#fray1.…`, `#gallery`, or else the site's own project.

export interface Opened {
  workspace: Workspace;
  disk?: DiskLink;
  opens?: Project['opens'];
}

const MOST_ZIP_MEGABYTES = 64;
const NO_PROJECT: Snapshot = { files: new Map(), rulesets: {}, version: '' };

export async function fetched(address: string): Promise<Response> {
  const response = await fetch(address, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
  return response;
}

export async function fetchProject(address: string): Promise<Project> {
  const bytes = new Uint8Array(await (await fetched(address)).arrayBuffer());
  return lanes.checks.call(NO_PROJECT, 'unpack', [address, bytes]);
}

export function gameId(name: string): string {
  return `game ${name}`;
}

export async function openZip(file: File): Promise<void> {
  if (file.size > MOST_ZIP_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name} is larger than the limit of ${MOST_ZIP_MEGABYTES} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  location.hash = `copy=${await keepCopy(await lanes.parcels.call(NO_PROJECT, 'unpack', [file.name, bytes]))}`;
}

export async function copyOfLink(link: string): Promise<string> {
  return keepCopy(await lanes.checks.call(NO_PROJECT, 'readLink', [link]));
}

async function inBrowser(
  id: string,
  kind: Workspace['kind'],
  { name, files, opens }: Project,
): Promise<Opened> {
  const workspace = new Workspace(id, name, kind);
  workspace.base.value = files;
  await workspace.restoreDrafts();
  return { workspace, opens };
}

/** Undefined for the gallery. */
export async function openAddress({ games, project, isServed }: SiteInfo): Promise<Opened | undefined> {
  if (location.hash.startsWith('#fray'))
    history.replaceState(null, '', `#copy=${await copyOfLink(location.hash)}`);
  const [kind, id = ''] = location.hash.slice(1).split('=');
  if (kind === 'game') {
    if (!games.some(({ name }) => name === id)) throw new Error('There is no such bundled game.');
    return inBrowser(gameId(id), 'bundled', await fetchProject(`games/${id}.zip`));
  }
  if (kind === 'copy') {
    const copy = await copyWith(id);
    if (!copy)
      throw new Error(
        'This address is of a copy that another browser keeps. To pass a project on, use Share.',
      );
    return inBrowser(id, 'copy', copy);
  }
  if (kind === 'gallery' || !project) return undefined;
  if (!isServed) return inBrowser(project.id, 'exported', await fetchProject(routes.exported));
  const workspace = new Workspace(project.id, project.name, 'served');
  const disk = new DiskLink(workspace);
  await disk.fetchChanges();
  await workspace.restoreDrafts();
  void disk.keepUp();
  return { workspace, disk };
}
