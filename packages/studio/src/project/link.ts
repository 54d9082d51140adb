import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { withCommas } from '@fray/abi';
import { inputError } from '@fray/game';
import { packProject, unpackProject, type Project } from './archive.ts';

/** Mail and chat programs cut longer ones, and many cut far shorter ones. */
const MOST_CHARACTERS = 32_000;

/** What follows the `#` of a link: `fray1.`, and the project's zip. Undefined if the project is too large for one. */
export function fragmentOf(project: Project): string | undefined {
  const fragment = `fray1.${toBase64url(packProject(project))}`;
  return fragment.length <= MOST_CHARACTERS ? fragment : undefined;
}

export function projectInLink(link: string): Project {
  // Mail programs wrap long lines.
  const [, format, packed] = /#fray(\d+)\.(.*)/.exec(link.replace(/\s/g, '')) ?? [];
  if (packed === undefined)
    throw inputError('this is not a link to a Fray project', 'Such a link has `#fray1.` in it.');
  if (format !== '1')
    throw inputError(`this link was made by a newer Fray (format ${format})`, 'Update Fray to open it.');
  if (packed.length > MOST_CHARACTERS)
    throw inputError(
      `this link is longer than the limit of ${withCommas(MOST_CHARACTERS)} characters`,
      'Ask for a zip.',
    );
  let bytes: Uint8Array;
  try {
    bytes = fromBase64url(packed);
  } catch {
    throw inputError(
      'this link is damaged: it was cut short or changed on its way',
      'Ask for it again, or for a zip.',
    );
  }
  return unpackProject('this link', bytes);
}
