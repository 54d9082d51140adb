import { required } from '@fray/abi';
import { conductOf, reactionsOf, type Conduct, type Reaction, type Statement } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { bind, scopeOf, type Scope } from '../emit/scope.ts';
import { nothing } from '../ir/builder.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lowerBody } from '../lower/calls.ts';
import { lower, lowerAll, lowerUnit } from '../lower/expressions.ts';
import { bindFiltered } from './reactions.ts';

// The reactions of pieces and of a table's rows. What they do is credited to whatever emitted the event.

function runReaction(c: Context, { subject, holder }: Conduct, reaction: Reaction, args: Value[]): void {
  c.invoke('reaction', { key: [reaction], span: reaction.span }, args, (own, at, source, cause, ...values) =>
    c.block((end) => {
      const s = scopeOf(c, { self: { at, of: holder?.class }, credit: { source, cause } });
      bind(s, subject, own);
      bindFiltered(s, reaction, values, end);
      lowerBody(s, reaction.body);
    }),
  );
}

/** In each layer, the table's reactions come before the row's. */
export function emitTo(
  s: Scope,
  { subject, holder, event, layer, args }: Statement & { kind: 'emit-to' },
): void {
  const { c, credit } = s;
  const conduct = required(conductOf(subject.type));
  const own = c.keep(lower(s, subject));
  const values = lowerAll(s, args).map((arg) => c.keep(arg));
  const unit = holder && lowerUnit(s, holder).at;
  const cause = unit ? v.select(v.eq(unit, credit.source), credit.cause, 0) : credit.cause;
  const all = [own, unit ?? v.ZERO, unit ?? credit.source, c.keep(cause), ...values];
  c.invoke('emit_to', { key: [conduct, event, layer] }, all, (...given) => {
    const heard = reactionsOf(conduct).filter((each) => each.event === event);
    for (const now of layer === undefined
      ? [...new Set(heard.map((each) => each.layer))].sort((a, b) => a - b)
      : [layer]) {
      const due = (reactions: Reaction[]): Reaction[] =>
        reactions.filter((each) => each.event === event && each.layer === now);
      const runAll = (reactions: Reaction[]): void =>
        due(reactions).forEach((each) => runReaction(c, conduct, each, given));
      const rows = [...conduct.rowReactions].filter(([, reactions]) => due(reactions).length > 0);
      runAll(conduct.reactions);
      c.switch(
        required(given[0]),
        rows.map(([row, reactions]) => ({ values: [row.index + 1], body: () => runAll(reactions) })),
        nothing,
      );
    }
  });
}
