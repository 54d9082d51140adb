import { lineage, type Class, type Policy, type Statement } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { anyUnit, scopeOf, type Scope, type Unit } from '../emit/scope.ts';
import { byClass, byExactClass, teamOf } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { bindAll, lowerBody } from '../lower/calls.ts';
import { lowerAll } from '../lower/expressions.ts';
import { chooseByMind, hasMind, noteAdvice, slips } from '../players/minds.ts';
import { lowerGiven, shareAttempt, tryAction, type Settle, type Settled } from './actions.ts';
import { tryBest } from './best-targets.ts';
import { byChoice } from './choices.ts';
import { tryAny } from './default-play.ts';
import { argumentsFor, playersInPlay, policiesInPlay } from './tactics.ts';

type Part = Statement[] | undefined;

/** What a class follows under a policy, or without one, if anything. */
function partFor(of: Class, policy: Policy | undefined): Part {
  return lineage(of)
    .map((each) => (policy ? policy.forClass.get(each) : each.policy))
    .findLast(Boolean);
}

/** Branches on what the unit's class has under each of these policies. */
function byParts(
  c: Context,
  actor: Unit,
  policies: (Policy | undefined)[],
  write: (unit: Unit, parts: Part[]) => void,
): void {
  const partsOf = (of: Class): Part[] => policies.map((policy) => partFor(of, policy));
  if (c.copies) byExactClass(c, actor, (unit) => write(unit, partsOf(unit.of)));
  else byClass(c, actor, partsOf, (parts) => write(anyUnit(actor.at), parts));
}

interface Following {
  part: Part;
  policy: Policy | undefined;
  args: Value[];
}

function follow(
  c: Context,
  actor: Unit,
  { part, policy, args }: Following,
  settle: Settle,
  done: Settled,
): void {
  if (!part) {
    if (policy) return;
    noteAdvice(c, 'chance');
    return tryAny(c, actor, settle, done);
  }
  shareAttempt(c, 'policy', [part, settle], [actor.at, ...args], done, (settled, at, ...values) => {
    const self = { ...actor, at };
    const special = (s: Scope, statement: Statement): void => {
      if (statement.kind === 'try-best') tryBest(s, self, statement, settle, settled);
      if (statement.kind === 'follow') {
        const other = {
          policy: statement.policy,
          args: lowerAll(s, statement.args).map((arg) => c.keep(arg)),
        };
        byParts(c, self, [other.policy], (unit, [its]) =>
          follow(c, unit, { ...other, part: its }, settle, settled),
        );
      }
      if (statement.kind !== 'try') return;
      if (statement.action)
        tryAction(c, self, statement.action, lowerGiven(s, statement.targets), settle, settled);
      else tryAny(c, self, settle, settled);
    };
    const s = scopeOf(c, { self, special });
    bindAll(s, policy?.parameters ?? [], values);
    lowerBody(s, part);
  });
}

/** Chooses as the team's policy says, else as the class's does, else by default. Falls through to pass. */
function followTactics(c: Context, actor: Unit, settle: Settle, done: Settled): void {
  const inPlay = policiesInPlay(c);
  byParts(c, actor, [undefined, ...inPlay.keys()], (unit, [own, ...parts]) => {
    const cases = [...inPlay].flatMap(([policy, values], at) => {
      const part = parts[at];
      const args = (): Value[] =>
        policy.parameters.length > 0 ? argumentsFor(c, policy, teamOf(c, unit)) : [];
      return part
        ? [{ values, body: () => follow(c, unit, { part, policy, args: args() }, settle, done) }]
        : [];
    });
    const tactics = cases.length > 0 ? c.load(c.cells.team.tactics, teamOf(c, unit)) : v.ZERO;
    c.switch(tactics, cases, () => follow(c, unit, { part: own, policy: undefined, args: [] }, settle, done));
  });
}

/** As `followTactics`, unless the team slips, or has a mind of its own. */
export function chooseByPolicy(
  c: Context,
  actor: Unit,
  settle: Settle,
  done: Settled,
  mayPass: boolean,
): void {
  if (playersInPlay(c).length === 0) return followTactics(c, actor, settle, done);
  const team = c.keep(teamOf(c, actor));
  const settleOn = (chosen: Value): Value =>
    c.invoke('settle_choice', { key: [settle], result: 'i32' }, [chosen], (choice) => {
      const result = c.variable(v.ZERO);
      byChoice(c, choice, (option, targets) => {
        bindAll(
          option.s,
          option.action.targets.map(({ local }) => local),
          targets,
        );
        c.set(result, settle(option, targets));
      });
      return c.read(result);
    });
  const byMind = (): void => {
    const choice = chooseByMind(c, actor.at, mayPass);
    c.when(choice, () => done(settleOn(choice)));
  };
  c.when(
    slips(c, team),
    () => tryAny(c, actor, settle, done),
    () => c.when(hasMind(c, team), byMind, () => followTactics(c, actor, settle, done)),
  );
}
