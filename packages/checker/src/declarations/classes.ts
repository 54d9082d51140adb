import type * as S from '@fray/parser';
import { unitScope, type Scope } from '../code/scope.ts';
import { checkCount } from '../constants/check.ts';
import { schedule } from '../context/agenda.ts';
import { quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { declare, findGlobal } from '../context/globals.ts';
import { noteDeclaration } from '../context/symbols.ts';
import { isDamaged } from '../context/syntax-errors.ts';
import { lifeOf, lineage, type Class, type Slot } from '../program/index.ts';
import { declareActive, relayingReactions } from './active-vars.ts';
import { orderByAncestry } from './ancestry.ts';
import { declareBehaviour } from './behaviour.ts';
import { checkRequirements, named, newClass, ofKind, setGlyphs, single } from './clauses.ts';
import { addMember, declareField, declarePool } from './fields.ts';
import { declareMethod } from './functions.ts';
import { checkPolicyBody } from './policies.ts';
import { checkShow } from './show.ts';
import { giveValues } from './values.ts';

export interface ClassDraft {
  value: Class;
  syntax: S.ClassDeclaration;
}

export function declareClass(context: Context, syntax: S.ClassDeclaration): ClassDraft {
  const value = newClass(syntax.name);
  if (declare(context, { kind: 'class', value })) context.program.classes.push(value);
  noteDeclaration(
    context,
    value,
    'class',
    () => `class ${value.name}${value.parent ? `: ${value.parent.name}` : ''}`,
  );
  return { value, syntax };
}

/** Finds each class's parent, and puts the drafts in order with parents first. */
export function linkClasses(context: Context, drafts: ClassDraft[]): void {
  const { ledger, program } = context;
  for (const { value, syntax } of drafts) {
    value.parent = syntax.parent && findGlobal(context, syntax.parent, ['class'])?.value;
    const hasNameless = syntax.members.some((each) => 'name' in each && each.name.text === '');
    if (!value.parent && (syntax.parent || isDamaged(context, value.span))) ledger.orphans.add(value);
    if (hasNameless) context.incomplete = true;
  }
  const byClass = new Map(
    drafts.map((draft) => [draft.value, { draft, parentSpan: draft.syntax.parent?.span }]),
  );
  const { ordered, cut } = orderByAncestry(context, byClass);
  for (const orphan of cut) ledger.orphans.add(orphan);
  for (const [at, draft] of ordered.flatMap((each) => byClass.get(each)?.draft ?? []).entries())
    drafts[at] = draft;

  const roots = program.classes.filter((each) => !each.parent && !ledger.orphans.has(each));
  const candidates = roots.length > 0 ? roots : program.classes.slice(0, 1);
  ledger.rootClass = candidates.length === 1 ? candidates[0] : undefined;
}

export function declareClassMembers(context: Context, drafts: ClassDraft[]): void {
  for (const { value: owner, syntax } of drafts) {
    const { members } = syntax;
    const scope = { ...unitScope(context, owner), owner };
    for (const member of members) declareMember(scope, owner, member);
    giveValues(scope, owner, owner, ofKind(members, 'value'));
    setGlyphs(context, owner, members);
    declareBehaviour(scope, owner, members);

    const policy = single(context, members, 'policy');
    schedule(context, 'bodies', () => {
      owner.requirements = checkRequirements(scope, members);
      owner.policy = policy && checkPolicyBody({ ...scope, body: 'unit-policy' }, policy.body);
      owner.shown = checkShow(scope, members);
    });
    schedule(context, 'team-policies', () => owner.reactions.push(...relayingReactions(context, owner)));
  }
}

function declareMember(scope: Scope, owner: Class, member: S.ClassMember): void {
  const { context } = scope;
  switch (member.kind) {
    case 'stat':
    case 'var':
    case 'formula': {
      const field = declareField(scope, owner, { owner: 'unit', role: member.kind }, member);
      if (member.kind === 'var' && member.isActive) declareActive(context, owner, field, member);
      return;
    }
    case 'pool': {
      const life = member.life ? lifeOf(owner) : undefined;
      declarePool(scope, owner, member);
      if (!life || life.name === member.name.text) return;
      return report(context, member.name.span, `${owner.name} has a life already`, {
        related: [{ span: life.span, label: 'declared here' }],
        hint: `Damage acts on one pool only. Write \`pool ${member.name.text}\` for another.`,
      });
    }
    case 'label': {
      const value = named(member.name);
      noteDeclaration(context, value, 'label');
      if (addMember(context, owner, { kind: 'label', value }))
        owner.labels.set(value.name, member.text?.text ?? '');
      return;
    }
    case 'slot':
      return declareSlot(scope, owner, member);
    case 'fn':
      return declareMethod(scope, owner, member);
    default:
      return;
  }
}

function declareSlot(scope: Scope, owner: Class, { name, holds }: S.SlotMember): void {
  const { context } = scope;
  const slot: Slot = { ...named(name), holds: holds === 'any' ? Infinity : 1 };
  noteDeclaration(
    context,
    slot,
    'slot',
    () => `slot ${slot.name} holds ${holds === 'any' ? holds : slot.holds}`,
  );
  const earlier = slotsOf(owner).find((each) => each.name === slot.name);
  if (earlier)
    reportDuplicate(context, `the slot ${quote(slot.name)} is declared twice`, slot.span, earlier.span);
  else for (const slots of [owner.slots, context.ledger.slots]) slots.push(slot);
  if (!holds || holds === 'any') return;
  schedule(
    context,
    'bodies',
    () => (slot.holds = checkCount(scope, holds, 1, 'what a slot holds') ?? Infinity),
  );
}

export function slotsOf(owner: Class): Slot[] {
  return lineage(owner).flatMap((each) => each.slots);
}
