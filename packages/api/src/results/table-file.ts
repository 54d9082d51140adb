import type { PendingFolder } from '@fray/game';
import {
  CsvLines,
  csvText,
  type CsvColumn,
  type Dialect,
  type Row,
  type RunManifest,
  type TableName,
} from '@fray/tables';

export interface TableFile {
  add(row: Row): void;
  /** Writes the last rows, and gives the table's entry in `run.json`. */
  finish(): RunManifest['tables'][number];
}

const bufferedBytes = 1 << 16;

export function tableFile(
  name: TableName,
  folder: PendingFolder,
  layout: readonly CsvColumn[],
  dialect: Dialect,
): TableFile {
  const lines = new CsvLines(layout, dialect);
  let heading = csvText([layout.map((column) => column.name)], dialect);
  let rows = 0;
  const flush = (): void => {
    folder.append(`${name}.csv`, heading + lines.take());
    heading = '';
  };
  return {
    add(row) {
      lines.add(row);
      rows++;
      if (lines.size >= bufferedBytes) flush();
    },
    finish() {
      flush();
      return { name, rows, sha256: folder.digest(`${name}.csv`) };
    },
  };
}
