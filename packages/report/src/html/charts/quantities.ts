import { percent, rounded } from '../../text/index.ts';
import { points } from '../wording.ts';
import type { Quantity } from './plot.ts';

const tick = (value: number): string =>
  value.toLocaleString('en-US', {
    notation: Math.abs(value) < 1e4 ? 'standard' : 'compact',
    maximumSignificantDigits: 5,
  });

export const amount: Quantity = { text: (value) => rounded(value), tick, isRate: false };
export const rate: Quantity = {
  text: (value) => percent(value),
  tick: (value) => `${tick(100 * value)}%`,
  isRate: true,
};
export const rateDifference: Quantity = {
  text: points,
  tick: (value) => tick(100 * value),
  isRate: false,
  even: 0,
};

/** A win rate among so many teams. One team alone has no even match to aim for. */
export function winRate(teams: number): Quantity {
  return teams > 1 ? { ...rate, even: 1 / teams } : rate;
}
