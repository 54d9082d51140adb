import type { Field } from '@fray/checker';
import type { Cell } from '../ir/ir.ts';
import { looseCell, type Member, type Record } from '../layout/cells.ts';
import { Context } from './context.ts';
import { elementOf, inner, kindOf } from './representation.ts';

/** The pool whose maximum this field is. */
export function poolOf(c: Context, field: Field): Field | undefined {
  const pools = c.facts.once('pools', c.program, () => {
    const fields = [...c.program.classes, c.program.team].flatMap((owner) => owner.fields);
    return new Map(fields.flatMap((each) => (each.pool ? [[each.pool.max, each] as const] : [])));
  });
  return pools.get(field);
}

/** Whether it holds a list that can change. That of a stat is constant data. */
export function isListVar({ role, type }: Field): boolean {
  return role === 'var' && type.kind === 'list';
}

export function holdsPieces({ type }: Field): boolean {
  return inner(elementOf(type)).kind === 'piece';
}

/** Whether a collector follows what it holds, in any record. It may then not keep what an earlier owner left there. */
export function isFollowed(field: Field): boolean {
  return isListVar(field) || holdsPieces(field);
}

function recordOf(c: Context, { owner }: Field): Record {
  return c.cells[owner === 'rules' ? 'battle' : owner].record;
}

/**
 * Every class keeps its life in the same place, so `damage` need not know the class. For a var by number or by tile,
 * this is what all its places hold until one is changed.
 */
export function cellOf(c: Context, field: Field): Member {
  return c.facts.once('cell', field, () => findCell(c, field));
}

function findCell(c: Context, field: Field): Member {
  if (field.pool?.life) return c.cells.unit.life;
  if (poolOf(c, field)?.pool?.life) return c.cells.unit.maxLife;
  return recordOf(c, field).cellFor('field', field, kindOf(field.type), {
    isField: !isFollowed(field),
    slots: field.index?.members.length ?? 1,
    ...(field.index && { safe: false }),
  });
}

/** Holds the address in the heap of a var's list or its many values, or 0 while it needs none. */
export function blockCellOf(c: Context, field: Field): Member | undefined {
  if (field.axes) return recordOf(c, field).cellFor('block', field, 'i32');
  return isListVar(field) ? cellOf(c, field) : undefined;
}

/** For the elements of that block. */
export function elementCellOf(c: Context, field: Field): Cell {
  if (!field.axes) return c.cells.list[kindOf(elementOf(field.type))];
  return c.facts.once('element', field, () => looseCell(kindOf(field.type), 8));
}
