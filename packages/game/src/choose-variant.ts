import { MAX_LEAGUE, type Build } from '@fray/abi';
import { describeVariant, variantCount } from '@fray/engine';
import { variantTitle } from '@fray/tables';
import { inputError, type InputError } from './errors.ts';

const mostListed = 10;

/** Spacing around `=` and `;`, and the order of the parts, make no difference. */
function partsOf(title: string): string[] {
  return title
    .normalize()
    .split(';')
    .map((part) => part.trim().replace(/\s*=\s*/, '='))
    .filter((part) => part !== '');
}

export function titleOf(build: Build, index: number): string {
  return variantTitle(describeVariant(build, index));
}

function* allVariants(build: Build): Generator<number> {
  for (let index = 0, count = variantCount(build); index < count; index++) yield index;
}

function choiceError(message: string, build: Build, among: Iterable<number>): InputError {
  const lines: string[] = [];
  for (const index of among) {
    if (lines.length === mostListed) {
      lines.push('...');
      break;
    }
    lines.push(`--variant ${index + 1}: ${titleOf(build, index) || 'the only one'}`);
  }
  return inputError(message, lines.join('\n'));
}

/** The variants meant by a number from 1, a title, or some parts of a title; all of them by nothing. */
export function matchingVariants(build: Build, wanted: number | string | undefined): number[] {
  const { scenario } = build.catalogue;
  const count = variantCount(build);
  if (typeof wanted === 'number' || /^\d+$/.test(wanted ?? '')) {
    const number = Number(wanted);
    if (Number.isInteger(number) && number >= 1 && number <= count) return [number - 1];
    const range = count === 1 ? 'only one variant' : `variants 1 to ${count}`;
    throw choiceError(`scenario "${scenario}" has ${range}, not ${wanted}`, build, allVariants(build));
  }
  if (build.catalogue.entrants.length > MAX_LEAGUE) {
    const message = `scenario "${scenario}" has too many pairings to search; give --variant a number`;
    throw choiceError(message, build, allVariants(build));
  }
  const parts = partsOf(wanted ?? '');
  const matches = [...allVariants(build)].filter((index) => {
    const own = parts.length === 0 ? [] : partsOf(titleOf(build, index));
    return parts.every((part) => own.includes(part));
  });
  if (matches.length > 0) return matches;
  throw choiceError(`scenario "${scenario}" has no variant \`${wanted}\``, build, allVariants(build));
}

/** The one variant that is meant. */
export function chooseVariant(build: Build, wanted: number | string | undefined): number {
  const matches = matchingVariants(build, wanted);
  const [only] = matches;
  if (only !== undefined && matches.length === 1) return only;
  const subject = wanted ? `\`${wanted}\` fits` : `scenario "${build.catalogue.scenario}" has`;
  throw choiceError(`${subject} ${matches.length} variants; name one with --variant`, build, matches);
}
