import { MAX_CHOICES, withCommas } from '@fray/abi';
import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import { forEach, wipe } from '../emit/lists/list.ts';
import { areEqual, kindOf } from '../emit/representation.ts';
import { bearerOf, bind, type Scope, type Unit } from '../emit/scope.ts';
import type { Kind, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Member } from '../layout/cells.ts';
import { lower } from '../lower/expressions.ts';
import { isWithdrawn, setPending } from '../players/pending-choices.ts';
import { takeAction } from './actions.ts';
import { candidates, consider, isOpen, requireLegal, type Offer, type Option } from './offers.ts';
import { isOnField } from './presence.ts';
import { declaredOffers, forEachOption } from './repertoires.ts';

function targetCell(c: Context, position: number, kind: Kind): Member {
  return c.cells.choice.record.cellFor(kind, position, kind);
}

export function endOfChoices(c: Context): Value {
  return c.keep(v.add(c.load(c.cells.control.choices), c.map.choices.start));
}

/** Room for one more. Choices last until the next round begins. */
export function newChoice(c: Context, span: Span | undefined): Value {
  const { start, end, stride } = c.map.choices;
  const used = c.increase(c.cells.control.choices, stride);
  c.failIf(v.gt(used, end - start), span, [
    `one round has more than ${withCommas(MAX_CHOICES)} choices to weigh`,
  ]);
  const choice = c.keep(v.add(used, start - stride));
  if (c.plan.dice === 'asked') wipe(c, choice, v.add(choice, stride));
  return choice;
}

/** Keeps an action and its targets for later. */
export function keepChoice(option: Option, targets: Value[]): Value {
  const { action, s } = option;
  const priority = action.priority ? s.c.keep(lower(s, action.priority)) : 0;
  const choice = keepUnranked(option, targets);
  s.c.store(s.c.cells.choice.priority, priority, choice);
  return choice;
}

/** The same for one that is to be taken at once, whose priority nobody will ask. */
export function keepUnranked({ action, s }: Option, targets: Value[]): Value {
  const { c } = s;
  const choice = newChoice(c, action.span);
  c.store(c.cells.choice.unit, s.self.at, choice);
  c.store(c.cells.choice.action, c.facts.deferred.add(action), choice);
  c.store(c.cells.choice.cause, s.credit.cause, choice);
  setPending(c, choice, false);
  targets.forEach((target, at) => c.store(targetCell(c, at, target.kind), target, choice));
  return choice;
}

/** Keeps every legal action with every legal choice of targets, one after another. */
export function keepAllChoices(c: Context, actor: Unit): void {
  const expand = (option: Option, s: Scope, targets: Value[]): void => {
    const next = option.action.targets[targets.length];
    if (!next) return void keepChoice({ ...option, s }, targets);
    forEach(s, candidates(s, option.action, targets.length), option.action.span, 1, (target, inner) => {
      bind(inner, next.local, target);
      expand(option, inner, [...targets, target]);
    });
  };
  forEachOption(c, actor, 'keep_all', [], (option) =>
    c.when(isOpen(option), () => expand(option, option.s, [])),
  );
}

/** Branches on a choice's action. */
export function byChoice(c: Context, choice: Value, write: (option: Option, targets: Value[]) => void): void {
  const at = c.load(c.cells.choice.unit, choice);
  const open = (offer: Offer): void => {
    const targets = offer.action.targets.map(({ local }, position) =>
      c.load(targetCell(c, position, kindOf(local.type)), choice),
    );
    write(consider(c, offer, { at, of: bearerOf(offer.holder) }), targets);
  };
  const offers = c.facts.deferred.all().flatMap(
    (action) =>
      declaredOffers(c)
        .get(action.name)
        ?.find((offer) => offer.action === action) ?? [],
  );
  c.switch(
    c.load(c.cells.choice.action, choice),
    offers.map((offer) => ({ values: [c.facts.deferred.add(offer.action)], body: () => open(offer) })),
  );
}

/** Whether two choices of one unit are of the same action and targets. */
export function areSameChoice(c: Context, first: Value, second: Value): Value {
  return c.invoke('same_choice', { result: 'i32' }, [first, second], (one, other) => {
    const isSame = c.variable(v.eq(c.load(c.cells.choice.action, one), c.load(c.cells.choice.action, other)));
    c.when(v.get(isSame), () =>
      byChoice(c, one, (_, targets) =>
        targets.forEach((target, at) =>
          c.set(
            isSame,
            v.and(c.read(isSame), areEqual(target, c.load(targetCell(c, at, target.kind), other))),
          ),
        ),
      ),
    );
    return c.read(isSame);
  });
}

export function takeChosen(c: Context, chosen: Value): void {
  c.invoke('take', {}, [chosen], (choice) => byChoice(c, choice, takeAction));
}

/** Takes the action chosen, if it is still legal. */
export function performChoice(c: Context, chosen: Value): void {
  c.invoke('perform', {}, [chosen], (choice) =>
    c.block((illegal) => {
      c.store(c.cells.control.secretTeam, 0);
      c.jumpIf(v.not(choice), illegal);
      c.jumpIf(isWithdrawn(c, choice), illegal);
      setPending(c, choice, false);
      c.jumpIf(v.not(isOnField(c, c.load(c.cells.choice.unit, choice))), illegal);
      byChoice(c, choice, (option, targets) => {
        takeAction(option, requireLegal(option, targets, illegal));
      });
    }),
  );
}
