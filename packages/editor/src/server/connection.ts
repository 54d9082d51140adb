import { frayVersion } from '@fray/home';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  createConnection,
  TextDocuments,
  TextDocumentSyncKind,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { completionsAt } from './completion.ts';
import { definitionAt, referencesAt } from './definition.ts';
import { diagnosticsPublisher } from './diagnostics.ts';
import { formattingEdits } from './formatting.ts';
import { hoverAt } from './hover.ts';
import { prepareRename, rename } from './rename.ts';
import type { Host } from './serve.ts';
import { Workspace } from './workspace.ts';

const capabilities: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ['.'] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentFormattingProvider: true,
};

export function listen(host: Host): void {
  const connection = createConnection(host.input, host.output);
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(host, documents);
  const publishSoon = diagnosticsPublisher(workspace, (params) => void connection.sendDiagnostics(params));
  const changed = (): void => {
    workspace.forget();
    publishSoon();
  };

  connection.onInitialize(({ workspaceFolders, rootUri }) => {
    workspace.folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    return { capabilities, serverInfo: { name: 'fray', version: frayVersion } };
  });
  documents.onDidChangeContent(changed);
  documents.onDidSave(changed);
  documents.onDidClose(changed);
  connection.onDidChangeWatchedFiles(changed);

  connection.onCompletion((params) => completionsAt(workspace, params));
  connection.onHover((params) => hoverAt(workspace, params));
  connection.onDefinition((params) => definitionAt(workspace, params));
  connection.onReferences((params) => referencesAt(workspace, params));
  connection.onPrepareRename((params) => prepareRename(workspace, params));
  connection.onRenameRequest((params) => rename(workspace, params));
  connection.onDocumentFormatting(({ textDocument }) => formattingEdits(documents.get(textDocument.uri)));

  documents.listen(connection);
  connection.listen();
}
