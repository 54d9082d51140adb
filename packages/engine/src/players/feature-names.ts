import { required, type Build } from '@fray/abi';
import { readValue, textOf } from '../notes.ts';

export function nameOfFeature(build: Build, family: number, ...keys: number[]): string {
  // No feature is named after one particular unit or team.
  const reader = { build, unitName: () => undefined, teamName: () => undefined };
  return required(build.players?.families[family])
    .map((word) =>
      typeof word === 'string' ? word : textOf(readValue(reader, word, () => required(keys.shift()))),
    )
    .join(' ');
}
