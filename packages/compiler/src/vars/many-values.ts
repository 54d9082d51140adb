import { MAX_LIST, required, withCommas } from '@fray/abi';
import type { Expression, Field, Type } from '@fray/checker';
import { numberOfTile, startingTerrain, tileCount } from '../battle/tiles.ts';
import { Context } from '../emit/context.ts';
import { requireWhole } from '../emit/dice.ts';
import { blockCellOf, cellOf, elementCellOf } from '../emit/field-cells.ts';
import { asNumber } from '../emit/notes.ts';
import { kindOf } from '../emit/representation.ts';
import { scopeOf, type Scope } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from '../lower/expressions.ts';
import { allocate } from './heap.ts';

// A var by number or by tile takes no room until one of its values is changed.

/** One value of such a var. */
export interface VarElement {
  /** Counted from 0. */
  position: Value;
  indices: { value: Value; type: Type }[];
}

/** The ends of a range, or of the ids of an enum's members. */
function endsOf(
  c: Context,
  axis: Exclude<NonNullable<Field['axes']>[number], { kind: 'tiles' }>,
): [low: Value, high: Value] {
  if (axis.kind === 'members') return [v.number(1), v.number(axis.of.members.length)];
  const end = (e: Expression): Value => requireWhole(c, lower(scopeOf(c), e), 'the end of a range', e.span);
  return [end(axis.low), end(axis.high)];
}

function sizeOf(c: Context, { axes = [], name, span }: Field): Value {
  let size = v.number(1);
  for (const axis of axes) {
    if (axis.kind === 'tiles') return tileCount(c);
    const [low, high] = endsOf(c, axis);
    size = c.keep(v.mul(size, v.max(v.add(v.sub(high, low), 1), 0)));
    c.failIf(v.gt(size, MAX_LIST), span, [`\`${name}\` would have more than ${withCommas(MAX_LIST)} values`]);
  }
  return c.keep(v.convert(size, 'i32'));
}

export function lowerElementOf(s: Scope, { axes = [], name }: Field, written: Expression[]): VarElement {
  const { c } = s;
  const indices = written.map((index) => ({ value: c.keep(lower(s, index)), type: index.type }));
  let position = v.ZERO;
  axes.forEach((axis, at) => {
    const [{ value }, { span }] = [required(indices[at]), required(written[at])];
    if (axis.kind === 'tiles') return void (position = numberOfTile(c, value, span));
    const [low, high] = endsOf(c, axis);
    const index = axis.kind === 'range' ? requireWhole(c, value, `an index of \`${name}\``, span) : value;
    if (axis.kind === 'range') {
      c.failIf(v.or(v.lt(index, low), v.gt(index, high)), span, [
        `\`${name}\` has no value at `,
        asNumber(index),
        ': it goes from ',
        asNumber(low),
        ' to ',
        asNumber(high),
      ]);
    }
    const [first, last] = [v.convert(low, 'i32'), v.convert(high, 'i32')];
    position = c.keep(
      v.add(v.mul(position, v.add(v.sub(last, first), 1)), v.sub(v.convert(index, 'i32'), first)),
    );
  });
  return { position, indices };
}

function startingValue(c: Context, field: Field, at: Value, position: Value): Value {
  const { terrain } = c.program.rules;
  return field === terrain?.field
    ? startingTerrain(c, terrain.usual, position)
    : c.load(cellOf(c, field), at);
}

export function readElement(c: Context, field: Field, at: Value, position: Value): Value {
  const block = c.load(required(blockCellOf(c, field)), at);
  return c.either(
    block,
    kindOf(field.type),
    () => c.load(elementCellOf(c, field), v.add(block, v.mul(position, 8))),
    () => startingValue(c, field, at, position),
  );
}

/** Gives the var a block, with a value that `valueAt` works out for each place. That may not change anything. */
export function fillElements(
  c: Context,
  field: Field,
  at: Value,
  mayCollect: boolean,
  valueAt: (position: Value) => Value,
): void {
  const size = sizeOf(c, field);
  const block = allocate(c, size, field, mayCollect);
  c.store(c.cells.list.length, size, block);
  c.store(c.cells.list.capacity, size, block);
  c.count(v.ZERO, size, 1, c.counted(field.span), (position) =>
    c.store(elementCellOf(c, field), valueAt(position), v.add(block, v.mul(position, 8))),
  );
  c.store(required(blockCellOf(c, field)), block, at);
}

export function writeElement(c: Context, field: Field, at: Value, position: Value, value: Value): void {
  const cell = required(blockCellOf(c, field));
  c.unless(c.load(cell, at), () =>
    c.invoke('fill', { key: [field], outlined: true }, [at], (owner) =>
      fillElements(c, field, owner, true, (each) => startingValue(c, field, owner, each)),
    ),
  );
  c.store(elementCellOf(c, field), value, v.add(c.load(cell, at), v.mul(position, 8)));
}
