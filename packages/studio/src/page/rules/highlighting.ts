import { StateEffect, StateField, type Extension } from '@codemirror/state';
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from '@codemirror/view';
import { lanes } from '../state/lane.ts';
import type { Session } from '../state/session.ts';

const recoloured = StateEffect.define<DecorationSet>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((each) => each.is(recoloured))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const marks = new Map(
  ['keyword', 'literal', 'comment'].map((role) => [role, Decoration.mark({ class: `token-${role}` })]),
);

/** Colours by the parser's own tokens, which a worker finds. Until they come, the old colours move with the text. */
export function highlighting(session: Session): Extension {
  const colourer = ViewPlugin.define((view) => {
    let isBusy = false;
    const recolour = async (): Promise<void> => {
      if (isBusy) return;
      isBusy = true;
      const { doc } = view.state;
      const tokens = await lanes.language
        .call(session.snapshot.peek(), 'tokens', [doc.toString()])
        .catch(() => []);
      isBusy = false;
      if (doc !== view.state.doc) return recolour();
      const ranges = tokens.flatMap(
        ({ role, start, end }) => (start < end && marks.get(role)?.range(start, end)) || [],
      );
      view.dispatch({ effects: recoloured.of(Decoration.set(ranges)) });
    };
    void recolour();
    return { update: ({ docChanged }) => void (docChanged && recolour()) };
  });
  return [colours, colourer];
}
