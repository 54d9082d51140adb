import { required, withCommas } from '@fray/abi';
import {
  amountRange,
  groupsOf,
  percent,
  rounded,
  type BreakdownRow,
  type Case,
  type Estimate,
  type Point,
  type Value,
} from '@fray/tables';
import { card, folded, table } from '../blocks.ts';
import { curveChart } from '../charts/curves.ts';
import { heatMap } from '../charts/heat-map.ts';
import { intervalChart } from '../charts/intervals.ts';
import { seriesSymbols } from '../charts/plot.ts';
import { amount } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';
import { extremes } from './outcomes.ts';

const mostMeasures = 12;
const mostInGrid = 30;
const mostTableRows = 500;

function estimateOf({ mean: value, mean_low: low = value, mean_high: high = value }: BreakdownRow): Estimate {
  return { value, low, high };
}

/** One for each value of the other key, if there are two. Undefined unless a key is a number. */
function curvesOf(title: string, rows: readonly BreakdownRow[]): Content {
  const keysOf = ({ key, key_1, key_2 }: BreakdownRow): Value[] =>
    key_1 === undefined ? [key] : [key_1, key_2 ?? ''];
  const position = [0, 1].find((at) => rows.every((row) => typeof keysOf(row)[at] === 'number'));
  if (position === undefined || rows[0]?.key_3 !== undefined) return undefined;
  const points = rows.map((row): Point => ({
    ...estimateOf(row),
    values: keysOf(row),
    series: String(keysOf(row)[1 - position] ?? ''),
  }));
  const values = [...new Set(points.map((point) => Number(point.values[position])))].sort((a, b) => a - b);
  if (values.length < 3 || new Set(points.map(({ series }) => series)).size > seriesSymbols.length)
    return undefined;
  // A mean of a few samples has an interval that would flatten the rest of the chart.
  const drawn = points.map((point, at) =>
    required(rows[at]).battles < 10 ? { ...point, low: point.value, high: point.value } : point,
  );
  return curveChart(title, { name: 'key', position, values, continuous: true }, drawn, amount);
}

function gridOf(title: string, rows: readonly BreakdownRow[]): Content {
  if (rows[0]?.key_2 === undefined || rows[0].key_3 !== undefined) return undefined;
  const [down = [], across = []] = (['key_1', 'key_2'] as const).map((key) => [
    ...new Set(rows.map((row) => row[key])),
  ]);
  if (Math.max(down.length, across.length) > mostInGrid) return undefined;
  const cells = rows.map((row) => ({
    row: down.indexOf(row.key_1),
    column: across.indexOf(row.key_2),
    value: row.mean,
  }));
  return heatMap(title, { rows: down.map(String), columns: across.map(String), cells }, amount);
}

function measureCard(measure: string, rows: readonly BreakdownRow[]): Content {
  const title = `${measure}, by key`;
  const whole = curvesOf(title, rows) ?? gridOf(title, rows);
  const bars = extremes(rows.map((row) => ({ ...estimateOf(row), label: String(row.key) })));
  return card(
    { title, note: `${whole ? '' : bars.note}The mean of each key's samples.` },
    whole ?? intervalChart(title, bars.rows, amount),
    folded(
      rows.length > mostTableRows ? `Show the first ${mostTableRows} rows` : 'Show the numbers',
      table(rows.slice(0, mostTableRows), [
        { title: 'Key', text: true, cell: (row) => row.key },
        { title: 'Mean', cell: (row) => rounded(row.mean) },
        {
          title: '95% interval',
          cell: (row) => (row.mean_low === undefined ? '–' : amountRange(estimateOf(row))),
        },
        { title: 'Samples', cell: (row) => withCommas(row.samples) },
        { title: 'Those win', cell: (row) => percent(row.win_rate) },
      ]),
    ),
  );
}

export function breakdownCards({ breakdowns }: Case): Content {
  return [...groupsOf(breakdowns, (row) => row.measure)]
    .slice(0, mostMeasures)
    .map(([measure, rows]) => measureCard(measure, rows));
}
