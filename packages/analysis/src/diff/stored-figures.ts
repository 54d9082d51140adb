import type { FigureKind } from '@fray/abi';
import { rateEstimate, type Interval } from '@fray/stats';
import type { ResultFolder, Row, StageRow } from '@fray/tables';
import { figureQuantity } from '../sampling/figures.ts';
import type { Quantity } from '../sampling/quantities.ts';
import { FEWEST_BATTLES, MOST_VARIANTS } from './figures.ts';

export interface StoredOutcome extends Interval {
  quantity: Quantity;
  battles: number;
}

/** Where one run may give many samples, only the runs are taken to be independent. */
function share(count: number, samples: number, battles: number): Interval & { battles: number } {
  const trials = Math.min(samples, battles);
  return { ...rateEstimate((count / samples) * trials, trials), battles: trials };
}

/** Tells of each figure whose interval a result folder can give. */
export async function readFigures(
  folder: ResultFolder,
  tell: (row: Row, figure: StoredOutcome) => void,
): Promise<void> {
  const records = new Map(
    folder.manifest.scenarios
      .filter(({ contest, variants }) => contest !== 'league' && variants <= MOST_VARIANTS)
      .map((each) => [each.name, each]),
  );
  const store = (
    row: Row & { team?: string },
    of: FigureKind,
    path: string[],
    figure: Omit<StoredOutcome, 'quantity'>,
  ): void => {
    const record = records.get(row.scenario);
    if (!record || !(figure.battles >= FEWEST_BATTLES)) return;
    const isAlone =
      record.seats === 1 &&
      record.details.find(({ variant }) => variant === row.variant)?.teams[0] === row.team;
    tell(row, { ...figure, quantity: figureQuantity({ of, path, team: isAlone ? undefined : row.team }) });
  };
  for await (const row of folder.rows('breakdowns')) {
    const {
      measure,
      key,
      key_1,
      key_2,
      key_3,
      battles,
      mean: value,
      mean_low: low = -Infinity,
      mean_high: high = Infinity,
    } = row;
    const keys = key_1 === undefined ? [key] : [key_1, key_2, key_3].filter((part) => part !== undefined);
    store(row, 'mean', [measure, ...keys.map(String)], { value, low, high, battles });
  }
  for await (const row of folder.rows('choices')) {
    const { decision, option, take_rate: value, take_rate_low: low, take_rate_high: high } = row;
    store(row, 'take_rate', [decision, option], {
      value,
      low,
      high,
      battles: row.battles_taken + row.battles_passed,
    });
  }
  const stages = new Map<string, StageRow>();
  for await (const row of folder.rows('stages')) {
    if (!records.has(row.scenario)) continue;
    const key = JSON.stringify([row.scenario, row.variant, row.name]);
    const { reached = 0, cleared = 0 } = stages.get(key) ?? {};
    stages.set(key, { ...row, reached: reached + row.reached, cleared: cleared + row.cleared });
  }
  for (const row of stages.values())
    if (row.reached > 0) store(row, 'clear_rate', [row.name], share(row.cleared, row.reached, row.battles));
  for await (const row of folder.rows('attrition')) {
    const { unit, stage, death_rate: value, death_rate_low: low, death_rate_high: high } = row;
    store(row, 'death_rate', stage === '' ? [unit] : [unit, stage], {
      value,
      low,
      high,
      battles: Math.min(row.entered, row.battles),
    });
  }
  for await (const row of folder.rows('units')) {
    const { unit, team, survival_rate, entered, battles } = row;
    if (survival_rate !== undefined && unit !== team)
      store(row, 'survival_rate', [unit], share(survival_rate * entered, entered, battles));
  }
}
