import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '@fray/node';
import { distFolder, type Output } from './dist-folder.ts';

const libraryFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licence texts of every library that the bundles inline. Libraries that share a text are listed together. */
export function licenceNotices(inputs: readonly string[]): Output {
  const folders = new Set(inputs.flatMap((input) => libraryFolder.exec(input)?.[0] ?? []));
  const librariesByText = new Map<string, string[]>();
  for (const folder of [...folders].sort()) {
    const { title, text } = licenceOf(join(homeFolder, folder));
    librariesByText.set(text, [...(librariesByText.get(text) ?? []), title]);
  }
  const sections = [...librariesByText].map(([text, titles]) => `${titles.join('\n')}\n\n${text}\n`);
  return {
    path: join(distFolder, 'THIRD-PARTY-NOTICES.txt'),
    content: ['Fray includes the following libraries.\n', ...sections].join(`\n${'-'.repeat(80)}\n\n`),
  };
}

function licenceOf(folder: string): { title: string; text: string } {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<string, unknown>;
  const texts = readdirSync(folder)
    .filter((name) => /^(licen[cs]e|notice|copying)/i.test(name))
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8').trim());
  if (texts.length === 0 && typeof manifest.license !== 'string')
    throw new Error(`${folder} has no licence.`);
  return {
    title: `${manifest.name} ${manifest.version}`,
    text: texts.join('\n\n') || `Published under the ${manifest.license} licence.`,
  };
}
