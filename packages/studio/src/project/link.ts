import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { withCommas } from '@fray/abi';
import { digestOf, inputError } from '@fray/game';
import { packProject, unpackProject, type Project } from './archive.ts';

/** Mail and chat programs cut longer ones, and many cut far shorter ones. */
const MOST_CHARACTERS = 32_000;

/** A zip's own checksums do not cover the names of its files. */
function checkOf(packed: string): string {
  return digestOf(packed).slice(0, 8);
}

/** What follows the `#` of a link: `fray1.`, a checksum, and the project's zip. Undefined if the project is too large for one. */
export function fragmentOf(project: Project): string | undefined {
  const packed = toBase64url(packProject(project));
  return packed.length <= MOST_CHARACTERS ? `fray1.${checkOf(packed)}.${packed}` : undefined;
}

export function projectInLink(link: string): Project {
  // Mail programs wrap long lines, and a sentence may end right after the link.
  const [, format, check, packed] = /#fray(\d+)\.(\w*)\.?([\w-]*)/.exec(link.replace(/\s/g, '')) ?? [];
  if (packed === undefined)
    throw inputError('this is not a link to a Fray project', 'Such a link has `#fray1.` in it.');
  if (format !== '1')
    throw inputError(`this link was made by a newer Fray (format ${format})`, 'Update Fray to open it.');
  if (packed.length > MOST_CHARACTERS)
    throw inputError(
      `this link is longer than the limit of ${withCommas(MOST_CHARACTERS)} characters`,
      'Ask for a zip.',
    );
  if (check !== checkOf(packed))
    throw inputError(
      'this link is damaged: it was cut short or changed on its way',
      'Ask for it again, or for a zip.',
    );
  return unpackProject('this link', fromBase64url(packed));
}
