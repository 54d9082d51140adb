import type { Catalogue } from '@fray/abi';
import type { Program, Scenario } from '@fray/checker';
import type { Variant } from '@fray/engine';
import type { Row, Rows, TableName } from '../columns/rows.ts';

/** The scenario whose results are being turned into rows. */
export interface TabulatedScenario {
  /** As the tables give it. */
  readonly name: string;
  readonly program: Program;
  readonly scenario: Scenario;
  readonly catalogue: Catalogue;
  /** The half-width that it was sampled to, unless it had a fixed number of runs. */
  readonly precision: number | undefined;
  replayCommand(variant: Variant, battle: number): string;
}

/** A row with the name of its table. */
export type TableRow = { [Table in TableName]: { table: Table; row: Rows[Table] } }[TableName];

/** Takes rows one by one, since a variant may have millions. */
export type Emit = (row: TableRow) => void;

export function addRows<Table extends TableName>(
  into: TableRow[],
  table: Table,
  rows: readonly Rows[Table][],
): void {
  rows.forEach((row) => into.push({ table, row } as TableRow));
}

export function rowStart({ name, catalogue }: TabulatedScenario, { label, values }: Variant): Row {
  const swept = new Map<string, number | string>();
  catalogue.swept.forEach((sweptName, index) => swept.set(sweptName, values[index] ?? ''));
  return { scenario: name, variant: label, swept };
}

export function teamsText(variant: Variant): string {
  return variant.teams.join(' vs ');
}

export function ratio(part: number, whole: number): number | undefined {
  return whole === 0 ? undefined : part / whole;
}
