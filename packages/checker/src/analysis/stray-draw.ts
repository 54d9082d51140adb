import { type Context, warn } from '../context/context.ts';
import type { Statement } from '../program/index.ts';
import { walk } from './walk.ts';

/** Warns of a `draw()` that a body always reaches, since that is most often meant as taking a card. */
export function warnOfStrayDraw(context: Context, body: Statement[]): void {
  for (const statement of body) {
    if (statement.kind === 'repeat') warnOfStrayDraw(context, statement.body);
    if (
      statement.kind === 'expression' &&
      statement.value.kind === 'built-in' &&
      statement.value.name === 'draw'
    ) {
      warn(context, statement.span, '`draw()` ends the battle as a draw, every time this runs', {
        hint: 'If you mean something else, declare a function for it. If you mean a draw, say when with an `if`.',
      });
    }
    if (mayLeave(statement)) return;
  }
}

function mayLeave(statement: Statement): boolean {
  let found = false;
  walk([statement], ({ kind }) => {
    found ||= kind === 'return' || kind === 'break' || kind === 'continue';
  });
  return found;
}
