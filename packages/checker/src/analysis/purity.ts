import { quote, report, type Context } from '../context/context.ts';
import type { Expression, Statement } from '../program/index.ts';
import { directEffect, findEffects, routineOf, walkLasting, type Effect } from './effects.ts';
import type { Code } from './walk.ts';

export interface Restriction {
  code: readonly Code[];
  forbidden: Effect[];
  /** What the code is: "a measure". */
  what: string;
  hint?: string;
}

/** No dice and no change of state, through calls too. */
export function requirePure(context: Context, expression: Expression, what: string): void {
  if (expression.kind !== 'constant') requirePureBody(context, [expression], what);
}

export function requirePureBody(context: Context, code: readonly Code[], what: string): void {
  context.ledger.restrictions.push({ code, forbidden: ['change', 'edit', 'roll', 'make'], what });
}

/** Dice, but no change of state. */
export function requireReadOnly(context: Context, code: readonly Code[], what: string): void {
  context.ledger.restrictions.push({ code, forbidden: ['change', 'edit'], what });
}

export function requireHitUnchanged(context: Context, code: Statement[], what: string): void {
  const hint = 'By now the hit has landed. Change it in `on dealing` or `on taking`.';
  context.ledger.restrictions.push({ code, forbidden: ['edit'], what, hint });
}

const wording: Record<Effect, { may: string; does: string; hint: string }> = {
  roll: { may: 'roll dice', does: 'rolls dice', hint: 'Roll beforehand, and keep the result in a `var`.' },
  change: {
    may: 'change anything',
    does: 'changes the battle',
    hint: 'To ask what would happen, wrap it in `what_if { }`.',
  },
  make: { may: 'make a piece', does: 'makes a piece', hint: 'Make it beforehand, and keep it in a `var`.' },
  edit: { may: 'change a hit', does: 'changes a hit', hint: 'Change it in `on dealing` or `on taking`.' },
};

/** Holds all code to the restrictions put on it, now that every function is known. */
export function checkEffects(context: Context): void {
  const causes = findEffects(context);
  for (const { code, forbidden, what, hint } of context.ledger.restrictions) {
    let reportedEnd = -1;
    walkLasting(code, (node) => {
      const routine = routineOf(node);
      const effect = forbidden.find(
        (each) => directEffect(node) === each || (routine && causes[each].has(routine)),
      );
      if (!effect || node.span.start < reportedEnd) return;
      reportedEnd = node.span.end;
      const { may, does } = wording[effect];
      const cause = routine && causes[effect].get(routine);
      report(context, node.span, `${what} may not ${may}`, {
        label: `${routine ? quote(routine.name) : 'this'} ${does}`,
        related: cause && [{ span: cause.span, label: 'because of this' }],
        hint: hint ?? wording[effect].hint,
      });
    });
  }
}
