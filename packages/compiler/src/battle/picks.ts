import type { Expression, Policy, Statement, Type } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { forEach, kindOfList, settle, type List } from '../emit/lists/list.ts';
import { any, at, drawFrom, includes, lengthOf } from '../emit/lists/queries.ts';
import { map } from '../emit/lists/transforms.ts';
import { asBool, asNumber, asPieceState, asTeam, asText, asTile, tell, trace } from '../emit/notes.ts';
import { areEqual, elementOf, inner, isPresent, kindOf, unwrap, wrap } from '../emit/representation.ts';
import { scopeOf, type Scope } from '../emit/scope.ts';
import { positionOfTeam } from '../emit/seats.ts';
import { withoutBanned } from '../figures/bans.ts';
import { countPick } from '../figures/choices.ts';
import { decisionOfPick } from '../figures/decisions.ts';
import { nothing } from '../ir/builder.ts';
import type { Label, Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { bindAll, lowerBody } from '../lower/calls.ts';
import { lower, lowerAll } from '../lower/expressions.ts';
import { lowerList, optionalOf } from '../lower/lists/expressions.ts';
import { lowerStatements } from '../lower/statements.ts';
import { menuOfPick, type Menu } from '../players/menu.ts';
import { askMind, hasMind, noteAdvice, slips } from '../players/minds.ts';
import {
  advising,
  deliberate,
  isAdvisedByPolicy,
  isDeliberate,
  mayDeliberate,
  NO_ADVICE,
} from './deliberation.ts';
import { argumentsFor, policiesInPlay } from './tactics.ts';

type PickExpression = Expression & { kind: 'pick' };

/** A pick that is being made. */
interface Picking {
  e: PickExpression;
  team: Value;
  options: List;
  /** Of one option. */
  type: Type;
  choice: Variable;
  hasChosen: Variable;
}

/** Runs the team's part of a policy, and leaves if that answers. */
function followForTeam(c: Context, picking: Picking, policy: Policy, args: Value[], done: Label): void {
  const { e, team, options, type, choice, hasChosen } = picking;
  const tryChoice = (s: Scope, named: Expression): void => {
    if (named.kind === 'constant' && named.value.kind === 'none') {
      if (!e.mayPass) return;
      c.set(hasChosen, 0);
      return c.jump(done);
    }
    if (inner(named.type).kind !== inner(type).kind) return;
    const wanted = c.keep(lower(s, named));
    const value = c.keep(wrap(unwrap(wanted, named.type), type));
    c.when(named.type.kind === 'optional' ? isPresent(wanted) : v.TRUE, () =>
      c.when(includes(s, options, value, e.span), () => {
        c.set(choice, value);
        c.jump(done);
      }),
    );
  };
  const special = (s: Scope, statement: Statement): void => {
    if (statement.kind === 'try-pick' && statement.name === e.name) tryChoice(s, statement.choice);
    if (statement.kind === 'on-pick' && statement.pick === e.name) {
      // Picks of one name may differ in whether their options can be `none`.
      const shared = elementOf(statement.options.type);
      const widen = { span: e.span, inert: true, apply: (option: Value) => wrap(option, shared) };
      const list =
        shared.kind === type.kind ? options : settle(c, map(s, options, kindOf(shared), widen), e.span);
      s.locals.set(statement.options, { list });
      lowerStatements(s, statement.body);
    }
    if (statement.kind !== 'follow') return;
    if (statement.policy)
      followForTeam(
        c,
        picking,
        statement.policy,
        lowerAll(s, statement.args).map((arg) => c.keep(arg)),
        done,
      );
    else {
      c.set(choice, drawFrom(s, options, e.span));
      c.jump(done);
    }
  };
  const s = scopeOf(c, { team, special });
  bindAll(s, policy.parameters, args);
  lowerBody(s, policy.forTeam ?? []);
}

function takeOption(s: Scope, { options, choice, hasChosen, e }: Picking, position: Value): void {
  const { present, value } = at(s, options, position, e.span);
  s.c.set(choice, value);
  s.c.set(hasChosen, present);
}

function pickByPolicy(s: Scope, picking: Picking): void {
  const { c } = s;
  const { team, options, choice, e } = picking;
  // A pick inside a team's own policy is left to chance, or it would never be written out.
  const following = c.once(['following'], () => ({ policy: false }));
  c.block((done) => {
    const cases = [...policiesInPlay(c)].flatMap(([policy, values]) => {
      const body = (): void => {
        following.policy = true;
        followForTeam(c, picking, policy, argumentsFor(c, policy, team), done);
        following.policy = false;
      };
      return policy.forTeam && !following.policy ? [{ values, body }] : [];
    });
    c.unless(slips(c, team), () => {
      c.when(hasMind(c, team), () => {
        takeOption(s, picking, askMind(c, menuOfPick(s, e, team, options)));
        c.jump(done);
      });
      if (cases.length > 0) c.switch(c.load(c.cells.team.tactics, team), cases, nothing);
      noteAdvice(c, 'chance');
    });
    c.set(choice, drawFrom(s, options, e.span));
  });
}

/** One past the last option is a pass. */
function positionOfChoice(s: Scope, { options, choice, hasChosen, e }: Picking): Value {
  const { c } = s;
  const position = c.variable(v.ZERO);
  c.block((found) =>
    forEach(s, options, e.span, 0, (option) => {
      c.jumpIf(v.and(v.get(hasChosen), areEqual(option, v.get(choice))), found);
      c.set(position, v.add(v.get(position), 1));
    }),
  );
  return c.read(position);
}

function pickDeliberately(s: Scope, picking: Picking): void {
  const { c } = s;
  const { team, options, type, e } = picking;
  const ask = (advice: Value): void => {
    const bare = inner(type);
    forEach(s, options, e.span, 0, (option) =>
      tell(c, 'pick-option', {
        text: asText(c, option, type),
        tile: bare.kind === 'tile' ? asTile(option) : undefined,
        state: bare.kind === 'piece' ? asPieceState(c, option, bare.of) : undefined,
      }),
    );
    if (e.mayPass) tell(c, 'pick-option', { text: 'none', tile: undefined, state: undefined });
    tell(c, 'pick-question', {
      team: asNumber(positionOfTeam(c, team)),
      name: e.name,
      mayPass: e.mayPass ?? false,
      policyChoice: asNumber(advice),
    });
  };
  const decision = { team, decider: team, secret: false };
  const count = c.keep(v.add(lengthOf(s, options), e.mayPass ? 1 : 0));
  const isWeighed = c.either(
    v.gt(count, 1),
    'i32',
    () => isDeliberate(c, decision),
    () => 0,
  );
  const isAdvised = c.keep(v.and(isWeighed, isAdvisedByPolicy(c, team)));
  c.when(v.or(v.not(isWeighed), isAdvised), () => advising(c, isAdvised, () => pickByPolicy(s, picking)));
  c.when(isWeighed, () => {
    const advice = c.either(
      isAdvised,
      'i32',
      () => positionOfChoice(s, picking),
      () => NO_ADVICE,
    );
    const menu = (): Menu => menuOfPick(s, e, team, options);
    takeOption(s, picking, deliberate(c, decision, { count, advice, ask, menu }));
  });
}

/** `team.pick(name in list)`: the caller's choice, else that of the team's policy, else one at random. */
export function teamPick(s: Scope, e: PickExpression): Value {
  const { c } = s;
  const { name, span } = e;
  const team = c.keep(lower(s, e.team));
  const type = elementOf(e.options.type);
  const allowed = withoutBanned(s, decisionOfPick(c, name, type), () => team, lowerList(s, e.options), {
    type,
    span,
  });
  const options = settle(c, allowed, span);
  const hasOptions = c.keep(any(s, options, span));
  const [choice, hasChosen] = [c.variable(v.constant(kindOfList(options), 0)), c.variable(hasOptions)];
  const result = (): Value =>
    optionalOf({ present: e.mayPass ? c.read(hasChosen) : hasOptions, value: c.read(choice) }, type, e.type);
  c.when(hasOptions, () => {
    (mayDeliberate(c) ? pickDeliberately : pickByPolicy)(s, { e, team, options, type, choice, hasChosen });
    countPick(s, e, team, options, c.keep(result()));
    trace(c, 'pick', () => ({
      team: asTeam(team),
      name,
      choice: asText(c, c.keep(result()), e.type),
      passed: e.mayPass && asBool(v.not(c.read(hasChosen))),
    }));
  });
  return result();
}
