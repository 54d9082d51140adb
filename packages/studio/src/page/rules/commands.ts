import { LSPPlugin } from '@codemirror/lsp-client';
import { showDialog, type EditorView } from '@codemirror/view';
import { batch } from '@preact/signals';
import type { Location, TextDocumentPositionParams, WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { lanes } from '../state/lane.ts';
import type { Session } from '../state/session.ts';
import { textFile } from '../state/text-file.ts';
import { projectPathOf } from './language-client.ts';

// The client's own commands reach only the files that are open in an editor.

async function askAtCaret<Answer>(
  session: Session,
  view: EditorView,
  method: string,
  more: object = {},
): Promise<Answer | undefined> {
  const plugin = LSPPlugin.get(view);
  if (!plugin) return undefined;
  const { client, uri } = plugin;
  session.catchUp();
  await lanes.language.call(session.snapshot.peek(), 'refreshLanguage', []);
  client.sync();
  const place: TextDocumentPositionParams = {
    textDocument: { uri },
    position: plugin.toPosition(view.state.selection.main.head),
  };
  return client
    .request<object, Answer>(method, { ...place, ...more })
    .catch(({ message }) => void (session.notice.value = message));
}

export async function renameAtCaret(session: Session, view: EditorView): Promise<void> {
  const word = view.state.wordAt(view.state.selection.main.head);
  if (!(await askAtCaret(session, view, 'textDocument/prepareRename'))) return;
  const value = word ? view.state.sliceDoc(word.from, word.to) : '';
  const { result, close } = showDialog(view, {
    label: 'New name',
    input: { name: 'name', value },
    focus: true,
    submitLabel: 'Rename',
  });
  const form = await result;
  view.dispatch({ effects: close });
  view.focus();
  if (!form) return;
  const { workspace } = session;
  const before = workspace.files.peek();
  const edit = await askAtCaret<WorkspaceEdit>(session, view, 'textDocument/rename', {
    newName: new FormData(form).get('name'),
  });
  if (!edit) return;
  if (before !== workspace.files.peek())
    return void (session.notice.value = 'The files changed meanwhile, so nothing was renamed.');
  const changes = Object.entries(edit.changes ?? {});
  batch(() => {
    for (const [uri, edits] of changes) {
      const { exact, writeExact } = textFile(workspace, projectPathOf(uri) ?? '');
      writeExact(TextDocument.applyEdits(TextDocument.create(uri, 'fray', 0, exact), edits));
    }
  });
  session.notice.value = `Renamed in ${changes.map(([uri]) => projectPathOf(uri)).join(', ')}.`;
}

export async function goToDeclaration(session: Session, view: EditorView): Promise<void> {
  const [found] = [
    (await askAtCaret<Location | Location[] | null>(session, view, 'textDocument/definition')) ?? [],
  ].flat();
  const file = found && projectPathOf(found.uri);
  if (!found || file === undefined)
    return void (session.notice.value = 'That is not declared in this project.');
  session.showInRules({ file, line: found.range.start.line + 1, column: found.range.start.character + 1 });
}
