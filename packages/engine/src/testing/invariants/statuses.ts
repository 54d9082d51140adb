import type { BattleEvent } from '@fray/abi';
import {
  demand,
  isBoundary,
  type Application,
  type Happening,
  type Model,
  type Period,
  type Unit,
} from './model.ts';

const LASTS = 'a status lasts as long as it says';
const STACKS = 'stacks are within their limit';
const ASKED = 'stacks change by what was asked';
const LONGEST = 1e9;
const DEAD = 'the dead bear no status';

function stacksOf(statuses: { status: string; stacks: number }[], name: string): number {
  return statuses.reduce((sum, { status, stacks }) => sum + (status === name ? stacks : 0), 0);
}

/** A limit that has fallen takes none away. */
function raised(stacks: number, wanted: number, limit: number): number {
  return Math.max(stacks, Math.min(wanted, Math.floor(limit)));
}

function changeStacks(model: Model, { unit: name, status, stacks }: BattleEvent & { kind: 'stacks' }): void {
  const { asked } = model;
  const unit = model.named(name);
  const application = unit.statuses.find((each) => each.status === status);
  if (!application && unit.ending.includes(status)) return;
  demand(
    application && asked && asked.kind !== 'applying',
    ASKED,
    () => `nothing changes ${status} of ${name}`,
  );
  const wanted = asked.kind === 'clearing' ? application.stacks - asked.value : asked.value;
  const limit = model.clauses.get(`limit ${name} ${status}`) ?? 1;
  application.stacks = wanted < application.stacks ? wanted : raised(application.stacks, wanted, limit);
  demand(
    stacks > 0 && stacks === application.stacks,
    ASKED,
    () => `${name} should have ${application.stacks}`,
  );
}

function apply(model: Model, { unit: name, status, stacks, length }: BattleEvent & { kind: 'status' }): void {
  const unit = model.named(name);
  demand(unit.alive, DEAD, () => `${name} is dead`);
  const { stacking, lasts } = model.program.statuses.find((each) => each.name === status) ?? {};
  const left = lasts ? (model.clauses.get(`length ${name} ${status}`) ?? NaN) : Infinity;
  demand(
    left >= 1 && (length === undefined || length === Math.min(left, LONGEST)),
    LASTS,
    () => `its length came to ${left}`,
  );
  const limit = stacking?.kind === 'up-to' ? (model.clauses.get(`limit ${name} ${status}`) ?? 1) : 1;
  demand(limit >= 1, STACKS, () => `its limit came to ${limit}`);

  const renewed =
    stacking?.kind === 'separately' ? undefined : unit.statuses.find((each) => each.status === status);
  const application = renewed ?? { status, stacks: 0, per: lasts?.unit, left, since: model.now };
  if (!renewed) unit.statuses.push(application);
  const added = model.asked?.kind === 'applying' ? model.asked.value : 1;
  demand(added >= 1, ASKED, () => `${added} were applied`);
  application.stacks = raised(application.stacks, application.stacks + added, limit);
  [application.left, application.since] = [left, model.now];
  const due = stacksOf(unit.statuses, status);
  demand(
    stacks === due || unit.ending.includes(status),
    STACKS,
    () => `${name} should have ${due}, with a limit of ${limit}`,
  );
}

function countDown(period: Period | undefined, per: Application['per'], units: Unit[]): void {
  if (!period || period.counted) return;
  period.counted = true;
  for (const each of units.flatMap(({ statuses }) => statuses))
    if (each.per === per && each.since < period.began) each.left--;
}

function countTurn({ underWay }: Model): void {
  const turn = underWay.turns.at(-1);
  countDown(turn, 'turns', turn ? [turn.unit] : []);
}

function expire(
  model: Model,
  unit: Unit,
  status: string,
  previous: Happening | undefined,
): Application | undefined {
  const held = unit.statuses.filter((each) => each.status === status);
  const isRenewedForNoTime = previous?.kind === 'length' && previous.name === status && previous.value < 1;
  const isSpent = model.asked?.kind === 'assigning' && model.asked.value <= 0;
  if (isRenewedForNoTime || isSpent) return held[0];
  if (held[0]?.per === 'turns') countTurn(model);
  else if (held[0] && model.underWay.turns.length === 0) countDown(model.round, 'rounds', model.units);
  return held.find(({ left }) => left <= 0);
}

function endOne(model: Model, { unit: name, status, how }: BattleEvent & { kind: 'status-end' }): void {
  const unit = model.named(name);
  const ended =
    how === 'expired'
      ? expire(model, unit, status, model.previous)
      : unit.statuses.find((each) => each.status === status);
  demand(ended || unit.ending.includes(status), LASTS, () => `${name} has ${JSON.stringify(unit.statuses)}`);
  unit.statuses = unit.statuses.filter((each) => each !== ended);
  if (model.asked?.kind !== 'clearing') return;
  model.asked.value -= ended?.stacks ?? 0;
  demand(model.asked.value >= 0, ASKED, () => `too much of ${status} is cleared`);
}

function demandNoneOverdue(unit: Unit, per: Application['per']): void {
  const overdue = unit.statuses.find((each) => each.per === per && each.left <= 0);
  demand(!overdue, LASTS, () => `${unit.name} still has ${overdue?.status}`);
}

function followApplications(model: Model, event: Happening): void {
  const { turns, deaths } = model.underWay;
  // A death's reactions were still running at the event before this.
  for (const unit of model.units) if (isBoundary(event) || !deaths.includes(unit)) unit.ending = [];
  switch (event.kind) {
    case 'length':
    case 'limit':
      return void model.clauses.set(`${event.kind} ${event.unit} ${event.name}`, event.value);
    case 'status':
      return apply(model, event);
    case 'stacks':
      return changeStacks(model, event);
    case 'status-end':
      return endOne(model, event);
    case 'death':
    case 'remove': {
      const unit = model.named(event.unit);
      if (event.kind === 'death') deaths.push(unit);
      unit.ending.push(...unit.statuses.splice(0).map(({ status }) => status));
      return;
    }
    case 'death-done':
      return void deaths.pop();
    case 'turn-end': {
      countTurn(model);
      const { unit } = turns.at(-1) ?? {};
      // An outer turn that is itself ending has yet to take off the rest.
      const isInsideExpiry = turns.slice(0, -1).some((outer) => outer.unit === unit && outer.counted);
      if (unit && !isInsideExpiry) demandNoneOverdue(unit, 'turns');
      return;
    }
    case 'round':
      countDown(model.round, 'rounds', model.units);
      for (const unit of model.units) demandNoneOverdue(unit, 'rounds');
  }
}

/** Keeps its own count of every application's stacks and time. It must hear of a turn's end before the turn is left. */
export function followStatuses(model: Model, event: Happening): void {
  followApplications(model, event);
  if (event.kind === 'applying' || event.kind === 'clearing' || event.kind === 'assigning')
    model.asked = { ...event };
  else if (event.kind === 'status-end' ? event.how === 'expired' : !['length', 'limit'].includes(event.kind))
    model.asked = undefined;
}

export function checkStatuses({ units, seen }: Model): void {
  for (const unit of units.filter(({ removed }) => !removed)) {
    const shown = seen.get(unit.id)?.statuses ?? [];
    for (const { status } of [...shown, ...unit.statuses]) {
      const [held, due] = [stacksOf(shown, status), stacksOf(unit.statuses, status)];
      const rule = due === 0 && unit.hasDied ? DEAD : LASTS;
      demand(
        held === due || (held > due && unit.ending.includes(status)),
        rule,
        () => `${unit.name} has ${held} of ${status}, not ${due}`,
      );
    }
  }
}
