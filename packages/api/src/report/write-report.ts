import type { Host } from '@fray/game';
import { reportPage } from '@fray/report';
import { manifestName, readStudies, type ResultFolder } from '@fray/tables';
import { addRecordings } from './recordings.ts';

/** A result folder's page. It carries battles if the game's files are at hand, as the run read them. */
export async function reportOf(
  host: Host,
  results: ResultFolder,
  onNote?: (text: string) => void,
): Promise<string> {
  const studies = await readStudies(results);
  await addRecordings(host, results.manifest, studies, onNote);
  return reportPage(host, results.manifest, studies);
}

/** Writes that page, and gives its path. */
export async function writeReport(
  host: Host,
  folder: string,
  onNote?: (text: string) => void,
): Promise<string> {
  const page = await reportOf(host, await host.store.openResults(folder), onNote);
  const path = host.files.resolve(`${folder}/${manifestName}`, 'report.html');
  host.store.write(path, page);
  return path;
}
