import type { AttritionRow } from '../columns/rows.ts';
import { groupsOf } from './study.ts';

/** What the stages cost one team. */
export interface Toll {
  stages: string[];
  /** Those who enter most often first. */
  units: { unit: string; byStage: Map<string, AttritionRow> }[];
}

export function tollOn(rows: readonly AttritionRow[], team: string | undefined): Toll {
  const own = rows.filter((row) => row.team === team && row.stage !== '');
  const entries = (ofUnit: AttritionRow[]): number => ofUnit.reduce((sum, row) => sum + row.entered, 0);
  return {
    stages: [...new Set(own.map((row) => row.stage))],
    units: [...groupsOf(own, (row) => row.unit)]
      .sort(([, a], [, b]) => entries(b) - entries(a))
      .map(([unit, ofUnit]) => ({ unit, byStage: new Map(ofUnit.map((row) => [row.stage, row])) })),
  };
}
