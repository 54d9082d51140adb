import { required, type Build } from '@fray/abi';
import type { Scenario } from '@fray/checker';
import { compileToRun, type Game } from '@fray/game';
import type { Pairing } from '../diff/paired.ts';
import type { SteppedStat } from './stat-steps.ts';
import { currentExpression, currentNumber, reaching } from './targets.ts';

type Arms = Pick<Pairing, 'before' | 'after' | 'knobs'>;

/** A knob holds one number, which must not stand in for a formula, or for what a unit has from the unit that it is based on. */
function canBeKnob(scenario: Scenario, { target, scenario: raised }: SteppedStat): boolean {
  if (raised.contest !== scenario.contest || currentExpression(scenario, target)?.kind !== 'constant')
    return false;
  return target.kind === 'unit'
    ? reaching(target).filter(({ kind }) => kind === 'unit').length === 1
    : target.kind === 'cell';
}

/** Gives what plays a scenario without and with each stat's step. Most stats are knobs of one build, and the rest need their own. */
export function armsFor(
  game: Game,
  scenario: Scenario,
  plain: Build,
  stats: SteppedStat[],
): (stat: SteppedStat) => Arms {
  const knobs = stats.filter((stat) => canBeKnob(scenario, stat));
  const places = new Map(knobs.map((stat, at) => [stat, at]));
  const usual = knobs.map(({ value }) => required(value));
  const raised = knobs.map((stat) => required(currentNumber(stat.scenario, stat.target)));
  const ranges = knobs.map(({ target }, at) => {
    const ends = [required(usual[at]), required(raised[at])];
    return { target, low: Math.min(...ends), high: Math.max(...ends), whole: ends.every(Number.isInteger) };
  });
  let shared: Build | undefined;
  return (stat) => {
    const at = places.get(stat);
    if (at === undefined) return { before: plain, after: compileToRun(game, stat.scenario) };
    shared ??= compileToRun(game, scenario, { knobs: ranges });
    return {
      before: shared,
      after: shared,
      knobs: { before: usual, after: usual.with(at, required(raised[at])) },
    };
  };
}
