import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { indentService } from '@codemirror/language';
import { lintGutter, lintKeymap } from '@codemirror/lint';
import { formatKeymap } from '@codemirror/lsp-client';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { effect } from '@preact/signals';
import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isRules } from '../../project/paths.ts';
import type { Session } from '../state/session.ts';
import { textFile } from '../state/text-file.ts';
import { goToDeclaration, renameAtCaret } from './commands.ts';
import { highlighting } from './highlighting.ts';
import { languageClient, uriOf } from './language-client.ts';

/** Marks a change that came from the file, and need not be written to it. */
const fromFile = Annotation.define<true>();
/** So that undo and the caret outlast a look at another file or screen. */
const states = new Map<string, EditorState>();

const indentation = indentService.of((context, at) => {
  const above = context.lineAt(at, -1);
  const closes = /^\s*\}/.test(context.textAfterPos(at));
  return Math.max(
    0,
    context.lineIndent(above.from, -1) + 2 * (Number(/\{\s*$/.test(above.text)) - Number(closes)),
  );
});

function extensionsFor(session: Session, path: string): Extension[] {
  const ofRules = (): Extension[] => [
    languageClient(session).plugin(uriOf(path), 'fray'),
    highlighting(session),
    indentation,
    closeBrackets(),
    EditorState.languageData.of(() => [
      { commentTokens: { line: '#' }, closeBrackets: { brackets: ['(', '[', '{'] } },
    ]),
    keymap.of([
      { key: 'F2', run: (view) => (void renameAtCaret(session, view), true) },
      { key: 'F12', run: (view) => (void goToDeclaration(session, view), true) },
      ...formatKeymap,
      ...closeBracketsKeymap,
    ]),
  ];
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    highlightActiveLine(),
    highlightSelectionMatches(),
    isRules(path) ? ofRules() : [],
    // Tab is left to the browser, so that the keyboard can leave. All is saved as it is typed.
    keymap.of([
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...lintKeymap,
      { key: 'Mod-s', run: () => true },
    ]),
    EditorView.contentAttributes.of({ 'aria-label': `The text of ${path}`, tabindex: '0' }),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromFile)))
        textFile(session.workspace, path).write(state.doc.toString());
    }),
  ];
}

/** Replaces only the part that differs, which keeps the caret. */
function takeUp(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  let [from, tail] = [0, 0];
  while (from < old.length && old[from] === text[from]) from++;
  while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
    annotations: fromFile.of(true),
  });
}

export function Editor({
  session,
  path,
  view: held,
}: {
  session: Session;
  path: string;
  view: RefObject<EditorView | null>;
}): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { workspace, caret } = session;
    const state =
      states.get(path) ??
      EditorState.create({ doc: textFile(workspace, path).text, extensions: extensionsFor(session, path) });
    const view = (held.current = new EditorView({ state, parent: holder.current ?? undefined }));
    view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: 'center' }) });
    // Not at once: the editor may be in the update that changed the file.
    let isOpen = true;
    const follow = (): void => {
      if (!isOpen) return;
      takeUp(view, textFile(workspace, path).text);
      const { file, line, column = 1 } = caret.peek() ?? {};
      if (file !== path || line === undefined) return;
      const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      const anchor = Math.min(to, from + column - 1);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      view.focus();
      caret.value = { file };
    };
    const unsubscribe = effect(() => void [workspace.files.value, caret.value, queueMicrotask(follow)]);
    return () => {
      isOpen = false;
      unsubscribe();
      states.set(path, view.state);
      view.destroy();
    };
  }, [path]);
  return <div class="editor" ref={holder} />;
}
