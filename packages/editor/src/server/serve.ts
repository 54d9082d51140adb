import type { Readable, Writable } from 'node:stream';
import type { Files } from '@fray/checker';

/** What the language server needs of the machine it runs on. */
export interface Host {
  input: Readable;
  output: Writable;
  files: Files;
  /** The `.fray` files under a folder. */
  filesUnder(folder: string): string[];
}

/** Starts the language server. It ends the process when the editor says `exit` or goes away. */
export async function serve(host: Host): Promise<void> {
  // Loaded here so that `fray fmt` does not pay for the protocol library.
  const { listen } = await import('./connection.ts');
  listen(host);
}
