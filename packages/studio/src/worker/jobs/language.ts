import type { Files } from '@fray/checker';
import { serve } from '@fray/editor';
import { isRules } from '../../project/paths.ts';
import { pathOfUri, ROOT, uriOfPath } from '../../project/uris.ts';
import type { Desk, Job } from '../desk.ts';

let latest: Desk;

/** Gives the language server the project as it now is. */
export function refreshLanguage({ desk }: Job): void {
  latest = desk;
}

/** Starts the language server on a port of its own. It knows the project's files under `ROOT`. */
export async function serveLanguage({ desk }: Job, port: MessagePort): Promise<void> {
  latest = desk;
  // Only one worker needs the protocol's library.
  const { connectionOn } = await import('../language-connection.ts');
  const own = (path: string): string => (path.startsWith(ROOT) ? path.slice(ROOT.length) : path);
  const files: Files = {
    ...desk.host.files,
    read: (path) => latest.host.files.read(own(path)),
    list: (folder) => latest.host.files.list(own(`${folder}/`) || '.'),
  };
  await serve({
    connect: (options) => connectionOn(port, options),
    version: desk.snapshot.version,
    pathOf: pathOfUri,
    uriOf: uriOfPath,
    files,
    filesUnder: () => [...latest.snapshot.files.keys()].filter(isRules).map((path) => ROOT + path),
  });
}
