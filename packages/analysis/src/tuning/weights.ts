import type { Build } from '@fray/abi';
import {
  compileToRun,
  explaining,
  inputError,
  programOf,
  selectScenarios,
  type Game,
  type Selected,
} from '@fray/game';
import { suggest, writeText } from '@fray/parser';
import type { Weight } from '../answers.ts';
import { rankShifts } from '../diff/changes.ts';
import { pairedBudget, type ComparisonOptions } from '../diff/paired-budget.ts';
import { comparePaired } from '../diff/paired.ts';
import { AnalysisRun, withOverrides } from '../sampling/analysis-run.ts';
import { nameOf } from '../sampling/quantities.ts';
import { contendersOf, eachCombination } from '../sampling/variant-groups.ts';
import { armsFor } from './stat-builds.ts';
import { chooseStats, namesIn, weighableIn, type Weighable } from './stat-choice.ts';
import { stepped, type StatStep } from './stat-steps.ts';

export interface WeightsOptions extends ComparisonOptions {
  /** Only these: `Soldier.power`, or all that have the part `Soldier` or `power`, or cells: `Cards.*.power`. */
  readonly stat?: string | readonly string[];
  /** An amount, or `{ share: 0.1 }` of each value. Unless given it is 1, or 0.01 for a fraction. */
  readonly step?: StatStep;
}

/** A step of one is worth little, so it takes more battles to see than a run has. */
const USUAL_RUNS = 100_000;

const WHAT_IS_WEIGHED =
  'the stats of the units in play are weighed, unless they are swept, and cells named like `Moves.*.power`;\n' +
  'name anything else, such as a param, in a `tune` line: tune crit_chance in 0..1';

/**
 * Measures what a step in each stat of each unit is worth in win rate, on shared dice.
 *
 * @example
 * for (const { stat, change, low, high } of await weights(load('squads.fray'))) console.log(stat, change, low, high);
 */
export async function weights(game: Game, options: WeightsOptions = {}): Promise<Weight[]> {
  const size = typeof options.step === 'object' ? options.step.share : (options.step ?? 1);
  if (!Number.isFinite(size) || size === 0) throw inputError('`step` must be a number other than 0');
  const selected = selectScenarios([game], options.scenario);
  const program = programOf(game);
  const wanted = [options.stat ?? []].flat();
  const plans = selected.map((each) => {
    const build = compileToRun(game, each.scenario);
    return { ...each, build, weighable: weighableIn(program, each.scenario, build) };
  });
  const unknown = wanted.find((name) =>
    plans.every(({ weighable, scenario }) => chooseStats(weighable, scenario, [name]).length === 0),
  );
  if (unknown !== undefined) {
    const nearest = suggest(
      unknown,
      plans.flatMap(({ weighable }) => namesIn(weighable)),
    );
    const hint = nearest === undefined ? WHAT_IS_WEIGHED : `did you mean \`${nearest}\`?\n${WHAT_IS_WEIGHED}`;
    throw inputError(`there is no stat \`${unknown}\` to weigh`, hint);
  }

  const all = await AnalysisRun.run(options, async (analysis) => {
    const found: Weight[][] = [];
    for (const each of plans) found.push(await weighScenario(each, analysis, options));
    return found.flat();
  });
  if (all.length > 0) return all;
  const place = selected.map(({ scenario }) => writeText(scenario.name)).join(', ');
  throw inputError(`there is no stat to weigh in ${place}`, WHAT_IS_WEIGHED);
}

async function weighScenario(
  selected: Selected & { build: Build; weighable: Weighable },
  analysis: AnalysisRun,
  options: WeightsOptions,
): Promise<Weight[]> {
  const { game, scenario, build, weighable } = selected;
  const wanted = [options.stat ?? []].flat();
  const budget = pairedBudget(analysis, options, scenario, USUAL_RUNS);
  const found: Omit<Weight, 'distinguishable'>[] = [];

  const stats = chooseStats(weighable, scenario, wanted).flatMap(
    (each) => explaining(game, () => stepped(scenario, each, options.step)) ?? [],
  );
  const armsOf = armsFor(game, scenario, build, stats);

  for (const stat of stats) {
    const { name, value, step } = stat;
    await analysis.begin(`${scenario.name}: ${name}`);
    const arms = armsOf(stat);
    const raised = withOverrides(game, value === undefined ? [] : [`${name}=${value + step}`]);
    const sampler = analysis.samplerOf({ game: raised, scenario }, selected);

    for (const whole of eachCombination(build)) {
      const teams = contendersOf(whole);
      const owner = teams.find((team) => stat.teams.includes(team));
      if (owner === undefined && stat.isSwept) continue;
      const team = owner ?? teams[0] ?? '';
      const group = {
        ...whole,
        variants: whole.variants.filter((variant) => variant.teams.includes(team)),
      };
      const seed = analysis.seedOf(scenario);
      const { shifts } = await comparePaired(group, group, { sampler, seed, ...arms, budget });
      const shift = shifts.find(({ outcome }) => outcome === nameOf({ kind: 'win_rate', team }));
      if (shift)
        found.push({
          scenario: scenario.name,
          stat: name,
          value,
          step,
          team,
          shared: stat.seats.size > 1,
          ...shift,
        });
    }
  }
  return rankShifts(found);
}
