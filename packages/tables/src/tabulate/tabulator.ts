import type { VariantResult } from '@fray/runner';
import type { Finding } from '../columns/manifest.ts';
import type { TableName } from '../columns/rows.ts';
import { createInspectors } from '../findings/inspectors.ts';
import { distributionRows } from './distribution-rows.ts';
import { attritionRows, breakdownRows, choiceRows } from './figure-rows.ts';
import { measureRows } from './measure-rows.ts';
import { openActions } from './open-actions.ts';
import { drawnPickRows } from './pick-rows.ts';
import { rollupOf } from './rollups.ts';
import { stageRows } from './stage-rows.ts';
import { summaryRows } from './summary-rows.ts';
import { addRows, rowStart, type Emit, type TableRow, type TabulatedScenario } from './tabulated-scenario.ts';
import { emitUnitRows } from './unit-rows.ts';

/** Turns one scenario's results into rows as they come, keeping nothing that grows with the variants. */
export interface Tabulator {
  add(result: VariantResult, emit: Emit): void;
  findings(): Finding[];
}

export function createTabulator(tabulated: TabulatedScenario, wanted: ReadonlySet<TableName>): Tabulator {
  const { catalogue } = tabulated;
  const rollup = rollupOf(tabulated);
  const actionsOpenTo = openActions(tabulated);
  const inspectors = createInspectors(tabulated);
  const [hasMeasures, hasStages] = [wanted.has('measures'), wanted.has('stages')];
  const hasDraws = catalogue.randomSides.length > 0;
  return {
    add(result, emit) {
      const start = rowStart(tabulated, result.variant);
      // Some are made for the findings and the rollups, wanted or not.
      const summary = summaryRows(start, result, tabulated.precision);
      const rows: TableRow[] = [];
      addRows(rows, 'summary', summary);
      if (hasMeasures) addRows(rows, 'measures', measureRows(start, result, catalogue));
      if (hasStages) addRows(rows, 'stages', stageRows(start, result));
      if (wanted.has('breakdowns')) addRows(rows, 'breakdowns', breakdownRows(start, result));
      if (wanted.has('choices')) addRows(rows, 'choices', choiceRows(start, result));
      if (wanted.has('attrition')) addRows(rows, 'attrition', attritionRows(start, result));
      if (wanted.has('distribution'))
        addRows(rows, 'distribution', distributionRows(start, result, catalogue));
      if (hasDraws) addRows(rows, 'picks', drawnPickRows(start, result, catalogue));
      if (rollup) for (const row of rollup(start, result.variant, summary)) rows.push(row);
      inspectors.forEach((inspector) => inspector.add(result, rows));
      rows.forEach((row) => wanted.has(row.table) && emit(row));
      emitUnitRows(start, result, wanted, actionsOpenTo, emit);
    },
    findings: () => inspectors.flatMap((inspector) => inspector.findings()),
  };
}
