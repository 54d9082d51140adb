import { withCommas } from '@fray/abi';
import type { NamedCount } from '../columns/manifest.ts';
import { percentBound, roundedBound } from '../text/bounds.ts';
import { percent, rounded } from '../text/numbers.ts';
import type { Estimate, Value } from './study.ts';

export function rateRange({ low, high }: Estimate): string {
  return `${percentBound(low, 1, 'low')}% to ${percentBound(high, 1, 'high')}%`;
}

export function amountRange({ low, high }: Pick<Estimate, 'low' | 'high'>): string {
  return low === high
    ? `${rounded(low)} to ${rounded(high)}`
    : `${roundedBound(low, 'low')} to ${roundedBound(high, 'high')}`;
}

export function rateWithRange(estimate: Estimate): string {
  return `${percent(estimate.value)} (${rateRange(estimate)})`;
}

/** How far two rates lie apart, in percentage points. */
export function pointsApart(difference: number): string {
  return Math.abs(100 * difference).toFixed(1);
}

/** The same with its sign. */
export function points(difference: number): string {
  return `${difference < 0 ? '−' : '+'}${pointsApart(difference)}`;
}

/** The two most frequent, with their shares, and how many are left. */
export function leadingCounts(counts: readonly NamedCount[], enclose: (share: string) => string): string {
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const named = counts
    .slice(0, 2)
    .map(({ name, count }) => (count === total ? name : `${name} ${enclose(percent(count / total, 0))}`));
  return [...named, ...(counts.length > 2 ? [`${withCommas(counts.length - 2)} more`] : [])].join(', ');
}

export function figure(value: number | undefined, format: (value: number) => string = rounded): string {
  return value === undefined ? '–' : format(value);
}

export function valueText(value: Value): string {
  return typeof value === 'string' ? value : String(Number(value.toPrecision(10)));
}

/** `Bo.attack=3; die_sides=6` as `Bo.attack = 3, die_sides = 6`. */
export function settingText(names: readonly string[], values: readonly Value[]): string {
  return values.map((value, index) => `${names[index]} = ${valueText(value)}`).join(', ');
}

export function shortened(text: string, most: number): string {
  const characters = [...text];
  if (characters.length <= most) return text;
  // Names often differ only at the end: Soldier 1, Soldier 2.
  const tail = Math.floor(most / 3);
  return `${characters.slice(0, most - tail - 1).join('')}…${characters.slice(-tail).join('')}`;
}

const MOST_LISTED = 4;

/** `a, b and c`, or of many the first few and how many more. */
export function listed(all: readonly string[]): string {
  const rest = all.length - MOST_LISTED;
  const items = rest > 1 ? [...all.slice(0, MOST_LISTED), `${withCommas(rest)} more`] : all;
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}
