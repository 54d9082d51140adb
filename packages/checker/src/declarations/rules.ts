import type * as S from '@fray/parser';
import { topScope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { schedule } from '../context/agenda.ts';
import { type Context, quote, report } from '../context/context.ts';
import { declare } from '../context/globals.ts';
import { keywordSpan, ofKind } from './clauses.ts';
import { declareField, requireStart } from './fields.ts';
import { checkReaction } from './reactions.ts';

/** The members of all `rules` blocks together. */
export function declareRules(context: Context, members: S.RulesMember[]): void {
  const { rules } = context.program;
  const scope = topScope(context);
  const [round, ...otherRounds] = ofKind(members, 'round');
  for (const other of otherRounds) {
    report(context, keywordSpan(other, 'round'), 'a program has at most one `round`', {
      related: round && [{ span: keywordSpan(round, 'round'), label: 'the first is here' }],
    });
  }
  const [grid, ...otherGrids] = ofKind(members, 'grid');
  rules.grid = grid?.directions ?? 4;
  for (const other of otherGrids.filter((each) => each.directions !== rules.grid)) {
    report(context, other.span, `the grid has ${rules.grid} directions already`, {
      related: grid && [{ span: grid.span, label: 'set here' }],
    });
  }

  schedule(context, 'members', () => {
    for (const member of ofKind(members, 'var')) {
      const field = declareField(scope, rules, { owner: 'rules', role: 'var' }, member);
      requireStart(context, field, member);
      if (rules.fields.at(-1) === field) declare(context, { kind: 'field', value: field });
    }
  });
  schedule(context, 'bodies', () => {
    rules.round = ofKind(members, 'round').map(({ body }) =>
      checkBlock({ ...scope, body: 'round' }, body),
    )[0];
    rules.reactions = ofKind(members, 'on').flatMap((each) => checkReaction(scope, each) ?? []);
  });
}

/** A `team` or `hit` block. */
export function declareSharedFields(
  context: Context,
  { kind, members }: S.TeamDeclaration | S.HitDeclaration,
): void {
  schedule(context, 'members', () => {
    for (const member of members) {
      const field = declareField(
        topScope(context),
        context.program[kind],
        { owner: kind, role: member.kind },
        member,
      );
      requireStart(context, field, member);
      if (kind === 'hit' && member.key)
        report(context, member.key.span, "a hit's var has one value, so it takes no key");
      if (kind === 'hit' && ['amount', 'target', 'source'].includes(field.name)) {
        report(context, field.span, `every hit has ${quote(field.name)} already`);
      }
    }
  });
}
