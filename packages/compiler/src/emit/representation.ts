import type { Format } from '@fray/abi';
import { DIRECTIONS, type Constant, type Field, type Piece, type Template, type Type } from '@fray/checker';
import type { Kind, Value } from '../ir/ir.ts';
import { add, and, constant, convert, eq, ne, not, or, sub } from '../ir/values.ts';
import type { Context } from './context.ts';

// Everything but a number is an i32 that is never 0, so that 0 can be `none`. Two optionals differ:
// a `number?` is an f64 with NaN for `none`, and a `bool?` is one more than its bool.

export function inner(type: Type): Type {
  return type.kind === 'optional' ? type.of : type;
}

export function elementOf(type: Type): Type {
  return type.kind === 'list' ? type.of : type;
}

export function kindOf(type: Type): Kind {
  if (inner(type).kind !== 'number') return 'i32';
  return type.kind === 'optional' ? 'f64' : 'number';
}

/** `none`, or the zero of a type that has no `none`. */
export function blank(type: Type): Value {
  const kind = kindOf(type);
  return constant(kind, kind === 'f64' ? NaN : 0);
}

/** A value as an optional of the given type. */
export function wrap(value: Value, type: Type): Value {
  if (type.kind !== 'optional') return value;
  return type.of.kind === 'bool' ? add(value, 1) : convert(value, kindOf(type));
}

export function unwrap(value: Value, type: Type): Value {
  if (type.kind !== 'optional') return value;
  return type.of.kind === 'bool' ? sub(value, 1) : convert(value, kindOf(type.of));
}

export function isPresent(value: Value): Value {
  return value.kind === 'f64' ? eq(value, value) : ne(value, 0);
}

export function areEqual(left: Value, right: Value): Value {
  if (left.kind !== 'f64') return eq(left, right);
  const bothNone = and(not(isPresent(left)), not(isPresent(right)));
  return or(bothNone, eq(convert(left, 'number'), convert(right, 'number')));
}

export function templateId(c: Context, template: Template): number {
  c.facts.templatesByClass.add(template);
  return c.facts.templates.add(template);
}

/** Gives its address. */
export function listOfConstants(c: Context, kind: Kind, values: number[]): number {
  return c.once(['list', kind, values.join()], () => {
    const address = c.data.allocate(8 + 8 * values.length, 8);
    c.data.write(c.cells.list.length, address, values.length);
    values.forEach((value, at) => c.data.write(c.cells.list[kind], address + 8 * at, value));
    return address;
  });
}

/** The number that stands for a constant at run time. Whatever it names is in play from then on. */
export function encode(c: Context, value: Constant, type: Type): number {
  const { facts, causes } = c;
  switch (value.kind) {
    case 'number':
      return value.value;
    case 'bool':
      return Number(value.value) + Number(type.kind === 'optional');
    case 'none':
      return kindOf(type) === 'f64' ? NaN : 0;
    case 'direction':
      return DIRECTIONS.indexOf(value.value) + 1;
    case 'member':
      return value.value.index + 1;
    case 'item':
      facts.items.add(value.value);
      return causes.idOf(value.value);
    case 'job':
      facts.jobs.add(value.value);
      return causes.idOf(value.value);
    case 'status':
      facts.statuses.add(value.value);
      return causes.idOf(value.value);
    case 'action':
      return causes.idOf(value.value);
    case 'template':
      facts.shared.add(value.value);
      return templateId(c, value.value);
    case 'roster':
      facts.rosterValues.add(value.value);
      return facts.rosters.add(value.value);
    case 'level':
      return facts.levels.add(value.value);
    case 'mission':
      return facts.missions.add(value.value);
    case 'list':
      return listOfConstants(c, kindOf(elementOf(type)), encodeAll(c, value.value, elementOf(type)));
  }
}

export function encodeAll(c: Context, values: Constant[], type: Type): number[] {
  return values.map((value) => encode(c, value, type));
}

export function constantValue(c: Context, value: Constant, type: Type): Value {
  return constant(kindOf(type), encode(c, value, type));
}

/** What a field holds when nothing gives it a value. */
export function blankConstant(type: Type): Constant {
  if (type.kind === 'list') return { kind: 'list', value: [] };
  return type.kind === 'number' ? { kind: 'number', value: 0 } : { kind: 'none' };
}

export function causeFormat(c: Context): Format {
  return c.once(['cause names'], (): Format => ({ as: 'name', names: c.causes.all.map(({ name }) => name) }));
}

/** What is said of a piece after its name. Every player reads it, so it holds no secret. */
export function detailsOf({ shown, face }: Piece): Field[] {
  return shown.filter((field) => field !== face && !field.hidden);
}

export function formatOf(c: Context, type: Type): Format {
  const bare = inner(type);
  switch (bare.kind) {
    case 'bool':
      return { as: type.kind === 'optional' ? 'maybe-bool' : 'bool' };
    case 'unit':
    case 'team':
    case 'tile':
    case 'template':
      return { as: bare.kind };
    case 'direction':
      return { as: 'name', names: [...DIRECTIONS] };
    case 'member':
      return c.once(['members', bare.of], (): Format => ({
        as: 'name',
        names: bare.of.members.map(({ name }) => name),
      }));
    case 'item':
    case 'job':
    case 'status':
    case 'action':
    case 'choice':
    case 'none':
      return causeFormat(c);
    case 'roster':
    case 'level':
    case 'mission': {
      const all = c.facts[`${bare.kind}s`].all();
      return c.once(['names', all], (): Format => ({ as: 'name', names: all.map(({ name }) => name) }));
    }
    case 'piece': {
      const { name, face } = bare.of;
      const shown = detailsOf(bare.of).map((field): [string, Format] => [
        field.name,
        formatOf(c, field.type),
      ]);
      return { as: 'piece', kind: name, face: face && formatOf(c, face.type), shown };
    }
    case 'list':
      return { as: 'list', of: formatOf(c, bare.of) };
    default:
      return { as: 'number' };
  }
}
