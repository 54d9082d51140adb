import type * as S from '@fray/parser';
import { requirePure } from '../analysis/purity.ts';
import { findCallable } from '../code/calls.ts';
import { finish, readMember } from '../code/chains.ts';
import { findVariable } from '../code/names.ts';
import type { Scope } from '../code/scope.ts';
import { checkShown } from '../code/shown.ts';
import type { Expression, Shown } from '../program/index.ts';
import { TEAM } from '../types/types.ts';
import { ofKind } from './clauses.ts';

/** What the `show` lines of a class, of `team` or of the rules name: fields, and functions that take nothing. */
export function checkShow(scope: Scope, members: readonly (S.ClassMember | S.RulesMember)[]): Shown[] {
  return ofKind(members, 'show').flatMap(({ names }) =>
    names.map((name): Shown => {
      const value = scope.ownTeam
        ? teamField(scope, name)
        : checkShown(scope, spellingOf(scope, name), '`show`');
      requirePure(scope.context, value, 'what is shown');
      return { label: name.text, value };
    }),
  );
}

function spellingOf(scope: Scope, name: S.Name): S.Expression {
  const { span } = name;
  const callee: S.Expression = { kind: 'name', name, span };
  return findVariable(scope, name.text) || !findCallable(scope, name.text)
    ? callee
    : { kind: 'call', callee, arguments: [], span };
}

function teamField(scope: Scope, name: S.Name): Expression {
  return finish(scope, readMember(scope, { kind: 'own-team', type: TEAM, span: name.span }, name, name.span));
}
