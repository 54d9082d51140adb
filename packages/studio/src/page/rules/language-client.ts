import { hoverTooltips, LSPClient, serverCompletion, serverDiagnostics } from '@codemirror/lsp-client';
import { effect } from '@preact/signals';
import type { ProjectFiles } from '../../project/paths.ts';
import { pathOfUri, ROOT, uriOfPath } from '../../project/uris.ts';
import { lanes } from '../state/lane.ts';
import type { Session } from '../state/session.ts';

/** A large game takes seconds to check. */
const PATIENCE_MS = 60_000;
const CHANGED = 2;

export function uriOf(path: string): string {
  return uriOfPath(ROOT + path);
}

/** Undefined for a bundled ruleset. */
export function projectPathOf(uri: string): string | undefined {
  const path = pathOfUri(uri);
  return path.startsWith(ROOT) ? path.slice(ROOT.length) : undefined;
}

/** Of a hover's HTML only the text is kept, since a comment in a stranger's rules is part of it. */
function asText(html: string): string {
  const blocks = [...new DOMParser().parseFromString(html, 'text/html').body.childNodes].map(
    ({ nodeName, textContent }) => {
      const block = document.createElement(nodeName === 'PRE' ? 'pre' : 'p');
      block.textContent = textContent?.trim() ?? '';
      return block.textContent && block.outerHTML;
    },
  );
  return blocks.join('');
}

let shared: LSPClient | undefined;

/** The language server's client. The server runs in a worker, and hears of every change to the project. */
export function languageClient(session: Session): LSPClient {
  if (shared) return shared;
  const { port1: port, port2 } = new MessageChannel();
  void lanes.language.call(session.snapshot.peek(), 'serveLanguage', [port2]);
  const client = new LSPClient({
    rootUri: uriOfPath(ROOT),
    timeout: PATIENCE_MS,
    sanitizeHTML: asText,
    extensions: [serverCompletion(), hoverTooltips(), serverDiagnostics()],
  }).connect({
    send: (message) => port.postMessage(JSON.parse(message)),
    subscribe: (handle) => (port.onmessage = ({ data }) => handle(JSON.stringify(data))),
    unsubscribe: () => (port.onmessage = null),
  });
  let known: ProjectFiles = session.snapshot.peek().files;
  effect(() => {
    const snapshot = session.snapshot.value;
    const paths = [...new Set([...known.keys(), ...snapshot.files.keys()])].filter(
      (path) => known.get(path) !== snapshot.files.get(path),
    );
    known = snapshot.files;
    void lanes.language.call(snapshot, 'refreshLanguage', []).then(() => {
      const changes = paths
        .map((path) => ({ uri: uriOf(path), type: CHANGED }))
        .filter(({ uri }) => !client.workspace.getFile(uri));
      if (changes.length > 0) client.notification('workspace/didChangeWatchedFiles', { changes });
    });
  });
  return (shared = client);
}
