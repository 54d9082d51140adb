import type { Build } from '@fray/abi';
import type { Aim, Statistic } from '@fray/checker';
import { inputError } from '@fray/game';
import { ALPHA, ln, rateEstimate, scoreRateEstimate, zScore, type Interval } from '@fray/stats';
import { figuresMatching, lackOf } from '../sampling/figures.ts';
import {
  evidenceOf,
  intervalOf,
  nameOf,
  quantitiesOf,
  shownInterval,
  unitOf,
  type Quantity,
} from '../sampling/quantities.ts';
import { emptySample, extend, looksFor, type Budget, type Sample } from '../sampling/sample.ts';
import type { BattleSource } from '../sampling/source.ts';
import { eachCombination, type VariantGroup } from '../sampling/variant-groups.ts';

const FIRST_LOOK = 256;

/** One aim, for one team in one variant. */
export interface Goal {
  group: VariantGroup;
  statistic: Statistic;
  quantity: Quantity;
  value: number;
  tolerance: number;
}

export interface Standing extends Interval {
  goal: Goal;
  /** The standard error. */
  error: number;
  trials: number;
}

/** A rate is met within `precision`, and any other number within twice that share of itself. */
export function goalsOf(aims: Aim[], build: Build, precision: number): Goal[] {
  return [...eachCombination(build)].flatMap((group) =>
    aims.flatMap(({ statistic, value: wanted }) =>
      quantitiesOf(statistic, group).map((quantity) => {
        // The search for the highest or the lowest reads only the figures, and no miss.
        const value = typeof wanted === 'number' ? wanted : 0;
        const tolerance = unitOf(quantity) === 'rate' ? precision : 2 * precision * (Math.abs(value) || 1);
        return { group, statistic, quantity, value, tolerance };
      }),
    ),
  );
}

export class NoSample extends Error {}

/** Whose figure an aim means shows only in the battles. */
function quantityIn(sample: Sample, { statistic, quantity }: Goal): Quantity {
  if (statistic.kind !== 'figure') return quantity;
  const [only, other] = figuresMatching(sample, statistic);
  if (!only)
    throw new NoSample(`no battle gives a sample for ${nameOf(quantity)}${lackOf(sample, statistic)}`);
  if (other)
    throw inputError(`several teams have a ${nameOf(quantity)}`, `aim at one of them, such as ${only.name}`);
  return only;
}

function standingOf(goal: Goal, sample: Sample): Standing {
  const quantity = quantityIn(sample, goal);
  const evidence = evidenceOf(sample, quantity);
  const bounds =
    evidence?.kind === 'rate'
      ? scoreRateEstimate(evidence.value * evidence.trials, evidence.trials)
      : intervalOf(sample, quantity, ALPHA);
  if (!evidence || !bounds) throw new NoSample(`no battle gives a sample for ${nameOf(quantity)}`);
  const { trials } = evidence;
  const interval =
    evidence.kind === 'rate'
      ? { ...rateEstimate(Math.round(bounds.value * trials), trials), value: evidence.value }
      : bounds;
  const error = (bounds.high - bounds.low) / 2 / zScore(ALPHA);
  return { goal, ...shownInterval(sample, quantity, interval), error, trials };
}

export function missOf({ goal, value }: Standing): number {
  return (value - goal.value) / goal.tolerance;
}

/** The miss in log odds, scaled to agree with `missOf` near the aim. */
export function pullOf(standing: Standing): number {
  const { goal, value, trials } = standing;
  if (unitOf(goal.quantity) !== 'rate' || goal.value <= 0 || goal.value >= 1) return missOf(standing);
  const logOdds = (rate: number): number => ln(rate / (1 - rate));
  const rate = Math.min(Math.max(value, 0.5 / (trials + 1)), 1 - 0.5 / (trials + 1));
  return ((logOdds(rate) - logOdds(goal.value)) * goal.value * (1 - goal.value)) / goal.tolerance;
}

/** The battles played with one set of values. More can be added later. */
export class Attempt {
  /** As of the last look that was finished. */
  standings: Standing[] = [];
  private readonly samples = new Map<VariantGroup, Sample>();
  private readonly goals: Goal[];
  private readonly source: BattleSource;
  private readonly budget: Budget;

  constructor(goals: Goal[], source: BattleSource, budget: Budget) {
    this.goals = goals;
    this.source = source;
    this.budget = budget;
    for (const { group } of goals) this.samples.set(group, emptySample());
  }

  get battles(): number {
    return [...this.samples.values()].reduce((sum, sample) => sum + sample.battles, 0);
  }

  async sampleUntil(isEnough: (standings: Standing[]) => boolean): Promise<Standing[]> {
    const [group] = this.samples.keys();
    const looks = group ? looksFor(group, this.budget, FIRST_LOOK) : [];
    for (const look of looks) {
      for (const [each, sample] of this.samples) await extend(sample, look, each, this.source);
      try {
        this.standings = this.goals.map((goal) =>
          standingOf(goal, this.samples.get(goal.group) ?? emptySample()),
        );
      } catch (error) {
        if (error instanceof NoSample && look < 64 * FIRST_LOOK && look !== looks.at(-1)) continue;
        throw error;
      }
      if (isEnough(this.standings)) break;
    }
    return this.standings;
  }
}
