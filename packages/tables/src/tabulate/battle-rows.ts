import { DRAW, TIMEOUT } from '@fray/abi';
import type { Variant } from '@fray/engine';
import type { BattleRows } from '@fray/runner';
import type { BattleRow } from '../columns/rows.ts';
import { rowStart, teamsText, type Emit, type TabulatedScenario } from './tabulated-scenario.ts';

const noMeasures: ReadonlyMap<string, number> = new Map();

export function emitBattleRows(
  tabulated: TabulatedScenario,
  columns: BattleRows,
  variant: Variant,
  emit: Emit,
): void {
  const { scenario, swept } = rowStart(tabulated, variant);
  const teams = teamsText(variant);
  const names = tabulated.catalogue.measures;
  const measuresAt = (index: number): Map<string, number> => {
    const measures = new Map<string, number>();
    names.forEach((name, column) => {
      const value = columns.measures[column]?.[index] ?? NaN;
      if (!Number.isNaN(value)) measures.set(name, value);
    });
    return measures;
  };
  for (const [index, ending] of columns.outcomes.entries()) {
    const outcome = outcomeText(ending, variant);
    const row: BattleRow = {
      scenario,
      variant: variant.label,
      teams,
      battle: columns.first + index,
      outcome,
      winner: outcome === 'win' ? (variant.teams[ending] ?? '') : '',
      rounds: columns.rounds[index] ?? 0,
      measures: names.length === 0 ? noMeasures : measuresAt(index),
      swept,
    };
    emit({ table: 'battles', row });
  }
}

function outcomeText(ending: number, { contenders }: Variant): string {
  if (ending === DRAW) return 'draw';
  if (ending === TIMEOUT) return 'timeout';
  return ending < contenders ? 'win' : 'loss';
}
