import { writeName } from '@fray/parser';

function wordsOf(text: string): string[] {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** `marsh-beasts` gives `MarshBeasts`. */
export function titleFor(text: string): string {
  const title = wordsOf(text)
    .map((word) => word.replace(/^./u, (first) => first.toUpperCase()))
    .join('');
  return title !== '' && writeName(title) === title ? title : `Data${title}`;
}

/** `Hit Points` gives `hit_points`. */
export function identifierFor(heading: string): string {
  return wordsOf(heading).join('_').toLowerCase();
}
