import { entryOf } from '@fray/abi';
import { isDeclaration, type Column, type Expression } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { readCell } from '../emit/inputs.ts';
import { kindOf } from '../emit/representation.ts';
import { scopeOf } from '../emit/scope.ts';
import type { Case } from '../ir/builder.ts';
import type { Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lowerSource } from './expressions.ts';

/** The same for code that does the same. A cell has no text of its own if its file is not text. */
function spellingOf(c: Context, dice: Expression): string {
  return JSON.stringify(dice, (key, part: unknown) => {
    if (key === 'span' || key === 'type') return undefined;
    return part instanceof Map || (isDeclaration(part) && part.name) ? c.identityOf(part) : part;
  });
}

/** Reads a cell of a `dice` column. Rows that say the same thing share their code. */
export function rollCell(c: Context, column: Column, row: Value): Value {
  const roll = (which: Value): Value => {
    const cases = new Map<string, Case>();
    const result: Variable = { kind: kindOf(column.type) };
    for (const member of column.of.members) {
      const dice = c.settings.changeTo(member, column) ? undefined : member.dice?.get(column);
      if (!dice) continue;
      const body = (): void => c.set(result, lowerSource(scopeOf(c), dice, column.type));
      entryOf(cases, spellingOf(c, dice), () => ({ values: [], body })).values.push(member.index + 1);
    }
    c.switch(which, [...cases.values()], () => c.set(result, readCell(c, column, which)));
    return v.get(result);
  };
  return c.invoke(
    'roll_cell',
    { key: [column], result: kindOf(column.type), span: column.span },
    [row],
    roll,
  );
}
