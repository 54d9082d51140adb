import type * as S from '@fray/parser';
import { requireReadOnly } from '../analysis/purity.ts';
import { type Scope, topScope, unitScope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { checkCount } from '../constants/check.ts';
import { schedule } from '../context/agenda.ts';
import { type Context, didYouMean, quote, report, reportDuplicate } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteDeclaration, noteReference, offer, type SymbolInfo } from '../context/symbols.ts';
import type { Policy, Statement, Tactics } from '../program/index.ts';
import { findBearer, named } from './clauses.ts';

const builtInTactics: SymbolInfo[] = [
  {
    name: 'default',
    kind: 'policy',
    detail: 'default',
    doc: "Each class's own policy, else a legal action at random.",
  },
  {
    name: 'lookahead',
    kind: 'policy',
    detail: 'lookahead(playouts)',
    doc: 'Tries each legal choice and takes the best.',
  },
];

export function declarePolicies(context: Context, declarations: S.PolicyDeclaration[]): void {
  const places = new Map<string, S.Span>();
  for (const syntax of declarations) {
    const { name, forClass } = syntax;
    const key = JSON.stringify([name.text, forClass.text]);
    const earlier = places.get(key);
    if (earlier)
      reportDuplicate(
        context,
        `${quote(name.text)} is declared twice for ${forClass.text}`,
        name.span,
        earlier,
      );
    else places.set(key, name.span);
    if (name.text === 'default') {
      report(context, name.span, '`default` stands for no policy, so a policy needs another name', {
        hint: "For a class's own tactics, write `policy { }` inside it.",
      });
    }
    declarePart(context, policyNamed(context, name), syntax);
  }
}

function policyNamed(context: Context, name: S.Name): Policy {
  const known = context.policies.get(name.text);
  if (known) noteReference(context, name.span, known);
  if (known) return known;
  const policy: Policy = { ...named(name), forClass: new Map(), forTeam: undefined };
  noteDeclaration(context, policy, 'policy');
  context.policies.set(name.text, policy);
  context.program.policies.push(policy);
  return policy;
}

function declarePart(context: Context, policy: Policy, { forClass, body }: S.PolicyDeclaration): void {
  if (forClass.text === 'Team' && context.globals.get(forClass.text)?.kind !== 'class') {
    const scope: Scope = { ...topScope(context), ownTeam: true, body: 'team-policy' };
    schedule(context, 'team-policies', () => (policy.forTeam = checkPolicyBody(scope, body)));
    return;
  }
  schedule(context, 'bodies', () => {
    const owner = findBearer(context, forClass);
    const statements = checkPolicyBody({ ...unitScope(context, owner), body: 'unit-policy' }, body);
    if (owner) policy.forClass.set(owner, statements);
    for (const each of owner ? [] : context.program.classes) {
      if (!each.parent && !policy.forClass.has(each)) policy.forClass.set(each, statements);
    }
  });
}

export function checkPolicyBody(scope: Scope, body: S.Block): Statement[] {
  const statements = checkBlock(scope, body);
  requireReadOnly(scope.context, statements, 'a policy');
  return statements;
}

/** What follows `using`. After a mistake, the default. */
export function checkTactics(context: Context, reference: S.PolicyReference | undefined): Tactics {
  if (!reference) return { kind: 'default' };
  const { name, argument } = reference;
  const candidates = (): { name: string }[] => [...context.policies.values(), ...builtInTactics];
  offer(context, name.span, candidates);
  const policy = context.policies.get(name.text);
  if (name.text === 'lookahead' && (argument || !policy)) {
    if (!argument)
      report(context, name.span, '`lookahead` needs a number of playouts, as in `lookahead(20)`');
    const playouts = argument && checkCount(topScope(context), argument, 1, 'the number of playouts');
    return playouts ? { kind: 'lookahead', playouts } : { kind: 'default' };
  }

  if (policy) noteReference(context, name.span, policy);
  if (policy || name.text === 'default') {
    if (argument) report(context, argument.span, `${quote(name.text)} takes no argument`);
  } else if (!isExcused(context, name)) {
    report(context, name.span, `there is no policy ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () => candidates().map((each) => each.name)),
    });
  }
  return policy ? { kind: 'policy', policy } : { kind: 'default' };
}
