import type * as S from '@fray/parser';
import { quote } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteReference } from '../context/symbols.ts';
import type { Axis, Expression } from '../program/index.ts';
import { NUMBER, TILE } from '../types/types.ts';
import type { Native } from './built-ins.ts';
import { checkAs } from './expressions.ts';
import { fail, mistake } from './nodes.ts';
import type { Scope } from './scope.ts';

/** What stands in the brackets after a var that has values by number, member or tile. */
export function checkAlong(scope: Scope, axis: Axis, syntax: S.Expression): Expression {
  if (axis.kind === 'tiles') return checkAs(scope, syntax, TILE);
  return checkAs(scope, syntax, axis.kind === 'range' ? NUMBER : { kind: 'member', of: axis.of });
}

export function reportUnindexed(
  scope: Scope,
  read: Expression & { kind: 'field' },
  axes: Axis[],
): Expression {
  const { name } = read.field;
  const nouns = axes.map((axis) =>
    axis.kind === 'members' ? axis.of.name : axis.kind === 'range' ? 'number' : 'tile',
  );
  const example = axes.map((axis) => `[${axis.kind === 'tiles' ? 'unit.tile' : '…'}]`).join('');
  return fail(scope, read.span, `${quote(name)} has a value for each ${nouns.join(' and ')}`, {
    hint: `It is not a list. Say which, as in \`${name}${example}\`.`,
  });
}

export function readTerrain(
  scope: Scope,
  native: Native,
  tile: Expression,
  name: S.Name,
  span: S.Span,
): Expression {
  const { context } = scope;
  noteReference(context, name.span, native.symbol);
  const field = context.program.rules.terrain?.field;
  if (field)
    return {
      kind: 'field',
      read: 'final',
      field,
      of: undefined,
      key: undefined,
      indices: [tile],
      type: field.type,
      span,
    };
  if (isExcused(context, name)) return mistake(span);
  return fail(scope, name.span, 'these rules have no terrain', {
    hint: 'Name an enum or table, and the terrain of plain floor: `rules { terrain Ground = Plain }`.',
  });
}
