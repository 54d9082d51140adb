import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { required } from '@fray/abi';
import { digestOf, inputError } from '@fray/game';
import { packProject, routes } from '@fray/studio';
import { onFile } from '../files/file-errors.ts';
import { writeFileAtomically } from '../files/pending-file.ts';
import type { ProjectFolder } from './project-folder.ts';
import { siteFiles } from './site.ts';

function isEarlierExport(folder: string): boolean {
  const page = join(folder, 'index.html');
  return (
    existsSync(page) &&
    onFile('read', page, () => readFileSync(page, 'utf8')).includes('content="Fray studio"')
  );
}

/** Writes the studio as a static site. Gives the files of the project that it holds. */
export function exportStudio(project: ProjectFolder | undefined, folder: string): string[] {
  if (folder === '') throw inputError('the name of the folder to export to is empty');
  const paths = Object.keys(project?.list() ?? {});
  // The name, and not the place on this machine, so that work in a browser outlives an export from elsewhere.
  const site = siteFiles({
    isServed: false,
    project: project && { id: digestOf(project.name).slice(0, 16), name: project.name },
  });
  if (project) {
    if (paths.length === 0) throw inputError(`there are no .fray files in ${project.root}`);
    const files = new Map(paths.map((path) => [path, required(project.read(path))]));
    site.set(routes.exported, () => packProject({ name: project.name, files }));
  }
  const present = existsSync(folder) ? onFile('read', folder, () => readdirSync(folder)) : [];
  const clash = [...site.keys()].find((name) => present.length > 0 && existsSync(join(folder, name)));
  if (clash && !isEarlierExport(folder))
    throw inputError(
      `${join(folder, clash)} is not of an earlier export, and would be overwritten`,
      'name another folder',
    );
  // The page comes first, so that an export that is cut short is known for one.
  const names = [...site.keys()].sort((a, b) => Number(b === 'index.html') - Number(a === 'index.html'));
  for (const name of names) writeFileAtomically(join(folder, name), required(site.get(name))());
  return paths;
}
