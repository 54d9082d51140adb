import { required } from '@fray/abi';
import { compileScenario } from '@fray/compiler';
import type { Variant } from '@fray/engine';
import {
  diagnosedError,
  explainFailure,
  explaining,
  hostOf,
  inputError,
  programOf,
  selectScenarios,
  shellWord,
  type Game,
  type Selected,
} from '@fray/game';
import { writeText } from '@fray/parser';
import type { ExactRow, ExactTables } from '../answers.ts';
import { AnalysisRun, type AnalysisOptions } from '../sampling/analysis-run.ts';
import { eachVariant } from '../sampling/variant-groups.ts';
import { distributionRows, distributionsOf, measureRow } from './measures.ts';
import { compileForOdds, solveVariant, type Odds } from './solve.ts';

const EXACT_TABLES = ['summary', 'measures', 'distribution'] as const;

export interface SolveOptions<Table extends keyof ExactTables = 'summary'> extends Pick<
  AnalysisOptions,
  'scenario' | 'signal' | 'onProgress'
> {
  /** Which rows to give; the odds of `summary` unless given. */
  readonly table?: Table;
  /** How many times the usual work, which is a few seconds', to spend on a variant before refusing it. */
  readonly effort?: number;
}

/**
 * Works out exact odds, without sampling. Throws an `InputError` for a battle with too many states.
 *
 * @example
 * for (const row of await solve(load('duel.fray'))) console.log(row.team, row.win_rate, row.mean_rounds);
 * for (const row of await solve(load('duel.fray'), { table: 'distribution' })) console.log(row.value, row.at_least);
 */
export async function solve<Table extends keyof ExactTables = 'summary'>(
  game: Game,
  options: SolveOptions<Table> = {},
): Promise<ExactTables[Table][]> {
  let rows: ExactTables[Table][] = [];
  for (const selected of selectScenarios([game], options.scenario)) {
    rows = rows.concat(await solveScenario(selected, options));
  }
  return rows;
}

export function solveScenario<Table extends keyof ExactTables = 'summary'>(
  selected: Selected,
  options: SolveOptions<Table>,
): Promise<ExactTables[Table][]> {
  const { game, scenario } = selected;
  const { table = 'summary', effort = 1 } = options;
  return AnalysisRun.run({ ...options, workers: 1 }, async (analysis) => {
    if (!EXACT_TABLES.includes(table))
      throw inputError(`\`table\` must be one of ${EXACT_TABLES.join(', ')}`);
    if (!Number.isFinite(effort) || effort <= 0) throw inputError('`effort` must be a number above 0');
    await analysis.begin(scenario.name);
    const program = programOf(game);
    const build = explaining(game, () =>
      table === 'summary'
        ? compileForOdds(program, scenario)
        : compileScenario(program, scenario, { dice: 'asked' }),
    );
    const pause = (states: number): Promise<void> => analysis.pause(states, 'states');
    const rows: ExactTables[keyof ExactTables][][] = [];
    for (const { title, variants } of eachVariant(build)) {
      for (const variant of variants) {
        const odds = await solveVariant(build, variant.index, pause, effort).catch((error) => {
          throw explainFailure(error, game, { scenario, build });
        });
        if (odds.kind === 'refused') throw refusal(selected, title, odds.reason, !build.catalogue.looksAhead);
        const { swept, measures } = build.catalogue;
        const place = { scenario: scenario.name, variant: variant.label };
        const values = { swept: new Map(swept.map((name, at) => [name, variant.values[at] ?? ''])) };
        const placed = <Row>(own: Row[]): (typeof place & Row & typeof values)[] =>
          own.map((row) => ({ ...place, ...row, ...values }));
        if (table === 'summary') rows.push(placed(summaryRows(variant, odds)));
        else {
          const distributions = distributionsOf(odds, measures);
          const summaries = distributions.map((each) => ({ ...measureRow(each), left_over: odds.leftOver }));
          rows.push(
            table === 'measures' ? placed(summaries) : placed(distributions.flatMap(distributionRows)),
          );
        }
      }
    }
    return rows.flat() as ExactTables[Table][];
  });
}

function refusal({ game, scenario }: Selected, title: string, reason: string, mayYield: boolean): Error {
  const where = title === '' ? '' : ` for ${title}`;
  const message = `scenario ${writeText(scenario.name)} is too large to solve exactly${where}: ${reason}`;
  const command = `fray run ${shellWord(hostOf(game), game.file)} --scenario ${shellWord(hostOf(game), scenario.name)}`;
  const hint = `${mayYield ? 'allow more work with `--effort`, or ' : ''}sample it instead: ${command}`;
  return diagnosedError([{ severity: 'error', message, span: scenario.span, hint }], programOf(game).sources);
}

function summaryRows(
  { teams, contenders }: Variant,
  odds: Odds,
): Omit<ExactRow, 'scenario' | 'variant' | 'swept'>[] {
  return teams.slice(0, contenders).map((team, seat) => ({
    team,
    opponent: teams.toSpliced(seat, 1).join('; '),
    win_rate: required(odds.wins[seat]),
    loss_rate: odds.wins.toSpliced(seat, 1).reduce((sum, rate) => sum + rate, 0),
    draw_rate: odds.draw,
    timeout_rate: odds.timeout,
    mean_rounds: odds.meanRounds,
    left_over: odds.leftOver,
    states: odds.states,
  }));
}
