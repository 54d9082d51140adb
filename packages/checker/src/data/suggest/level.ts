import { entryOf, plural } from '@fray/abi';
import { writeText } from '@fray/parser';
import { keyToWrite } from '../maps/paint.ts';
import type { TileMap } from '../maps/tile-map.ts';

/** With more kinds of tile than this, whole layers are listed in place of those that have only a number. */
const MAX_NUMBERS = 30;

/** A level whose legend lists all that the maps hold, with a meaning to change for each. */
export function suggestLevel(title: string, head: string, maps: TileMap[]): string {
  const found = new Map<
    string,
    { count: number; layers: Set<string>; isObject: boolean; isNumber: boolean }
  >();
  for (const layer of maps.flatMap(({ layers }) => layers)) {
    for (const { key, area } of layer.marks()) {
      const isNumber = !area && key.names.length === 0;
      const tally = entryOf(found, keyToWrite(key, layer), () => ({
        count: 0,
        layers: new Set<string>(),
        isObject: !!area,
        isNumber,
      }));
      tally.count += 1;
      for (const name of layer.names.slice(0, 1)) tally.layers.add(name);
    }
  }
  const numbered = [...found.values()].filter(({ isNumber }) => isNumber);
  const byLayer =
    numbered.length > MAX_NUMBERS
      ? new Set(numbered.flatMap(({ layers }) => [...layers]))
      : new Set<string>();
  const entries = [...found]
    .sort(
      ([a, first], [b, second]) =>
        Number(second.isNumber) - Number(first.isNumber) || (first.isNumber ? parseInt(a) - parseInt(b) : 0),
    )
    .filter(([, { isNumber }]) => !isNumber || byLayer.size === 0)
    .map(([key, { count, layers, isObject }]) => {
      const where = layers.size > 0 ? ` in ${[...layers].slice(0, 5).map(writeText).join(', ')}` : '';
      return `${key} = ${isObject ? 'nothing' : 'floor'} # ${count} ${plural(count, isObject ? 'object' : 'tile')}${where}`;
    });
  const numbersIn = (layer: string): string =>
    asRanges(
      [...found].flatMap(([key, { isNumber, layers }]) =>
        isNumber && layers.has(layer) ? [parseInt(key)] : [],
      ),
    );
  const lines = [
    ...[...byLayer].map((name) => `layer ${writeText(name)} = floor # tiles ${numbersIn(name)}`),
    ...entries,
    'else = floor',
  ];
  return [
    ...(maps.some(({ shape }) => typeof shape === 'object') ? ['rules { grid hex }', ''] : []),
    '# Say which of these are `wall`, a terrain, a unit, or a start such as "1" or "@".',
    `${maps.length > 1 ? 'levels' : 'level'} ${title} ${head} {`,
    '  legend {',
    ...lines.map((line) => `    ${line}`),
    '  }',
    '}',
  ].join('\n');
}

/** `1..4, 7`. */
function asRanges(numbers: number[]): string {
  const all = new Set(numbers);
  const endOf = (first: number): number => {
    let last = first;
    while (all.has(last + 1)) last += 1;
    return last;
  };
  const firsts = numbers.filter((number) => !all.has(number - 1)).sort((a, b) => a - b);
  return firsts.map((first) => (endOf(first) === first ? first : `${first}..${endOf(first)}`)).join(', ');
}
