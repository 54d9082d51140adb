import { formatDocument } from '@codemirror/lsp-client';
import type { EditorView } from '@codemirror/view';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isProjectPath, isRules } from '../../project/paths.ts';
import { Dialog } from '../parts/dialog.tsx';
import { LineForm } from '../parts/line-form.tsx';
import type { Session } from '../state/session.ts';
import { goToDeclaration, renameAtCaret } from './commands.ts';
import { Editor } from './editor.tsx';

const NOT_TEXT = /\.(xl[st][xm]|player|baseline)$/i;

function NewFile({ session, onClose }: { session: Session; onClose(): void }): VNode {
  const [objection, object] = useState('');
  const create = (name: string): void => {
    const typed = name.trim();
    const path = /\.\w+$/.test(typed) ? typed : `${typed}.fray`;
    if (!isProjectPath(path))
      return object('A name stays within the project, has no colon, and does not start with a dot.');
    if (
      [...session.workspace.files.peek().keys()].some((other) => other.toLowerCase() === path.toLowerCase())
    )
      return object(`${path} is already there.`);
    session.workspace.write(path, new Uint8Array());
    session.showInRules({ file: path, line: 1 });
    onClose();
  };
  return (
    <Dialog title="New file" onClose={onClose}>
      <LineForm label="Name" placeholder="studies.fray, or units.csv" autofocus onText={create}>
        <button class="primary">Create</button>
      </LineForm>
      <p class="refused" role="alert">
        {objection}
      </p>
    </Dialog>
  );
}

export function RulesScreen({ session }: { session: Session }): VNode {
  const view = useRef<EditorView>(null);
  const [isCreating, setCreating] = useState(false);
  const paths = [...session.workspace.files.value.keys()].filter((path) => !NOT_TEXT.test(path)).sort();
  const path =
    [session.caret.value?.file, session.file.value].find(
      (each) => each !== undefined && paths.includes(each),
    ) ?? paths.find(isRules);
  const tool = (label: string, keys: string, act: (view: EditorView) => unknown): VNode => (
    <button
      type="button"
      class="small"
      title={keys}
      disabled={!isRules(path ?? '')}
      onClick={() => view.current && act(view.current)}
    >
      {label}
    </button>
  );
  return (
    <div class="workbench">
      <div class="row spread">
        <div class="row">
          <select
            aria-label="File"
            value={path}
            onChange={({ currentTarget }) => (session.caret.value = { file: currentTarget.value })}
          >
            {[paths.filter(isRules), paths.filter((each) => !isRules(each))].map(
              (own, at) =>
                own.length > 0 && (
                  <optgroup label={at === 0 ? 'Rules' : 'Data'}>
                    {own.map((each) => (
                      <option value={each}>{each}</option>
                    ))}
                  </optgroup>
                ),
            )}
          </select>
          <button type="button" class="small" onClick={() => setCreating(true)}>
            New file
          </button>
        </div>
        <div class="row">
          {tool('Go to declaration', 'F12', (own) => goToDeclaration(session, own))}
          {tool('Rename', 'F2', (own) => renameAtCaret(session, own))}
          {tool('Format', 'Shift+Alt+F', formatDocument)}
        </div>
      </div>
      {path !== undefined && <Editor session={session} path={path} view={view} />}
      {isCreating && <NewFile session={session} onClose={() => setCreating(false)} />}
    </div>
  );
}
