import { openWorkbook, suggestDeclarations, Unreadable, type ImportChoice } from '@fray/checker';
import { diagnosedError } from '@fray/game';
import { sourceTokens, type SourceToken } from '@fray/parser';
import { dirname, relative } from 'pathe';
import { packProject, unpackProject, type Project } from '../../project/archive.ts';
import { fragmentOf, projectInLink } from '../../project/link.ts';
import type { Job } from '../desk.ts';

export function unpack(_: Job, what: string, bytes: Uint8Array): Project {
  return unpackProject(what, bytes);
}

export function readLink(_: Job, link: string): Project {
  return projectInLink(link);
}

export function pack(_: Job, project: Project): Uint8Array {
  return packProject(project);
}

export function fragment(_: Job, project: Project): string | undefined {
  return fragmentOf(project);
}

/** The lines that load a data file into a file of rules. */
export function suggest({ desk }: Job, rules: string, data: string, choice: ImportChoice): string {
  const { text, diagnostics, sources } = suggestDeclarations(
    rules,
    relative(dirname(rules), data),
    desk.host.files,
    choice,
  );
  if (text === undefined) throw diagnosedError(diagnostics, sources);
  return text;
}

/** None if the file is no workbook that can be read, which `suggest` explains. */
export function sheetNames(_: Job, name: string, bytes: Uint8Array): string[] {
  try {
    return openWorkbook(name, bytes).sheets.map((sheet) => sheet.name);
  } catch (error) {
    if (error instanceof Unreadable) return [];
    throw error;
  }
}

/** Keywords depend on their place, so only the parser can colour them. */
export function tokens(_: Job, text: string): Pick<SourceToken, 'role' | 'start' | 'end'>[] {
  return sourceTokens('', text).tokens.flatMap(({ role, start, end }) =>
    role === 'name' || role === 'symbol' ? [] : { role, start, end },
  );
}
