import { join } from 'node:path';
import { benchFolder, type Comparison } from './measure.ts';

export interface Section {
  name: string;
  title: string;
  columns: string[];
  rows(): Iterable<string[]> | AsyncIterable<string[]>;
}

/** The games that baseline.c plays, by its names for them. */
export const baselineGames = ['arena', 'iron', 'squads', 'crawl'];

export function gameFile(game: string): string {
  return join(benchFolder, 'games', `${game}.fray`);
}

export function perSecond(rate: number): string {
  return rate.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function ratioText({ ratio, lowest, highest }: Comparison<unknown>): string {
  return `${ratio.toFixed(2)} (${lowest.toFixed(2)} to ${highest.toFixed(2)})`;
}

export function seconds(time: number): string {
  return `${time.toFixed(2)} s`;
}

export function megabytes(size: number): string {
  return `${Math.round(size)} MB`;
}

export function atLeast(aim: number, value: number): string {
  return `at least ${aim}: ${value >= aim ? 'met' : 'MISSED'}`;
}

export function atMost(aim: number, value: number, unit = ''): string {
  return `at most ${aim}${unit}: ${value <= aim ? 'met' : 'MISSED'}`;
}
