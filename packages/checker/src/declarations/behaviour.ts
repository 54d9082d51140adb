import type * as S from '@fray/parser';
import { requirePureBody } from '../analysis/purity.ts';
import { walk } from '../analysis/walk.ts';
import type { Scope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { schedule } from '../context/agenda.ts';
import type { Class, Field, Item, Job, Modifier, Status } from '../program/index.ts';
import { declareActions } from './actions.ts';
import { lentActions } from './active-vars.ts';
import { keywordSpan, ofKind } from './clauses.ts';
import { checkLayer, checkReaction } from './reactions.ts';

type AnyMember = S.ClassMember | S.StatusMember | S.ItemMember | S.JobDeclarationMember;

/** The actions, reactions and modifiers of a class, job, item or status. */
export function declareBehaviour(
  scope: Scope,
  owner: Class | Job | Item | Status,
  members: readonly AnyMember[],
): void {
  const lent = owner.kind === 'class' ? lentActions(scope.context, owner) : [];
  declareActions(scope, owner, [...lent, ...ofKind(members, 'action')]);
  schedule(scope.context, 'bodies', () => {
    owner.reactions = ofKind(members, 'on').flatMap((each) => checkReaction(scope, each) ?? []);
    owner.modifiers = ofKind(members, 'modify').map((each) => checkModifier(scope, each));
  });
}

function checkModifier(scope: Scope, syntax: S.ModifyMember): Modifier {
  const { context } = scope;
  const body = checkBlock({ ...scope, body: 'modify' }, syntax.body);
  requirePureBody(context, body, '`modify`');

  const [reads, writes] = [new Set<Field>(), new Set<Field>()];
  walk(body, (node) => {
    if (node.kind === 'field' && node.read === 'running') reads.add(node.field);
    if (node.kind === 'set-field' && node.running) {
      writes.add(node.field);
      if (node.operator !== '=') reads.add(node.field);
    }
    if (node.kind === 'built-in' && node.name === 'running_primary') {
      for (const primary of context.ledger.primaries) reads.add(primary);
    }
  });
  const layer = checkLayer(scope, syntax.layer);
  const modifier = {
    span: keywordSpan(syntax, 'modify'),
    layer,
    reads: [...reads],
    writes: [...writes],
    body,
  };
  for (const field of writes)
    if (!context.ledger.modified.has(field)) context.ledger.modified.set(field, modifier);
  return modifier;
}
