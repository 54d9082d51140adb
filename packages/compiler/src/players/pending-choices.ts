import { endOfChoices } from '../battle/choices.ts';
import { Context } from '../emit/context.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';

// A choice is pending from `decide` until `perform`, and no other team may know it meanwhile.

const PENDING = 1;
/** In a playout: chosen afresh, and found to be a pass. */
export const WITHDRAWN = 2;

function isTracked({ facts, plan }: Context): boolean {
  return facts.features.has('search') || plan.players === 'survey';
}

export function setPending(c: Context, choice: Value, isPending: boolean): void {
  if (isTracked(c)) c.store(c.cells.choice.isPending, isPending ? PENDING : 0, choice);
}

export function isWithdrawn(c: Context, choice: Value): Value {
  return isTracked(c) ? v.eq(c.load(c.cells.choice.isPending, choice), WITHDRAWN) : v.ZERO;
}

/** Those that this team cannot see. */
export function forEachPendingChoice(c: Context, team: Value, visit: (choice: Value) => void): void {
  const { isPending, unit } = c.cells.choice;
  if (!c.isWritten(isPending)) return;
  c.count(v.int(c.map.choices.start), endOfChoices(c), c.map.choices.stride, {}, (choice) =>
    c.when(v.eq(c.load(isPending, choice), PENDING), () =>
      c.when(v.ne(c.load(c.cells.unit.team, c.load(unit, choice)), team), () => visit(choice)),
    ),
  );
}
