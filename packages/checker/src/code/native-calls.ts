import type * as S from '@fray/parser';
import { schedule } from '../context/agenda.ts';
import { quote, report } from '../context/context.ts';
import { noteReference } from '../context/symbols.ts';
import { typeOfField } from '../declarations/fields.ts';
import { isKindOf, type Expression, type Field, type Status, type Type } from '../program/index.ts';
import { phraseType, withArticle } from '../types/describe.ts';
import { anyUnit } from '../types/resolve.ts';
import { NUMBER, optional, required, TILE, unitOf, VOID } from '../types/types.ts';
import { arrange, matchArguments, skipArguments, type Accepted } from './arguments.ts';
import { nativeType, type Native } from './built-ins.ts';
import { findCallable } from './calls.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { coerce } from './mismatch.ts';
import { findVariable } from './names.ts';
import { narrow } from './narrowing.ts';
import { after, builtIn, combine, convert, fail, mistake, noneOf, unwrap } from './nodes.ts';
import { checkPick } from './picks.ts';
import type { Scope } from './scope.ts';
import { checkSearch } from './searches.ts';

/** A call of anything built in but a list's functions. `object` is what stands before the dot. */
export function checkNativeCall(
  scope: Scope,
  native: Native,
  object: Expression | undefined,
  name: S.Name,
  syntax: S.CallExpression,
): Expression {
  noteReference(scope.context, name.span, native.symbol);
  const { span, arguments: args } = syntax;
  const { text } = name;
  if (text === 'roll') return checkRoll(scope, syntax);
  if (text === 'damage' || text === 'heal') return checkHit(scope, text, native, name, syntax);
  if (text === 'reachable' || text === 'path' || text === 'path_cost')
    return checkSearch(scope, text, native, syntax);
  if (text === 'status' || text === 'item') {
    skipArguments(scope, args);
    return fail(scope, span, `${quote(text)} is followed by what to read from it`, {
      hint: native.symbol.doc,
    });
  }
  if (text === 'pick' && object) return checkPick(scope, object, syntax);
  if ((text === 'min' || text === 'max') && args.length > 2 && args.every((each) => !each.name)) {
    const values = args.map((each) => checkAs(scope, each.value, NUMBER));
    return combine(values, span, (left, right) => builtIn(text, [left, right], NUMBER, span));
  }
  const application = text === 'apply' ? checkApplication(scope, syntax) : undefined;
  if (application) return application;
  if (!native.does) {
    skipArguments(scope, args);
    return fail(scope, span, `${quote(text)} gives no value, so it must stand on a line of its own`);
  }

  const parameters = parametersOf(scope, native);
  const given = matchArguments(scope, args, {
    name,
    parameters,
    isOptional: ({ name, type }) =>
      name === 'stacks' || name === 'may_pass' || (text === 'spawn' && type.kind === 'optional'),
    check: (value, { type }) => coerce(scope, asTile(scope, checkExpression(scope, value, type), type), type),
  });
  if (!given) return mistake(span);
  const arranged = arrange(given, parameters, ({ type }) => noneOf(type, span));
  const made = arranged.args.map((each) => each.type).find((type) => type.kind === 'template');
  const type = made?.of ? unitOf(made.of) : nativeType(scope.context, native.result);
  return after(
    arranged.prelude,
    builtIn(native.does, object ? [object, ...arranged.args] : arranged.args, type, span),
  );
}

export function parametersOf({ context }: Scope, native: Native): Accepted[] {
  return (native.parameters ?? []).map(({ name, type }) => ({ name, type: nativeType(context, type) }));
}

/** Where a built-in wants a tile, a unit stands for the tile it is on. */
export function asTile(scope: Scope, given: Expression, wanted: Type): Expression {
  if (required(wanted).kind !== 'tile' || required(given.type).kind !== 'unit') return given;
  const value = narrow(scope, given);
  const { span } = value;
  if (value.type.kind === 'unit') return builtIn('tile_of', [value], TILE, span);
  const { test, value: unit } = unwrap(value);
  const type = optional(TILE);
  const then = convert(builtIn('tile_of', [unit], TILE, span), type);
  return { kind: 'if', condition: test, then, otherwise: noneOf(type, span), type, span };
}

function checkRoll(scope: Scope, { arguments: args, span }: S.CallExpression): Expression {
  const range = args.length === 1 ? args[0]?.value : undefined;
  if (range?.kind === 'range') {
    return builtIn(
      'roll',
      [checkAs(scope, range.from, NUMBER), checkAs(scope, range.to, NUMBER)],
      NUMBER,
      span,
    );
  }
  skipArguments(scope, args);
  return fail(scope, span, '`roll` takes a range, as in `roll(1..6)`', {
    hint: range?.kind === 'dice' ? 'Dice roll by themselves: leave `roll` out.' : undefined,
  });
}

function checkHit(
  scope: Scope,
  kind: 'damage' | 'heal',
  native: Native,
  name: S.Name,
  syntax: S.CallExpression,
): Expression {
  const { context } = scope;
  const { fields } = context.program.hit;
  const basics = parametersOf(scope, native);
  const credit: Accepted = { name: 'source', type: optional(anyUnit(context)) };
  const given = matchArguments<Accepted | Field>(scope, syntax.arguments, {
    name,
    parameters: [...basics, credit, ...fields],
    positional: basics.length,
    isHit: true,
    isOptional: (each) => each === credit || 'role' in each,
    check: (value, each) =>
      checkAs(scope, value, 'role' in each ? typeOfField(context, each, value.span) : each.type),
  });
  if (!given) return mistake(syntax.span);
  const details = [...given.keys()].filter((each) => 'role' in each);
  const { prelude, args } = arrange(given, [...basics, ...details, credit], () => mistake(syntax.span));
  const [target = mistake(syntax.span), amount = mistake(syntax.span), ...rest] = args;
  const values = new Map(details.map((field, at) => [field, rest[at] ?? amount]));
  const source = given.has(credit) ? args.at(-1) : undefined;
  return after(prelude, { kind, target, amount, details: values, source, type: NUMBER, span: syntax.span });
}

/** `apply` with its status named in place, and so able to take arguments. */
function checkApplication(scope: Scope, { arguments: args, span }: S.CallExpression): Expression | undefined {
  const { context } = scope;
  const [unit, what, count] = args;
  if (!unit || !what || args.length > 3 || unit.name || (count?.name && count.name.text !== 'stacks'))
    return undefined;
  const [head, written] =
    what.value.kind === 'call' ? [what.value.callee, what.value.arguments] : [what.value, []];
  if (head.kind !== 'name' || (what.name && what.name.text !== 'status')) return undefined;
  const global = context.globals.get(head.name.text);
  const shadow =
    head === what.value ? findVariable(scope, head.name.text) : findCallable(scope, head.name.text);
  if (global?.kind !== 'status' || (shadow && !('symbol' in shadow))) return undefined;

  const status = global.value;
  noteReference(context, head.span, status);
  const target = checkAs(scope, unit.value, anyUnit(context));
  checkBearer(scope, target, status);
  const given = matchArguments(scope, written, {
    name: head.name,
    parameters: status.fields.slice(0, status.parameterCount),
    isOptional: (field) => status.given.has(field),
    check: (value, field) => checkAs(scope, value, typeOfField(context, field, value.span)),
  });
  const stacks = count && checkAs(scope, count.value, NUMBER);
  if (stacks) {
    schedule(context, 'whole', () => {
      if (status.stacking.kind === 'up-to') return;
      report(context, stacks.span, `${quote(status.name)} does not count stacks`, {
        hint: 'Give it `stacks freely`, or `stacks up to` a number.',
      });
    });
  }
  return given ? { kind: 'apply', target, status, args: given, stacks, type: VOID, span } : mistake(span);
}

function checkBearer(scope: Scope, target: Expression, { name, bearer }: Status): void {
  const of = target.type.kind === 'unit' ? target.type.of : undefined;
  if (!of || !bearer || isKindOf(of, bearer) || isKindOf(bearer, of)) return;
  report(
    scope.context,
    target.span,
    `${quote(name)} is for ${withArticle(bearer.name)}, but this is ${phraseType(target.type)}`,
  );
}
