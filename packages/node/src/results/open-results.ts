import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { changedTable, readTable } from '@fray/api';
import { inputError, missingPath } from '@fray/game';
import { manifestName, type Dialect, type ResultFolder } from '@fray/tables';
import { CsvError, parse } from 'csv-parse';
import { diskFiles } from '../files/disk-files.ts';
import { fileError } from '../files/file-errors.ts';
import { readManifest } from './manifest-file.ts';

/** Opens a result folder, whatever delimiter and decimal mark it was written with. */
export function openResults(folder: string): ResultFolder {
  if (!existsSync(folder)) throw missingPath(diskFiles(), folder);
  if (!existsSync(join(folder, manifestName))) {
    const message = `${folder} is not a result folder: it has no ${manifestName}`;
    throw inputError(message, 'make one with: fray run FILE --out FOLDER');
  }
  const manifest = readManifest(folder, 'run the scenarios again into a new folder');
  return {
    folder,
    manifest,
    rows(table) {
      const path = join(folder, `${table}.csv`);
      return readTable(manifest, table, path, () => recordsIn(path, manifest.dialect));
    },
  };
}

async function* recordsIn(path: string, { delimiter }: Dialect): AsyncGenerator<string[]> {
  const file = createReadStream(path);
  const records = file.pipe(parse({ delimiter, bom: true, skip_empty_lines: true }));
  file.on('error', (error) => records.destroy(error));
  try {
    yield* records;
  } catch (error) {
    throw error instanceof CsvError
      ? changedTable(path, `row ${Number(error.records) + 1} is broken`)
      : fileError(error, 'read', path);
  } finally {
    file.destroy();
  }
}
