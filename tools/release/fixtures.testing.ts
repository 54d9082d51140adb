import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '@fray/node';
import { folderWith } from '@fray/node/testing';

/** What the first release read and wrote. Nothing in it may be edited or made again with a later Fray. */
export const fixturesFolder = join(homeFolder, 'tools', 'release', 'fixtures');

/** A fresh copy of one of its folders, for commands to write into. */
export function copyOf(name: string): string {
  const folder = folderWith();
  cpSync(join(fixturesFolder, name), folder, { recursive: true });
  return folder;
}

/** The others are made of figures, which the release did not count. */
export function isTableOfTheRelease(file: string): boolean {
  return file.endsWith('.csv') && !['breakdowns.csv', 'choices.csv', 'attrition.csv'].includes(file);
}
