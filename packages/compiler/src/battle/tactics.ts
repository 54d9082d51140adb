import * as v from '../ir/values.ts';
import { entryOf, required } from '@fray/abi';
import { layersOf, type Policy, type Tactics } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { blank, kindOf } from '../emit/representation.ts';
import { scopeOf } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import type { Player, PolicyUse } from '../layout/facts.ts';
import { lower } from '../lower/expressions.ts';

function playerFor(c: Context, layers: Tactics[]): Player {
  const { players } = c.plan;
  const core = required(layers.at(-1));
  const searchAt = layers.findIndex(({ kind }) => kind === 'search');
  const search = layers[searchAt];
  const slips = layers.flatMap((layer, at) =>
    layer.kind === 'sloppy' ? [{ share: layer.share, isFinal: at < searchAt }] : [],
  );
  const plain: Player = {
    mind: undefined,
    span: 'span' in core ? core.span : undefined,
    slips,
    playouts: undefined,
  };
  if (players === 'none') return plain;
  if (players === 'survey' && (search || core.kind === 'learned' || core.kind === 'lookahead'))
    return { ...plain, mind: 'unknown' };
  const isLeftOut = players === 'learning' && core.kind === 'learned';
  return {
    ...plain,
    mind: core.kind === 'learned' || core.kind === 'optimal' ? core.kind : undefined,
    playouts: search?.kind === 'search' && !isLeftOut ? search.playouts : undefined,
  };
}

function useOf(c: Context, tactics: Tactics): PolicyUse {
  const layers = layersOf(tactics);
  const core = required(layers.at(-1));
  const base =
    core.kind === 'policy' ? { policy: core.policy, args: core.args } : { policy: undefined, args: [] };
  return tactics.kind === 'policy' ? base : { ...base, player: playerFor(c, layers) };
}

/** A team's tactics are 0 for none, the id of a policy or player with its arguments, or minus the playouts of `lookahead`. */
export function tacticsId(c: Context, tactics: Tactics): number {
  const { facts } = c;
  if (tactics.kind === 'default') return 0;
  if (tactics.kind === 'lookahead' && c.plan.players !== 'survey') {
    facts.features.add('lookahead');
    return -tactics.playouts;
  }
  const key = tactics.kind === 'policy' && tactics.args.length === 0 ? tactics.policy : tactics;
  const use = facts.once('policy in use', key, () => useOf(c, tactics));
  const { mind, playouts } = use.player ?? {};
  if (playouts) facts.features.add('search');
  if (mind === 'learned') facts.features.add(mind);
  return facts.policies.add(use);
}

/** Each policy that a side uses, with the tactics that stand for it. */
export function policiesInPlay(c: Context): Map<Policy, number[]> {
  const ids = new Map<Policy, number[]>();
  c.facts.policies.all().forEach(({ policy }, at) => policy && entryOf(ids, policy, () => []).push(at + 1));
  return ids;
}

/** Each automatic player that a side uses, with the tactics that stand for it. */
export function playersInPlay(c: Context): (Player & { id: number })[] {
  return c.facts.policies.all().flatMap(({ player }, at) => (player ? [{ ...player, id: at + 1 }] : []));
}

/** Whether the team has a player that passes the test. */
export function hasPlayerThat(c: Context, team: Value, test: (player: Player) => unknown): Value {
  const players = playersInPlay(c).filter(test);
  if (players.length === 0) return v.ZERO;
  const tactics = c.load(c.cells.team.tactics, team);
  return c.keep(players.reduce((has, { id }) => v.or(has, v.eq(tactics, id)), v.ZERO));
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
