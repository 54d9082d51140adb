import { withCommas } from '@fray/abi';
import { printable } from '@fray/parser';
import {
  countsIn,
  fixedBound,
  goesByAppearance,
  leadingCounts,
  perAppearance,
  percent,
  pointsApart,
  rounded,
  roundedBound,
  type MeasureRow,
  type PickRow,
  type ScenarioRecord,
  type StageRow,
  type UnitRow,
} from '@fray/tables';
import { left, optional, right, shorten, tableOf, type Field, type Styles } from './style.ts';

/** A unit that sits some battles out, or comes several to a battle, is measured by its own appearances. */
export function unitsTable(rows: readonly UnitRow[], trial: string, styles: Styles): string {
  const byAppearance = goesByAppearance(rows);
  const mean = (title: string, value: (row: UnitRow) => number): Field<UnitRow> =>
    right(
      title,
      (row) => rounded(perAppearance(value(row), row)),
      (row) => value(row) > 0,
    );
  return tableOf(
    rows,
    [
      left(
        `Unit, per ${byAppearance ? 'appearance' : trial}`,
        (row) => printable(row.unit) + (byAppearance && row.entered === 0 ? `, per ${trial}` : ''),
      ),
      left(
        'Team',
        (row) => printable(row.team),
        (row) => row.team !== row.unit && row.team !== rows[0]?.team,
      ),
      right(
        'Appearances',
        (row) => (row.entered === 0 ? '' : withCommas(row.entered)),
        () => byAppearance,
      ),
      right(
        'Survives',
        (row) => optional(row.survival_rate),
        (row) => row.survival_rate !== undefined,
      ),
      mean('Damage dealt', (row) => row.mean_damage_dealt),
      mean('Damage taken', (row) => row.mean_damage_taken),
      mean('Healing', (row) => row.mean_healing_done),
      mean('Kills', (row) => row.mean_kills),
      mean('Turns lost', (row) => row.mean_turns_lost),
    ],
    styles,
  );
}

/** Only a measure that is always true shows as 1. */
function meanText(mean: number, { min, max }: MeasureRow): string {
  const text = rounded(mean);
  return min === 0 && max === 1 && Number(text) === 1 ? '>0.999' : text;
}

export function measuresTable(rows: readonly MeasureRow[], styles: Styles): string {
  const figure = (title: string, key: 'mean' | 'min' | 'p5' | 'p50' | 'p95' | 'max'): Field<MeasureRow> =>
    right(title, (row) => optional(row[key], rounded));
  const reach = ({ mean, mean_low: low, mean_high: high }: MeasureRow): string => {
    if (mean === undefined || low === undefined || high === undefined) return '';
    // A rate's interval is lopsided, and half of it added to the mean could pass 1.
    const isEven = Math.abs(high - mean - (mean - low)) <= 1e-3 * (high - low);
    return isEven
      ? `±${roundedBound(high - mean, 'high', 2)}`
      : `${roundedBound(low, 'low')} to ${roundedBound(high, 'high')}`;
  };
  return tableOf(
    rows.filter((row) => row.measure !== 'rounds' || row.max !== 0),
    [
      left('Measure', (row) => printable(row.measure)),
      right('Mean', (row) => optional(row.mean, (mean) => meanText(mean, row)) || 'no samples'),
      left('', (row) => styles.dim(reach(row))),
      figure('Min', 'min'),
      figure('5%', 'p5'),
      figure('Median', 'p50'),
      figure('95%', 'p95'),
      figure('Max', 'max'),
    ],
    styles,
  );
}

export function stagesTable(
  rows: readonly StageRow[],
  { repeatsStages: repeats, retriesStages }: ScenarioRecord,
  styles: Styles,
): string {
  const startsVariant = (row: StageRow): boolean => rows[rows.indexOf(row) - 1]?.variant !== row.variant;
  return tableOf(
    rows,
    [
      left(
        [...(rows[0]?.swept.keys() ?? [])].map(printable).join(', '),
        (row) => (startsVariant(row) ? printable([...row.swept.values()].join(', ')) : ''),
        (row) => row.variant !== rows[0]?.variant,
      ),
      left(
        'Mission',
        (row) => printable(row.mission),
        (row) => row.mission !== rows[0]?.mission,
      ),
      left('Stage', (row) => printable(row.name)),
      repeats
        ? right('Visits per run', (row) => rounded(row.reached / row.battles))
        : right('Reached', (row) => percent(row.reached / row.battles)),
      right(repeats ? 'Visits cleared' : 'Then cleared', (row) => optional(row.clear_rate)),
      right(
        'Rounds',
        (row) => optional(row.mean_rounds, rounded),
        (row) => Boolean(row.mean_rounds),
      ),
      left(
        'Done by',
        (row) => leaders(row.performers),
        (row) => row.performers !== '',
      ),
      left(
        retriesStages ? 'Lost to' : 'Stopped by',
        (row) => leaders(row.causes),
        (row) => row.causes !== '',
      ),
    ],
    styles,
  );
}

function leaders(cell: string): string {
  const counts = countsIn(cell).map(({ name, count }) => ({ name: shorten(printable(name), 40), count }));
  return leadingCounts(counts, (share) => share);
}

const points = (difference: number): string => `${difference < 0 ? '-' : '+'}${pointsApart(difference)}`;

/** What each unit adds to a team's win rate, with a column for each variant. */
export function pickPointsTable(rows: readonly PickRow[], styles: Styles): string {
  const variants = [...new Set(rows.map((row) => row.variant))];
  const columns = variants.map((label) =>
    right(printable(label).replaceAll('; ', '\n'), ({ among, unit }: PickRow) => {
      const row = rows.find(
        (other) => other.variant === label && other.among === among && other.unit === unit,
      );
      const text = optional(row?.difference, points);
      return row?.stands_out ? styles.bold(`${text}*`) : `${text} `;
    }),
  );
  const units = rows.filter((row) => row.variant === variants[0]);
  const table = tableOf(units, [left('Points for a pick', (row) => printable(row.unit)), ...columns], styles);
  return rows.some((row) => row.stands_out) ? `${table}\n${styles.dim('* beyond chance')}` : table;
}

export function picksTable(rows: readonly PickRow[], styles: Styles): string {
  const range = ({ difference_low: low, difference_high: high }: PickRow): string =>
    low === undefined || high === undefined
      ? ''
      : `${points(fixedBound(low, 3, 'low'))} to ${points(fixedBound(high, 3, 'high'))}`;
  return tableOf(
    rows,
    [
      left('Pick', (row) => printable(row.unit)),
      left(
        'Among',
        (row) => printable(row.among),
        (row) => row.among !== rows[0]?.among,
      ),
      right('Wins with', (row) => optional(row.win_rate_with)),
      right('Without', (row) => optional(row.win_rate_without)),
      right('Points', (row) => styles.bold(optional(row.difference, points))),
      right('95% interval', range),
      left('', (row) => row.stands_out),
    ],
    styles,
  );
}
