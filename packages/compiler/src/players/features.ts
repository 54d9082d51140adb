import type { Field, Piece, Type } from '@fray/checker';
import { levelOf, xOf, yOf } from '../battle/tiles.ts';
import { Context, type Shown } from '../emit/context.ts';
import { cellOf } from '../emit/field-cells.ts';
import { readCell } from '../emit/inputs.ts';
import { asNumber, asOneOf } from '../emit/notes.ts';
import { formatOf, inner, isPresent, unwrap } from '../emit/representation.ts';
import { asKey, keyTypeOf, keyValueOf } from '../figures/samples.ts';
import type { Cell, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Operand } from '../ir/values.ts';

// A feature is a number with a name, such as "foe Ogre life share". Those of one name add up. Names are made of the
// designer's own, and so outlast a change to the rules.

export interface Eye {
  c: Context;
  /** Whose view it is. */
  team: Value;
  /** Whether all that tells positions apart is wanted, in place of what is worth learning from. */
  isExact: boolean;
  /** What the names start with. */
  label: string;
  /** With this, "own" or "foe" follows the label. */
  isFoe?: Value;
}

/** At most two are keys. */
export type Words = (string | Shown)[];

/** In a longer list, where a value stands is not learnt. */
const MOST_POSITIONS = 100;
const LARGEST_COUNTED_NUMBER = 20;

export function see({ c, isExact, label, isFoe }: Eye, words: Words, value: Operand): void {
  const amount = c.keep(typeof value === 'number' ? v.float(value) : v.convert(value, 'f64'));
  if (v.known(amount) === 0) return;
  const family = v.add(isFoe ?? v.ZERO, c.families.length);
  for (const side of isFoe ? ['own', 'foe'] : [''])
    c.families.push(
      [label, side, ...words].flatMap((word) => (typeof word === 'string' ? word || [] : word.format)),
    );
  const [first = v.ZERO, second = v.ZERO] = words.flatMap((word) =>
    typeof word === 'string' ? [] : v.convert(word.value, 'i32'),
  );
  c.when(v.ne(amount, 0), () => c.host(isExact ? 'mark' : 'see', family, first, second, amount));
}

export function withSide(eye: Eye, team: Value): Eye {
  return { ...eye, isFoe: eye.c.keep(v.ne(team, eye.team)) };
}

/** Visits a value unless it is `none`. */
function whenPresent(c: Context, value: Value, type: Type, visit: (value: Value, type: Type) => void): void {
  const bare = inner(type);
  const isSure =
    type.kind !== 'optional' && (bare.kind === 'number' || bare.kind === 'bool' || bare.kind === 'list');
  c.when(isSure ? v.TRUE : isPresent(value), () => visit(c.keep(unwrap(value, type)), bare));
}

/** A number as itself, and anything else by what it is. The words may hold one key. */
export function seeValue(eye: Eye, words: Words, given: Value, declared: Type): void {
  const { c } = eye;
  whenPresent(c, given, declared, (value, type) => {
    switch (type.kind) {
      case 'number':
      case 'bool':
        if (declared.kind === 'optional') see(eye, [...words, 'is set'], 1);
        return see(eye, words, value);
      case 'tile':
        return c.when(levelOf(c), () => {
          see(eye, [...words, 'x'], v.add(xOf(c, value), 1));
          see(eye, [...words, 'y'], v.add(yOf(c, value), 1));
        });
      case 'team':
        return see(eye, [...words, 'is', asOneOf(['own', 'foe'], v.add(v.ne(value, eye.team), 1))], 1);
      case 'unit':
        if (eye.isExact) return see(eye, words, v.add(seatOf(c, value), 1));
        seeValue(eye, words, c.load(c.cells.unit.team, value), { kind: 'team' });
        return see(eye, [...words, 'is', asKey(c, value, type)], 1);
      case 'piece':
        see(eye, [...words, 'is', asKey(c, value, type)], 1);
        for (const field of plainFieldsOf(type.of))
          seeValue(eye, [...words, field.name], c.load(cellOf(c, field), value), field.type);
        return;
      case 'list':
      case 'choice':
      case 'hit':
      case 'none':
        return;
      default:
        return see(eye, [...words, 'is', { format: formatOf(c, type), value }], 1);
    }
  });
}

export function seatOf({ map }: Context, unit: Value): Value {
  return v.div(v.sub(unit, map.units.start), map.units.stride);
}

function plainFieldsOf({ fields, face }: Piece): Field[] {
  return fields.filter(
    (field) =>
      field !== face &&
      field.role !== 'formula' &&
      !field.hidden &&
      !field.index &&
      !field.axes &&
      !['list', 'piece'].includes(inner(field.type).kind),
  );
}

/** The numbers of a table's row, or of a piece's face, so that what is learnt of one row carries over to its like. */
export function seeColumns(eye: Eye, words: Words, given: Value, declared: Type): void {
  const { c } = eye;
  const named = keyTypeOf(declared);
  const table = named && inner(named);
  if (eye.isExact || table?.kind !== 'member' || table.of.columns.length === 0) return;
  const row = c.keep(keyValueOf(c, given, declared));
  c.when(row, () => {
    for (const column of table.of.columns) {
      const { kind } = inner(column.type);
      const isCategory = kind === 'member' || kind === 'status';
      if (!column.isDice && (kind === 'number' || kind === 'bool' || isCategory))
        seeValue(eye, [...words, column.name], readCell(c, column, row), column.type);
    }
  });
}

/** A list of marks or numbers may be a board. In one of cards or units, it is what they are that counts. */
function isPlaced(type: Type): boolean {
  const bare = inner(type);
  return bare.kind === 'member'
    ? bare.of.columns.length === 0
    : ['number', 'bool', 'team'].includes(bare.kind);
}

/** The values that lie in a block of the heap. */
export function seeElements(eye: Eye, name: string, block: Value, cell: Cell, type: Type): void {
  const { c, isExact } = eye;
  const length = c.load(c.cells.list.length, block);
  c.count(v.ZERO, length, 1, {}, (position) => {
    const element = c.load(cell, v.add(block, v.mul(position, 8)));
    const isByPlace = isExact ? v.TRUE : isPlaced(type) ? v.le(length, MOST_POSITIONS) : v.ZERO;
    c.when(isByPlace, () => seeValue(eye, [name, 'at', asNumber(v.add(position, 1))], element, type));
    if (isExact) return;
    seeValue(eye, [name, 'each'], element, type);
    seeWhichNumber(eye, [name, 'each'], element, type);
  });
}

/** A small whole number may be a name for something, as a square's or a card's is. */
export function seeWhichNumber(eye: Eye, words: Words, given: Value, declared: Type): void {
  if (inner(declared).kind !== 'number') return;
  whenPresent(eye.c, given, declared, (value) =>
    eye.c.when(v.and(v.isWhole(value), v.le(v.abs(value), LARGEST_COUNTED_NUMBER)), () =>
      see(eye, [...words, 'is', asNumber(v.round(value))], 1),
    ),
  );
}
