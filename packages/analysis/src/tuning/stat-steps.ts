import { fieldsOf, type Expression, type Scenario, type Target, type Template } from '@fray/checker';
import { writeName } from '@fray/parser';
import { entrantsOf } from '../sampling/entrants.ts';
import { currentExpression, currentNumber, isSameTarget, numberAt, withValues } from './targets.ts';

/** An amount, or a share of each stat's value. */
export type StatStep = number | { share: number };

export interface Stat {
  /** As `set` takes it: `Soldier.power`. */
  name: string;
  target: Target;
  /** The teams that have the unit. None for what belongs to no team, such as a param. */
  teams: string[];
  /** Whether the unit takes part only in the variants that a sweep gives to one of those teams. */
  isSwept: boolean;
  /** The seats in which it can play. In a league every entrant counts as one. */
  seats: Set<number>;
}

export interface SteppedStat extends Stat {
  /** Absent if it is rolled. */
  value: number | undefined;
  step: number;
  scenario: Scenario;
}

/** The numbers of a unit that can be raised, as belonging to no team. */
export function unitStats(template: Template): Stat[] {
  return fieldsOf(template.class).flatMap((declared): Stat[] => {
    const field = declared.pool?.max ?? declared;
    const isNumber = field.type.kind === 'number' && !field.index;
    if (!isNumber || (declared.role !== 'stat' && declared.role !== 'pool')) return [];
    const name = `${writeName(template.name)}.${writeName(declared.name)}`;
    const target: Target = { kind: 'unit', template, field, key: undefined };
    return [{ name, target, teams: [], seats: new Set(), isSwept: false }];
  });
}

/** The stats of every unit that the scenario's teams start with, and whatever it tunes. */
export function statsOf(scenario: Scenario): Stat[] {
  const stats = new Map<string, Stat>();
  for (const { roster, team, seat, isSwept } of entrantsOf(scenario)) {
    for (const own of roster.entries.flatMap(({ template }) => unitStats(template))) {
      const stat = stats.get(own.name) ?? { ...own, isSwept };
      if (!stat.teams.includes(team)) stat.teams.push(team);
      stat.isSwept &&= isSwept;
      stat.seats.add(seat);
      stats.set(stat.name, stat);
    }
  }
  for (const { name, target } of scenario.tunes) {
    const isListed = [...stats.values()].some((stat) => isSameTarget(stat.target, target));
    if (!isListed && !stats.has(name))
      stats.set(name, { name, target, teams: [], seats: new Set(), isSwept: false });
  }
  return [...stats.values()];
}

/** One, unless the value is a fraction such as a chance, where it is a hundredth. A whole value stays whole. */
function sizeOf(step: StatStep | undefined, value: number | undefined): number {
  if (typeof step === 'number') return step;
  if (value === undefined) return 1;
  const isWhole = Number.isInteger(value);
  if (!step) return isWhole ? 1 : Math.abs(value) < 1 ? 0.01 : 0.1;
  const size = Math.abs(value) * step.share;
  return isWhole
    ? Math.sign(step.share) * Math.max(1, Math.round(Math.abs(size)))
    : Number(size.toPrecision(3));
}

/** The scenario with one stat raised. Undefined if the stat has no one value to raise, as when it is swept. */
export function stepped(
  scenario: Scenario,
  stat: Stat,
  wanted: StatStep | undefined,
): SteppedStat | undefined {
  const left = currentExpression(scenario, stat.target);
  if (!left) return undefined;
  const value = currentNumber(scenario, stat.target);
  const step = sizeOf(wanted, value);
  const raised: Expression =
    value === undefined
      ? {
          kind: 'arithmetic',
          operator: '+',
          left,
          right: numberAt(step, left),
          type: left.type,
          span: left.span,
        }
      : numberAt(Number((value + step).toPrecision(12)), left);
  const setting = { name: stat.name, span: left.span, target: stat.target, value: raised };
  return { ...stat, value, step, scenario: withValues(scenario, [setting]) };
}
