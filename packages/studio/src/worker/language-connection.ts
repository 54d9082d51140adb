import type { Connection, ConnectionOptions } from 'vscode-languageserver';
import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';

export function connectionOn(port: MessagePort, options: ConnectionOptions): Connection {
  return createConnection(new BrowserMessageReader(port), new BrowserMessageWriter(port), options);
}
