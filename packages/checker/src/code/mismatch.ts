import { textOf } from '../context/context.ts';
import { isOrphan } from '../declarations/fields.ts';
import type { Expression, Type } from '../program/index.ts';
import { describeType, phraseType } from '../types/describe.ts';
import { fits, isSubtype, join, required } from '../types/types.ts';
import { narrow } from './narrowing.ts';
import { convert, fail, mistake } from './nodes.ts';
import type { Scope } from './scope.ts';

/** The value as the type asks for it, or an error that says how it falls short. */
export function coerce(scope: Scope, value: Expression, type: Type): Expression {
  if (fits(value.type, type)) return convert(value, type);
  const known = narrow(scope, value);
  if (fits(known.type, type)) return convert(known, type);
  const given = required(value.type);
  if (given.kind === 'unit' && isOrphan(scope.context, given.of)) return mistake(value.span);
  if (value.type.kind === 'optional' && fits(value.type.of, type)) return reportMaybeNone(scope, value);
  return fail(scope, value.span, `expected ${phraseType(type)}, but this is ${phraseType(value.type)}`, {
    hint: hintFor(scope, value, required(type)),
  });
}

export function reportMaybeNone(scope: Scope, value: Expression, member?: string): Expression {
  const text = brief(scope, value);
  const other = member === undefined ? `give a fallback with \`${text} ?? …\`` : `write \`?.${member}\``;
  return fail(scope, value.span, `\`${text}\` may be \`none\``, {
    label: `this is ${phraseType(value.type)}`,
    hint: `Test it first with \`if let x = ${text} { … }\`, or ${other}.`,
  });
}

/** The text of an expression, if it is short enough to quote. */
export function brief(scope: Scope, { span }: Pick<Expression, 'span'>): string {
  const text = textOf(scope.context, { ...span, end: Math.min(span.end, span.start + 41) });
  return text.length > 40 ? `${text.slice(0, 30)}…` : text;
}

function hintFor(scope: Scope, value: Expression, wanted: Type): string | undefined {
  const given = required(value.type);
  const text = brief(scope, value);
  if (wanted.kind === 'bool' && value.type.kind === 'optional')
    return `To see if it is there, write \`${text} != none\`.`;
  if (wanted.kind === 'bool' && given.kind === 'number') {
    return `Compare it, as in \`${text} > 0\`, or roll for it with \`chance(${text})\`.`;
  }
  if (wanted.kind === 'bool' && given.kind === 'list')
    return 'To see if a list holds anything, add `.any()`.';
  if (wanted.kind === 'number' && value.kind === 'range') return `To roll it, write \`roll(${text})\`.`;
  if (wanted.kind === 'number' && given.kind === 'bool' && value.kind !== 'constant')
    return `To count it, write \`if ${text} then 1 else 0\`.`;
  if (wanted.kind === 'number' && given.kind === 'list') return 'For the length of a list, add `.count()`.';
  if (wanted.kind === 'unit' && given.kind === 'unit' && isSubtype(wanted, given)) {
    return `Test its class first with \`if let x = ${text} as ${describeType(wanted)} { … }\`.`;
  }
  if (wanted.kind === 'unit' && given.kind === 'template')
    return 'To bring such a unit into play, `spawn` it.';
  if (
    wanted.kind === 'list' &&
    wanted.of.kind === 'unit' &&
    given.kind === 'list' &&
    given.of.kind === 'unit'
  ) {
    return `Keep only those of that class with \`.of(${describeType(wanted.of)})\`.`;
  }
  if (wanted.kind === 'piece' && given.kind === 'member' && wanted.of.face)
    return `To make a piece of it, write \`${wanted.of.name}(${text})\`.`;
  if (given.kind === 'piece' && wanted.kind === 'member' && given.of.face)
    return `For its row, write \`${text}.${given.of.face.name}\`.`;
  if (wanted.kind === 'team' && (given.kind === 'roster' || given.kind === 'template'))
    return 'Only a scenario or a test can name a team in play by its roster. For the rules, write `rules { sides first, second }`.';
  if (wanted.kind === 'team' && given.kind === 'unit') return `For its team, write \`${text}.team\`.`;
  if (wanted.kind === 'tile' && given.kind === 'unit') return `For where it stands, write \`${text}.tile\`.`;
  if (given.kind === 'list' && fits(given.of, wanted))
    return 'Go through it with `for`, or choose one with `.first()` or `.random()`.';
  return undefined;
}

/** Gives values the type that they share. `what` reads like "the items of a list". */
export function unify(
  scope: Scope,
  values: Expression[],
  wanted: Type | undefined,
  what: string,
): { values: Expression[]; type: Type } | undefined {
  const [first] = values;
  if (!first) return undefined;
  let type = first.type;
  for (const value of values) {
    const joined = join(type, value.type);
    if (!joined) {
      fail(scope, value.span, `${what} must be of one type`, {
        label: `this is ${phraseType(value.type)}`,
        related: [{ span: first.span, label: `this is ${phraseType(first.type)}` }],
      });
      return undefined;
    }
    type = joined;
  }
  if (type.kind === 'none' && (wanted?.kind === 'optional' || wanted?.kind === 'error')) type = wanted;
  if (type.kind === 'none') fail(scope, first.span, `${what} cannot all be \`none\``);
  if (type.kind === 'none' || type.kind === 'error') return undefined;
  const shared = type;
  return { values: values.map((value) => convert(value, shared)), type };
}

/** The value, if it is a list. */
export function requireList(scope: Scope, value: Expression): { list: Expression; element: Type } {
  if (value.type.kind === 'list') return { list: value, element: value.type.of };
  if (value.type.kind !== 'error') {
    const hints: Partial<Record<Type['kind'], string>> = {
      number: `To count up to it, write \`1..${brief(scope, value)}\`.`,
      team: `For its members, write \`${brief(scope, value)}.units\`.`,
    };
    fail(scope, value.span, `expected a list, but this is ${phraseType(value.type)}`, {
      hint: hints[value.type.kind],
    });
  }
  const list = mistake(value.span);
  return { list, element: list.type };
}
