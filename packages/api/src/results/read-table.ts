import { inputError, type InputError } from '@fray/game';
import {
  layoutOf,
  rowOf,
  unescapeFormula,
  type CellValue,
  type CsvColumn,
  type Dialect,
  type Rows,
  type RunManifest,
  type TableName,
} from '@fray/tables';

/** The rows of a table of a result folder, from the records of its file, which is opened only if the run has it. */
export async function* readTable<Table extends TableName>(
  { tables, scenarios, dialect }: RunManifest,
  table: Table,
  path: string,
  open: () => Iterable<string[]> | AsyncIterable<string[]>,
): AsyncGenerator<Rows[Table]> {
  const listed = tables.find(({ name }) => name === table);
  if (!listed) return;
  const layout = layoutOf(table, scenarios);
  let line = 0;
  for await (const record of open()) {
    if (++line === 1) {
      const isExpected = (name: string, index: number): boolean =>
        unescapeFormula(name) === layout[index]?.name;
      if (record.length !== layout.length || !record.every(isExpected))
        throw changedTable(path, 'its columns differ');
      continue;
    }
    const cells = layout.map((column, index) => readCell(record[index] ?? '', column, dialect));
    const bad = layout.find((_, index) => Number.isNaN(cells[index]));
    if (bad) throw changedTable(path, `\`${bad.name}\` in row ${line} is not a number`);
    yield rowOf(table, cells, layout) as Rows[Table];
  }
  const rows = Math.max(0, line - 1);
  if (rows !== listed.rows) throw changedTable(path, `it has ${rows} rows, not ${listed.rows}`);
}

function readCell(text: string, { kind }: CsvColumn, { decimal }: Dialect): CellValue {
  if (kind === 'text') return unescapeFormula(text);
  if (text === '') return undefined;
  const digits = text.replace(decimal, '.');
  const value = Number(digits);
  if (kind === undefined)
    return Number.isFinite(value) && String(value) === digits ? value : unescapeFormula(text);
  return Number.isFinite(value) && (decimal === '.' || !text.includes('.')) ? value : NaN;
}

export function changedTable(path: string, how: string): InputError {
  return inputError(
    `${path} is not as the run wrote it: ${how}`,
    'run the scenarios again into a new folder',
  );
}
