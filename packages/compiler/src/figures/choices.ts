import { required } from '@fray/abi';
import type { Action, Expression } from '@fray/checker';
import type { Settle } from '../battle/actions.ts';
import { forEachLegal, isOpen, type Option } from '../battle/offers.ts';
import { forEachOption } from '../battle/repertoires.ts';
import { Context } from '../emit/context.ts';
import { forEach, type List } from '../emit/lists/list.ts';
import { leavingNoTrace, whenReal } from '../emit/notes.ts';
import { elementOf } from '../emit/representation.ts';
import { anyUnit, type Scope } from '../emit/scope.ts';
import { positionOfTeam, teamOf } from '../emit/seats.ts';
import { nothing } from '../ir/builder.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { NamedDecision } from '../layout/facts.ts';
import { asOption, decisionOfPick, optionTargetOf } from './decisions.ts';
import { counts, keyValueOf, sample, seriesFor, whenCounting, type PathPart } from './samples.ts';
import { countOffer } from './take-rates.ts';

// How often each option is offered and taken, and what its action then does.

function pathOf(c: Context, decision: NamedDecision, option: Value): PathPart[] {
  return [{ name: decision.name }, asOption(c, decision, option)];
}

/** However many copies of it there are, an option is offered once in a decision. */
function offer(c: Context, decision: NamedDecision, team: Value, option: Value, isTaken = false): void {
  const { picksOffered, actionsOffered } = c.cells.control;
  const series = c.once(['take rate', decision], () =>
    seriesFor(c, { kind: 'take_rate', path: pathOf(c, decision, option) }),
  );
  // A pick and an action may share a name, and so their figures.
  const number = decision.isPick ? v.xor(c.load(picksOffered), -1) : c.load(actionsOffered);
  countOffer(c, { series, seat: positionOfTeam(c, team), option, decision: number, isTaken });
}

function take(c: Context, decision: NamedDecision, team: Value, option: Value): void {
  offer(c, decision, team, option, true);
}

/** A pass is the option `none`. */
export function countPick(
  s: Scope,
  e: Expression & { kind: 'pick' },
  team: Value,
  options: List,
  result: Value,
): void {
  const { c } = s;
  const type = elementOf(e.options.type);
  const decision = decisionOfPick(c, e.name, type);
  if (!decision) return;
  whenCounting(c, 'choices', () => {
    c.increase(c.cells.control.picksOffered, 1);
    leavingNoTrace(c, () =>
      forEach(s, options, e.span, 0, (option) => offer(c, decision, team, keyValueOf(c, option, type))),
    );
    if (e.mayPass) offer(c, decision, team, v.ZERO);
    take(c, decision, team, c.keep(keyValueOf(c, result, type)));
  });
}

/** Before a unit chooses. */
export function countOffers(c: Context, actor: Value): void {
  const offerLegal = (option: Option): void => {
    const target = optionTargetOf(c, option.action);
    if (!target) return;
    const { decision, position, type } = target;
    c.when(isOpen(option), () =>
      forEachLegal(option, position + 1, (targets) =>
        offer(c, decision, teamOf(c, option.s.self), keyValueOf(c, required(targets[position]), type)),
      ),
    );
  };
  whenCounting(c, 'choices', () =>
    c.invoke('offers', { outlined: true }, [actor], (at) => {
      c.increase(c.cells.control.actionsOffered, 1);
      leavingNoTrace(c, () => forEachOption(c, anyUnit(at), 'offer', [], offerLegal));
    }),
  );
}

export function countTaken({ action, s }: Option, targets: Value[]): void {
  const { c } = s;
  const target = optionTargetOf(c, action);
  if (!target) return;
  whenCounting(c, 'choices', () =>
    take(
      c,
      target.decision,
      teamOf(c, s.self),
      c.keep(keyValueOf(c, required(targets[target.position]), target.type)),
    ),
  );
}

export function countingTaken(c: Context, settle: Settle): Settle {
  if (!counts(c, 'choices')) return settle;
  return c.once(['counting', settle], (): Settle => (option, targets) => {
    countTaken(option, targets);
    return settle(option, targets);
  });
}

/** Runs an action. What befalls either side meanwhile is put down to its option, whoever is credited with it. */
export function countingUse(s: Scope, action: Action, targets: Value[], write: () => void): void {
  const { c } = s;
  const target = counts(c, 'choices') ? optionTargetOf(c, action) : undefined;
  if (!target) return write();
  const { usedDecision, usedOption, usingTeam } = c.cells.battle;
  const [option, team] = [
    c.keep(keyValueOf(c, required(targets[target.position]), target.type)),
    teamOf(c, s.self),
  ];
  const restore = c.remember(usedDecision, usedOption, usingTeam);
  c.store(usedDecision, c.facts.decisions.add(target.decision));
  c.store(usedOption, option);
  c.store(usingTeam, team);
  whenReal(c, () => {
    for (const kind of ['damage_per_use', 'healing_per_use'] as const)
      sample(c, { kind, path: pathOf(c, target.decision, option), team, total: 0 });
  });
  write();
  restore();
}

/** Damage counts if another team takes it, and healing if the user's own does. */
export function countEffect(c: Context, change: 'damage' | 'heal', bearer: Value, life: Value): void {
  const { usedDecision, usedOption, usingTeam } = c.cells.battle;
  const kind = change === 'damage' ? 'damage_per_use' : 'healing_per_use';
  const count = (unit: Value, total: Value): void => {
    const [team, option] = [c.load(usingTeam), c.load(usedOption)];
    const cases = c.facts.decisions.all().flatMap((decision, at) =>
      decision.isPick
        ? []
        : [
            {
              values: [at + 1],
              body: () => sample(c, { kind, path: pathOf(c, decision, option), team, total, size: 0 }),
            },
          ],
    );
    c.when((change === 'damage' ? v.ne : v.eq)(c.load(c.cells.unit.team, unit), team), () =>
      c.switch(c.load(usedDecision), cases, nothing),
    );
  };
  whenCounting(c, 'choices', () =>
    c.when(c.load(usedDecision), () =>
      c.invoke('effect', { key: [change], outlined: true }, [bearer, life], count),
    ),
  );
}
