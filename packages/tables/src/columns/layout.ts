import { ownColumns, type ColumnKind } from './columns.ts';
import type { ScenarioRecord } from './manifest.ts';
import type { BattleRow, Row, TableName } from './rows.ts';

export type CellValue = string | number | undefined;

export interface CsvColumn {
  /** The heading. It differs from `key` where a designer's name is already a column's. */
  readonly name: string;
  readonly key: string;
  readonly source: 'field' | 'measure' | 'swept';
  /** A swept name may stand for numbers or for names. */
  readonly kind: ColumnKind | undefined;
}

/** A table's columns for a whole run: every scenario's swept names, and in `battles` their measures. */
export function layoutOf(
  table: TableName,
  scenarios: readonly Pick<ScenarioRecord, 'swept' | 'measures'>[],
): CsvColumn[] {
  const fields: Record<string, ColumnKind | undefined> = {
    scenario: 'text',
    variant: 'text',
    ...ownColumns[table],
  };
  const columns = Object.entries(fields).map(([key, kind]): CsvColumn => ({
    name: key,
    key,
    source: 'field',
    kind,
  }));
  const taken = new Set(Object.keys(fields));
  const append = (keys: string[], source: 'measure' | 'swept', kind: ColumnKind | undefined): void => {
    for (const key of new Set(keys)) {
      let name = key;
      while (taken.has(name)) name = `${source}_${name}`;
      taken.add(name);
      columns.push({ name, key, source, kind });
    }
  };
  const measures = table === 'battles' ? scenarios.flatMap((scenario) => scenario.measures) : [];
  const swept = scenarios.flatMap((scenario) => scenario.swept);
  append(measures, 'measure', 'number');
  append(swept, 'swept', undefined);
  return columns;
}

export function cellOf(row: Row, { key, source }: CsvColumn): CellValue {
  if (source === 'field') return (row as Row & Record<string, CellValue>)[key];
  return (source === 'swept' ? row.swept : (row as BattleRow).measures).get(key);
}

/** The inverse of `cellOf`, for a whole line. */
export function rowOf(table: TableName, cells: readonly CellValue[], layout: readonly CsvColumn[]): Row {
  const named = { swept: new Map<string, CellValue>(), measure: new Map<string, CellValue>() };
  const row: Record<string, unknown> = { swept: named.swept };
  if (table === 'battles') row.measures = named.measure;
  layout.forEach(({ key, source }, index) => {
    if (source === 'field') row[key] = cells[index];
    else if (cells[index] !== undefined) named[source].set(key, cells[index]);
  });
  return row as unknown as Row;
}
