import type { VariantResult } from '@fray/runner';
import { createInspectors } from '../findings/index.ts';
import type { Finding, TableName } from '../tables/index.ts';
import { measureRows } from './measure-rows.ts';
import { drawnPickRows } from './pick-rows.ts';
import { rollupOf } from './rollups.ts';
import { stageRows } from './stage-rows.ts';
import { rowStart, type Subject, type TableRow } from './subject.ts';
import { summaryRows } from './summary-rows.ts';
import { addUnitRows } from './unit-rows.ts';

/** Turns one scenario's results into rows as they come, keeping nothing that grows with the variants. */
export interface Tabulator {
  add(result: VariantResult): TableRow[];
  findings(): Finding[];
}

export function createTabulator(subject: Subject, wanted: ReadonlySet<TableName>): Tabulator {
  const { catalogue } = subject;
  const rollup = rollupOf(subject);
  const inspectors = createInspectors(subject);
  return {
    add(result) {
      const { variant, tally } = result;
      const start = rowStart(subject, variant);
      const summary = summaryRows(start, result);
      const rows: TableRow[] = [];
      for (const row of summary) rows.push({ table: 'summary', row });
      if (tally.details) addUnitRows(rows, start, result, wanted);
      if (wanted.has('measures')) {
        for (const row of measureRows(start, result, catalogue)) rows.push({ table: 'measures', row });
      }
      if (wanted.has('stages'))
        for (const row of stageRows(start, result)) rows.push({ table: 'stages', row });
      if (catalogue.randomSides.length > 0) {
        for (const row of drawnPickRows(start, result, catalogue)) rows.push({ table: 'picks', row });
      }
      for (const row of rollup?.(start, variant, summary) ?? []) rows.push(row);
      for (const inspector of inspectors) inspector.add(result, rows);
      return rows.filter(({ table }) => wanted.has(table));
    },
    findings: () => inspectors.flatMap((inspector) => inspector.findings()),
  };
}
