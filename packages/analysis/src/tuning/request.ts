import { required, type Build } from '@fray/abi';
import type { Program, Scenario } from '@fray/checker';
import type { CompileOptions } from '@fray/compiler';
import type { Pause } from '../exact/solve.ts';
import { groupsFor, patternsIn } from '../sampling/figures.ts';
import type { Budget } from '../sampling/sample.ts';
import { onOtherDice, type Sampler } from '../sampling/source.ts';
import type { Attempts } from './attempts.ts';
import { axisOf, valuesAt, type Axis, type Point } from './axes.ts';
import { Attempt, goalsOf, type Goal } from './goals.ts';
import { currentNumber, numberAt, withValues } from './targets.ts';
import type { UnfinishedTuning } from './tuning.ts';

export interface TuneRequest {
  program: Program;
  scenario: Scenario;
  compile(scenario: Scenario, options: CompileOptions): Build;
  /** Told the values, so that a rule that fails can be replayed with them. */
  samplerWith(values: number[]): Sampler;
  pause: Pause;
  seed: number;
  /** How near a rate must come to its aim. */
  precision: number;
  budget: Budget;
  /** Hears of the best so far if an error, such as an interruption, ends the work. */
  onStopped?(soFar: UnfinishedTuning): void;
}

export function withTuned(scenario: Scenario, values: number[]): Scenario {
  return withValues(
    scenario,
    scenario.tunes.map((tune, at) => ({ ...tune, value: numberAt(required(values[at]), tune) })),
  );
}

export interface Search {
  /** For each `tune` line; undefined if it is rolled, or each unit gives its own. */
  current: (number | undefined)[];
  axes: Axis[];
  goals: Goal[];
  /** The battles of a point, on the dice that all points share. */
  attemptAt(point: Point): Attempt;
}

export function prepareSearch(request: TuneRequest, attempts: Attempts): Search {
  const { compile, scenario, samplerWith, seed, precision, budget } = request;
  const current = scenario.tunes.map(({ target }) => currentNumber(scenario, target));
  const axes = scenario.tunes.map((tune, at) => axisOf(tune, current[at]));
  const knobs = scenario.tunes.map(({ target, low, high }, at) => {
    return { target, low, high, whole: Number.isInteger(low) && Number.isInteger(axes[at]?.step) };
  });
  const figures = groupsFor(patternsIn(scenario.aims));
  const build = compile(scenario, { knobs, figures });
  const goals = goalsOf(scenario.aims, build, precision);

  /** Teams are formed before compiling, so values that change them need a build of their own. */
  const buildWith = (values: number[]): Build => {
    const tuned = withTuned(scenario, values);
    return tuned.contest === scenario.contest ? build : compile(tuned, { knobs, figures });
  };

  const attemptAt = (point: Point): Attempt => {
    const values = valuesAt(axes, point);
    const source = { sampler: samplerWith(values), seed, knobs: values };
    const entry = attempts.get(point.join()) ?? {
      values,
      attempt: new Attempt(goals, { ...source, build: buildWith(values) }, budget),
    };
    attempts.set(point.join(), entry);
    return entry.attempt;
  };
  return { current, axes, goals, attemptAt };
}

/** The values compiled as the `set` lines that will be pasted, on dice that the search never saw. */
export function freshAttempt(request: TuneRequest, goals: Goal[], values: number[]): Attempt {
  const { compile, scenario, samplerWith, seed, budget } = request;
  const build = compile(withTuned(scenario, values), {
    figures: groupsFor(patternsIn(scenario.aims)),
  });
  return new Attempt(
    goals,
    onOtherDice({ sampler: samplerWith(values), seed, build }, 'confirmation'),
    budget,
  );
}
