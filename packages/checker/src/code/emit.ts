import type * as S from '@fray/parser';
import { didYouMean, quote, report } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteReference, offer } from '../context/symbols.ts';
import { conductOf, type Class, type Expression, type Statement } from '../program/index.ts';
import { withArticle } from '../types/describe.ts';
import { anyUnit } from '../types/resolve.ts';
import { fits, required, unitOf } from '../types/types.ts';
import { checkArguments, skipArguments } from './arguments.ts';
import { checkAs, checkExpression, checkSelf } from './expressions.ts';
import { coerce } from './mismatch.ts';
import { fail, hold, selfAt } from './nodes.ts';
import type { Scope } from './scope.ts';

export function checkEmit(scope: Scope, syntax: S.EmitStatement): Statement[] {
  const { context } = scope;
  const { event: name, span } = syntax;
  const { events } = context.ledger;
  const target = checkHearer(scope, syntax);
  offer(context, name.span, () => events.values());
  const event = events.get(name.text);
  if (!event) {
    if (!isExcused(context, name)) {
      const label = didYouMean(context, name.text, () => events.keys());
      report(context, name.span, `there is no event ${quote(name.text)} to emit`, {
        label,
        hint: label
          ? undefined
          : `Only the game's own events can be emitted. Declare one with \`event ${name.text}(…)\`.`,
      });
    }
    skipArguments(scope, syntax.arguments);
    return [];
  }
  noteReference(context, name.span, event);
  const wanted = conductOf(target.type)?.holder;
  const named = wanted && syntax.arguments.find((each) => each.name?.text === 'holder');
  const arranged = checkArguments(
    scope,
    name,
    syntax.arguments.filter((each) => each !== named),
    event.parameters,
  );
  if (!arranged) return [];
  const first: Statement[] = [];
  const held = arranged.prelude.length > 0 ? hold(target, first) : target;
  const { prelude, args } = arranged;
  if (!conductOf(target.type)) return [...first, ...prelude, { kind: 'emit', unit: held, event, args, span }];
  const holder = wanted && checkHolder(scope, wanted.class, named?.value, span);
  return [
    ...first,
    ...prelude,
    { kind: 'emit-to', subject: held, holder, event, layer: undefined, args, span },
  ];
}

/** A unit, a piece or a row. */
function checkHearer(scope: Scope, { target, event }: S.EmitStatement): Expression {
  if (!target) return checkSelf(scope, event.span);
  const written = checkExpression(scope, target, anyUnit(scope.context));
  const type = required(written.type);
  if (type.kind === 'member' && !type.of.conduct) {
    return fail(scope, target.span, `${type.of.name} has no reactions, so nothing hears this`, {
      hint: `Give a table, or one of its rows, an \`on ${event.text}\`.`,
    });
  }
  return coerce(scope, written, conductOf(type) ? type : anyUnit(scope.context));
}

function checkHolder(
  scope: Scope,
  wanted: Class | undefined,
  named: S.Expression | undefined,
  span: S.Span,
): Expression {
  if (named) return checkAs(scope, named, unitOf(wanted));
  if (scope.self && fits(unitOf(scope.self.class), unitOf(wanted))) return selfAt(scope, span);
  return fail(scope, span, `these reactions need ${withArticle(wanted?.name ?? 'unit')} as their \`self\``, {
    hint: 'Name one with `holder:` among the arguments, or emit this from code of that class.',
  });
}
