import type * as S from '@fray/parser';
import { requireReadOnly } from '../analysis/purity.ts';
import { topScope, unitScope, withLocals, type Scope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { schedule, settle } from '../context/agenda.ts';
import { didYouMean, quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteDeclaration, noteReference, offer } from '../context/symbols.ts';
import type { Policy, Statement } from '../program/index.ts';
import { builtInTactics } from './built-in-tactics.ts';
import { findBearer, named } from './clauses.ts';
import { declareParameters, describeParameters } from './parameters.ts';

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
  schedule(context, 'members', () => {
    for (const syntax of declarations) declarePolicyParameters(context, syntax);
  });
}

function policyNamed(context: Context, name: S.Name): Policy {
  const known = context.policies.get(name.text);
  if (known) noteReference(context, name.span, known);
  if (known) return known;
  const policy: Policy = { ...named(name), parameters: [], forClass: new Map(), forTeam: undefined };
  noteDeclaration(context, policy, 'policy');
  context.policies.set(name.text, policy);
  context.program.policies.push(policy);
  return policy;
}

/** The parts of a policy share its parameters, which one declares and the others may repeat. */
function declarePolicyParameters(context: Context, { name, parameters }: S.PolicyDeclaration): void {
  const policy = context.policies.get(name.text);
  if (!policy || parameters.length === 0) return;
  const own = declareParameters(context, name.text, parameters);
  if (policy.parameters.length === 0) return void (policy.parameters = own);
  own.forEach((local, at) => context.recorder.aliases.set(local, policy.parameters[at] ?? local));
  schedule(context, 'whole', () => {
    const [mine, theirs] = [describeParameters(own), describeParameters(policy.parameters)];
    if (mine !== theirs)
      report(context, name.span, `another part of ${quote(name.text)} takes \`(${theirs})\``, {
        hint: 'Write the same here, or leave the brackets out.',
      });
  });
}

function declarePart(context: Context, policy: Policy, { forClass, body }: S.PolicyDeclaration): void {
  const checkIn = (scope: Scope): Statement[] => {
    settle(context, policy.parameters, policy.span);
    return checkPolicyBody(withLocals(scope, policy.parameters), body);
  };
  if (forClass.text === 'Team' && context.globals.get(forClass.text)?.kind !== 'class') {
    const scope: Scope = { ...topScope(context), ownTeam: true, body: 'team-policy' };
    schedule(context, 'team-policies', () => (policy.forTeam = checkIn(scope)));
    return;
  }
  schedule(context, 'bodies', () => {
    const owner = findBearer(context, forClass);
    const statements = checkIn({ ...unitScope(context, owner), body: 'unit-policy' });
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

/** Undefined for `default`, and after a mistake. */
export function findPolicy(
  context: Context,
  { name, arguments: [argument] = [] }: S.PolicyReference,
): Policy | undefined {
  const candidates = (): { name: string }[] => [...context.policies.values(), ...builtInTactics];
  offer(context, name.span, candidates);
  const policy = context.policies.get(name.text);
  if (policy) noteReference(context, name.span, policy);
  else if (name.text !== 'default' && !isExcused(context, name)) {
    report(context, name.span, `there is no policy ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () => candidates().map((each) => each.name)),
    });
  }
  if (!argument || (policy ? policy.parameters.length > 0 : name.text !== 'default')) return policy;
  report(context, argument.span, `${quote(name.text)} takes no argument`);
  return undefined;
}
