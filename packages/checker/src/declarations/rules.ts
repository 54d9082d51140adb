import type * as S from '@fray/parser';
import { topScope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { schedule } from '../context/agenda.ts';
import { quote, report, type Context } from '../context/context.ts';
import { declare, findGlobal } from '../context/globals.ts';
import type { Field } from '../program/index.ts';
import { keywordSpan, named, ofKind, single } from './clauses.ts';
import { declareField, requireStart } from './fields.ts';
import { checkReaction } from './reactions.ts';
import { checkShow } from './show.ts';
import { findRow } from './values.ts';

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

  if (ofKind(members, 'victory').length > 0) rules.isVictoryManual = true;
  single(context, members, 'sides')?.names.forEach((name, position) =>
    declare(context, { kind: 'side', value: { ...named(name), position } }),
  );

  schedule(context, 'members', () => {
    const terrain = single(context, members, 'terrain');
    if (terrain) declareTerrain(context, terrain);
    for (const member of ofKind(members, 'var')) {
      if (member.hidden === 'private')
        report(
          context,
          keywordSpan(member, 'private'),
          'the rules are on no team, so nothing of theirs is `private`',
          { hint: 'For what nobody sees, write `secret`.' },
        );
      const field = declareField(scope, rules, { owner: 'rules', role: 'var' }, member);
      requireStart(context, field, member);
      if (rules.fields.at(-1) === field) declare(context, { kind: 'field', value: field });
    }
  });
  schedule(context, 'bodies', () => {
    rules.round = ofKind(members, 'round').map(({ body }) =>
      checkBlock({ ...scope, body: 'round' }, body),
    )[0];
    rules.shown = checkShow(scope, members);
    rules.reactions = ofKind(members, 'on').flatMap((each) => checkReaction(scope, each) ?? []);
  });
}

function declareTerrain(context: Context, syntax: S.TerrainMember): void {
  const of = findGlobal(context, syntax.of, ['enumeration'])?.value;
  const usual = of && findRow(context, of, syntax.usual);
  if (!usual) return void (context.incomplete = true);
  const field: Field = {
    name: 'terrain',
    span: syntax.span,
    owner: 'rules',
    role: 'var',
    type: { kind: 'member', of },
    axes: [{ kind: 'tiles' }],
  };
  context.program.rules.terrain = { field, usual };
}

/** A `team` or `hit` block. */
export function declareSharedFields(
  context: Context,
  { kind, members }: S.TeamDeclaration | S.HitDeclaration,
): void {
  schedule(context, 'bodies', () =>
    (context.program[kind].shown ??= []).push(...checkShow({ ...topScope(context), ownTeam: true }, members)),
  );
  schedule(context, 'members', () => {
    for (const member of ofKind<S.ClassMember, 'stat' | 'var'>(members, 'stat', 'var')) {
      const field = declareField(
        topScope(context),
        context.program[kind],
        { owner: kind, role: member.kind },
        member,
      );
      requireStart(context, field, member);
      if (kind === 'hit' && member.key && field.index)
        report(context, member.key.span, "a hit's var has one value, so it takes no key");
      if (kind === 'hit' && ['amount', 'target', 'source'].includes(field.name)) {
        report(context, field.span, `every hit has ${quote(field.name)} already`);
      }
    }
  });
}
