import { entryOf, required } from '@fray/abi';
import { type Policy, type Tactics } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { blank, kindOf } from '../emit/representation.ts';
import { scopeOf } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import { lower } from '../lower/expressions.ts';

/** A team's tactics are 0 for none, the id of a policy with its arguments, or minus the number of playouts. */
export function tacticsId(c: Context, tactics: Tactics): number {
  if (tactics.kind === 'default') return 0;
  if (tactics.kind === 'policy') {
    const { policy, args } = tactics;
    return c.facts.policies.add(
      c.facts.once('policy in use', args.length > 0 ? tactics : policy, () => ({ policy, args })),
    );
  }
  c.facts.features.add('lookahead');
  return -tactics.playouts;
}

/** Each policy that a side uses, with the tactics that stand for it. */
export function policiesInPlay(c: Context): Map<Policy, number[]> {
  const ids = new Map<Policy, number[]>();
  c.facts.policies.all().forEach(({ policy }, at) => entryOf(ids, policy, () => []).push(at + 1));
  return ids;
}

/** What the team's tactics give to the policy that it is using. */
export function argumentsFor(c: Context, policy: Policy, team: Value): Value[] {
  return policy.parameters.map((parameter, position) => {
    const argument = (tactics: Value): Value => {
      const result = c.variable(blank(parameter.type));
      const cases = c.facts.policies.all().flatMap((use, at) => {
        const body = (): void => c.set(result, lower(scopeOf(c), required(use.args[position])));
        return use.policy === policy ? [{ values: [at + 1], body }] : [];
      });
      c.switch(tactics, cases);
      return c.read(result);
    };
    return c.invoke(
      'argument',
      { key: [parameter], result: kindOf(parameter.type) },
      [c.load(c.cells.team.tactics, team)],
      argument,
    );
  });
}
