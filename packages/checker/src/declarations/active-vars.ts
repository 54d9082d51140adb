import { entryOf } from '@fray/abi';
import type * as S from '@fray/parser';
import { joined, read, unnamedLocal, unwrap } from '../code/nodes.ts';
import { report, type Context } from '../context/context.ts';
import {
  conductOf,
  isKindOf,
  lineage,
  reactionsOf,
  type Class,
  type Expression,
  type Field,
  type Reaction,
  type Statement,
  type Type,
} from '../program/index.ts';
import { describeType, withArticle } from '../types/describe.ts';
import { listOf, required, sameType, unitOf } from '../types/types.ts';
import type { WrittenAction } from './actions.ts';
import { parameterTypes } from './reactions.ts';

// The pieces and rows in an `active var` hear their holder's events and lend it their actions. Both are spelt as
// members of the holder's class, so nothing after the checker knows of them.

/** `T` for `T`, `T?` and `[T]`. */
export function heldType(type: Type): Type {
  return type.kind === 'list' ? type.of : required(type);
}

export function declareActive(
  context: Context,
  owner: Class,
  field: Field,
  { type, name }: S.VarMember,
): void {
  const held = heldType(field.type);
  if (!type || field.index || field.axes || !['piece', 'member', 'error'].includes(held.kind)) {
    report(context, name.span, 'an `active var` holds pieces or rows, and says so in its type', {
      hint: `Write \`active var ${name.text}: [Kind]\`, or \`Kind?\` for at most one.`,
    });
    return;
  }
  const holder = conductOf(held)?.holder;
  if (held.kind === 'error') return;
  if (holder && isKindOf(owner, holder.class)) entryOf(context.ledger.active, owner, () => []).push(field);
  else {
    report(
      context,
      type.span,
      `${describeType(held)} is not for ${withArticle(owner.name)}, so it cannot be active here`,
      {
        hint: `Write \`for ${owner.name}\` after the name of that piece or table.`,
      },
    );
  }
}

/** What the var holds, as a list. */
function listIn(owner: Class, field: Field): Expression {
  const { type, span } = field;
  const of: Expression = { kind: 'self', type: unitOf(owner), span };
  const held: Expression = { kind: 'field', read: 'final', field, of, key: undefined, type, span };
  if (type.kind === 'list') return held;
  const listing = (...items: Expression[]): Expression => ({
    kind: 'list',
    items,
    type: listOf(required(type)),
    span,
  });
  if (type.kind !== 'optional') return listing(held);
  const { test, value } = unwrap(held);
  return {
    kind: 'if',
    condition: test,
    then: listing(value),
    otherwise: listing(),
    type: listOf(type.of),
    span,
  };
}

/** The actions of the pieces that a class newly holds, each with the piece as its first target. */
export function lentActions(context: Context, owner: Class): WrittenAction[] {
  const { active, lent } = context.ledger;
  const pieces = (active.get(owner) ?? [])
    .map(({ type }) => heldType(type))
    .filter((type) => type.kind === 'piece');
  return [...new Set(pieces.map(({ of }) => of))].flatMap((piece) => {
    const { subject } = piece.conduct;
    const lists = lineage(owner)
      .flatMap((each) => active.get(each) ?? [])
      .filter(({ type }) => sameType(heldType(type), subject.type))
      .map((field) => listIn(owner, field));
    const among = joined(lists, listOf(subject.type), piece.span);
    return (lent.get(piece) ?? []).map((syntax) => ({
      ...syntax,
      lender: { conduct: piece.conduct, among },
    }));
  });
}

/** For each event and layer that they react to, a reaction that passes it on to all that a var holds. */
export function relayingReactions(context: Context, owner: Class): Reaction[] {
  return (context.ledger.active.get(owner) ?? []).flatMap((field) => {
    const type = heldType(field.type);
    const conduct = conductOf(type);
    const firsts = new Map<Reaction['event'], Map<number, Reaction>>();
    for (const each of conduct ? reactionsOf(conduct) : [])
      entryOf(firsts, each.event, () => new Map()).set(each.layer, each);
    return [...firsts.values()]
      .flatMap((layers) => [...layers.values()])
      .map(({ event, layer, span }): Reaction => {
        const parameters = parameterTypes(context, event).map((each) => unnamedLocal(each, span));
        const [local, args] = [unnamedLocal(type, span), parameters.map((each) => read(each, span))];
        const holder: Expression = { kind: 'self', type: unitOf(owner), span };
        const relay: Statement = {
          kind: 'emit-to',
          subject: read(local, span),
          holder,
          event,
          layer,
          args,
          span,
        };
        return {
          event,
          span,
          layer,
          parameters,
          body: [{ kind: 'for', local, list: listIn(owner, field), body: [relay], span }],
        };
      });
  });
}
