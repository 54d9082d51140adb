import { type Expression, type Type } from '@fray/checker';
import type { Span } from '@fray/parser';
import { whatIf } from '../battle/snapshots.ts';
import { Context } from '../emit/context.ts';
import { listAt } from '../emit/lists/list.ts';
import { elementOf, inner } from '../emit/representation.ts';
import type { Scope } from '../emit/scope.ts';
import { unitInSeat } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { isUndonePiece } from '../vars/pieces.ts';
import { lower } from './expressions.ts';
import { lowerStatements } from './statements.ts';

type WhatIf = Expression & { kind: 'what-if' };

/** Fails if a unit or piece in the value has been undone. */
function requireReal(c: Context, value: Value, type: Type, span: Span): void {
  const { kind } = inner(elementOf(type));
  if (kind !== 'piece' && (kind !== 'unit' || c.seats)) return;
  const check = (each: Value): void => {
    const isGone =
      kind === 'piece' ? isUndonePiece(c, each) : v.ge(each, unitInSeat(c, c.load(c.cells.battle.unitCount)));
    c.failIf(isGone, span, [
      `this ${kind} came into play inside the \`what_if\`, and is gone once that is undone`,
    ]);
  };
  if (type.kind === 'list') listAt(c, value, 'i32', span).each(check);
  else check(value);
}

export function lowerWhatIf(s: Scope, e: WhatIf): Value {
  const value = whatIf(
    s,
    (within) => lowerStatements(within, e.body),
    (within) => lower(within, e.value),
  );
  requireReal(s.c, value, e.type, e.value.span);

  return value;
}
