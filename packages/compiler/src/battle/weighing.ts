import type { Context } from '../emit/context.ts';
import { asNumber, asUnit, tell, unnoticedIf } from '../emit/notes.ts';
import { anyUnit } from '../emit/scope.ts';
import { positionOfTeam, teamOf } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { menuOfActions, type Menu } from '../players/menu.ts';
import {
  areSameChoice,
  endOfChoices,
  keepAllChoices,
  keepChoice,
  keepUnranked,
  newChoice,
} from './choices.ts';
import { advising, deliberate, isAdvisedByPolicy, NO_ADVICE, takesAdvice } from './deliberation.ts';
import { chooseByPolicy } from './policies.ts';
import { tellOption, tellRefusals } from './questions.ts';

/** What the unit's policy would choose, or 0 if it would pass. */
export function policysChoice(c: Context, actor: Value, secret: boolean, mayPass: boolean): Value {
  return c.invoke('advise', { key: [secret, mayPass], result: 'i32' }, [actor], (at) => {
    const result = c.variable(v.ZERO);
    advising(c, v.TRUE, () =>
      c.block((done) =>
        chooseByPolicy(
          c,
          anyUnit(at),
          secret ? keepChoice : keepUnranked,
          (choice) => {
            c.set(result, choice);
            c.jump(done);
          },
          mayPass,
        ),
      ),
    );
    return c.read(result);
  });
}

/**
 * Puts a choice in the place of its like among those from `first` on, and gives that place. It may have none, where
 * a condition asks a `what_if` that comes out differently each time.
 */
function placeAmong(c: Context, choice: Value, first: Value): Value {
  const { stride } = c.map.choices;
  const place = c.variable(v.ZERO);
  c.block((found) => {
    c.count(first, endOfChoices(c), stride, {}, (each) => {
      c.set(place, each);
      c.jumpIf(areSameChoice(c, choice, each), found);
    });
    c.set(place, newChoice(c, undefined));
  });
  c.copy(v.get(place), choice, stride);
  return c.read(place);
}

function weigh(c: Context, at: Value, isAdvised: Value, advised: Value, mayPass: boolean): Value {
  const { stride } = c.map.choices;
  const unit = anyUnit(at);
  const team = teamOf(c, unit);
  const first = endOfChoices(c);
  unnoticedIf(c, isAdvised, () => keepAllChoices(c, unit));
  const place = c.either(
    advised,
    'i32',
    () => placeAmong(c, advised, first),
    () => 0,
  );
  const end = endOfChoices(c);
  const positionOf = (choice: Value): Value => c.keep(v.div(v.sub(choice, first), stride));

  const ask = (advice: Value): void => {
    c.count(first, end, stride, {}, (choice) => tellOption(c, choice));
    tellRefusals(c, unit, 'refused');
    tell(c, 'action-question', {
      unit: asUnit(at),
      team: asNumber(positionOfTeam(c, team)),
      policyChoice: asNumber(advice),
    });
  };
  // One past the last option is a pass.
  const taken = (): Value => {
    const count = positionOf(end);
    const advice = c.keep(v.select(isAdvised, positionOf(v.select(place, place, end)), NO_ADVICE));
    const menu = (): Menu => menuOfActions(c, at, first, count, mayPass);
    const option = deliberate(c, { team, decider: at, secret: false }, { count, advice, ask, menu });
    return v.select(v.lt(option, count), v.add(first, v.mul(option, stride)), 0);
  };
  return c.either(v.lt(first, end), 'i32', taken, () => 0);
}

/**
 * The choice that the caller, a search or a look ahead makes among all the unit's options, or 0 for a pass. Only a secret one
 * stays in memory, so that a long round does not fill it. Any other must be taken at once.
 */
export function weighOptions(c: Context, actor: Value, secret: boolean, mayPass: boolean): Value {
  const { choices } = c.cells.control;
  const before = c.load(choices);
  const isAdvised = isAdvisedByPolicy(c, teamOf(c, anyUnit(actor)));
  const advised = c.either(
    isAdvised,
    'i32',
    () => policysChoice(c, actor, secret, mayPass),
    () => 0,
  );
  const args = takesAdvice(c) ? [actor, isAdvised, advised] : [actor];
  const choice = c.invoke(
    'weigh',
    { key: [mayPass], result: 'i32' },
    args,
    (at, wanted = v.ZERO, advice = v.ZERO) => weigh(c, at, wanted, advice, mayPass),
  );
  c.store(choices, before);
  if (!secret) return choice;
  const keep = (): Value => {
    const kept = newChoice(c, undefined);
    c.copy(kept, choice, c.map.choices.stride);
    return kept;
  };
  return c.either(choice, 'i32', keep, () => 0);
}
