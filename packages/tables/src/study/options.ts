import { correlatedRateDifference } from '@fray/stats';
import type { ChoiceRow } from '../columns/rows.ts';
import { groupsOf, type Estimate } from './study.ts';

/** A win rate over fewer battles than this is more noise than news. */
const FEWEST_BATTLES = 30;

export function offersOf(rows: readonly ChoiceRow[]): number {
  return rows.reduce((sum, row) => sum + row.offered, 0);
}

/**
 * Each decision that has several options, with those, the most taken first. Teams come in seat order, and each one's widest
 * decision first. It goes by its team too if several teams decide.
 */
export function decisionsIn(rows: readonly ChoiceRow[]): { title: string; options: ChoiceRow[] }[] {
  const teams = groupsOf(rows, ({ team }) => team);
  return [...teams].flatMap(([team, ofTeam]) =>
    [...groupsOf(ofTeam, ({ decision }) => decision)]
      .filter(([, options]) => options.length > 1)
      .sort(([, a], [, b]) => b.length - a.length || offersOf(b) - offersOf(a))
      .map(([decision, options]) => ({
        title: teams.size > 1 ? `${decision} (${team})` : decision,
        options: options.sort((a, b) => b.take_rate - a.take_rate),
      })),
  );
}

export function winRateIf(row: ChoiceRow, fate: 'taken' | 'passed'): Estimate | undefined {
  const [value, low = 0, high = 1] = [
    row[`win_rate_${fate}`],
    row[`win_rate_${fate}_low`],
    row[`win_rate_${fate}_high`],
  ];
  return value === undefined || row[`battles_${fate}`] < FEWEST_BATTLES ? undefined : { value, low, high };
}

/** How much more often those who took it won than those who passed it over. */
export function leadOf(row: ChoiceRow): Estimate | undefined {
  const [taken, passed] = [winRateIf(row, 'taken'), winRateIf(row, 'passed')];
  return taken && passed && correlatedRateDifference(taken, passed, 0);
}

export function optionText({ option }: ChoiceRow): string {
  return option === 'none' ? '(pass)' : option;
}
