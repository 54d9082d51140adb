import type { FigureGroup, FigureKind, Format } from '@fray/abi';
import type { Type } from '@fray/checker';
import type { Span } from '@fray/parser';
import { Context, type Shown } from '../emit/context.ts';
import { cellOf } from '../emit/field-cells.ts';
import { whenReal } from '../emit/notes.ts';
import { formatOf, inner } from '../emit/representation.ts';
import { positionOfTeam } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import type { Operand } from '../ir/values.ts';
import * as v from '../ir/values.ts';

/** One part of a figure's path: a fixed name, the stage being played, or a value. */
export type PathPart = { name: string } | 'stage' | Shown;

export interface Sample {
  kind: FigureKind;
  path: PathPart[];
  /** The team that it is about, and whose wins go with it. The first unless given. */
  team?: Value;
  total: Operand;
  /** How many samples it counts as. One unless given. */
  size?: Operand;
  isRate?: boolean;
  span?: Span;
}

export function counts(c: Context, group: FigureGroup): boolean {
  return c.plan.figures.includes(group);
}

/** Writes code that only a build with these figures needs. */
export function whenCounting(c: Context, group: FigureGroup, write: () => void): void {
  if (counts(c, group)) whenReal(c, write);
}

export function seriesFor(
  c: Context,
  { kind, path, isRate = kind.endsWith('_rate'), span }: Omit<Sample, 'total'>,
): Value {
  const formats = path.map((part) =>
    part === 'stage' ? part : 'name' in part ? ({ as: 'literal', value: part.name } as const) : part.format,
  );
  return v.int(c.series.push({ kind, path: formats, isRate, span }) - 1);
}

export function sample(c: Context, given: Sample): void {
  const { path, team, total, size = 1 } = given;
  const asFloat = (operand: Operand): Value =>
    typeof operand === 'number' ? v.float(operand) : v.convert(operand, 'f64');
  const [first = 0, second = 0, third = 0] = path.flatMap((part) =>
    part !== 'stage' && 'value' in part ? [part.value] : [],
  );
  const seat = team ? positionOfTeam(c, team) : v.ZERO;
  c.host(
    'sample',
    seriesFor(c, given),
    seat,
    asFloat(first),
    asFloat(second),
    asFloat(third),
    asFloat(total),
    asFloat(size),
  );
}

/** The type that a value goes by in a table. A piece without a face has none. */
export function keyTypeOf(type: Type): Type | undefined {
  const bare = inner(type);
  if (bare.kind === 'piece') return bare.of.face?.type;
  return bare.kind === 'unit' ? { kind: 'template', of: undefined } : type;
}

/** A piece's face, a unit's template, or else the value itself. */
export function keyValueOf(c: Context, value: Value, type: Type): Value {
  const bare = inner(type);
  if (bare.kind !== 'piece' && bare.kind !== 'unit') return value;
  const cell = bare.kind === 'unit' ? c.cells.unit.template : bare.of.face && cellOf(c, bare.of.face);
  return c.either(
    value,
    'i32',
    () => (cell ? c.load(cell, value) : 1),
    () => 0,
  );
}

export function asKey(c: Context, value: Value, type: Type): Shown {
  const [bare, named] = [inner(type), keyTypeOf(type)];
  const format: Format = named
    ? formatOf(c, named)
    : { as: 'name', names: [bare.kind === 'piece' ? bare.of.name : ''] };
  return { format, value: c.keep(keyValueOf(c, value, type)) };
}
