import { statSync } from 'node:fs';
import { onFile } from '@fray/api/errors';
import type { Source } from '@fray/api/game';
import { checkCharacterFormat } from '@fray/api/play';

/** A file if there is one of that name; otherwise a plain word is a bundled ruleset. */
export function sourceOf(argument: string): Source {
  const isFile = onFile('read', argument, () => statSync(argument, { throwIfNoEntry: false })?.isFile());
  if (isFile) checkCharacterFormat(argument);
  return isFile || /[./\\]/.test(argument) ? argument : { ruleset: argument };
}
