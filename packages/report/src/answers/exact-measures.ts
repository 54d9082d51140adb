import { counted } from '@fray/abi';
import type { ExactDistributionRow, ExactMeasureRow } from '@fray/analysis';
import { printable } from '@fray/parser';
import { percent } from '@fray/tables';
import { left, right, tableOf, type Styles } from '../overview/style.ts';
import { leftOverText, placedRecords, toPlaces } from './exact-odds.ts';
import { indented } from './figures.ts';
import type { Records } from './records.ts';

const PERCENTILES = ['p5', 'p25', 'p50', 'p75', 'p95'] as const;
/** The terminal leaves out the values at either end that are this unlikely between them. */
const THIN_TAIL = 5e-7;
const LONGEST_BAR = 30;

/** A thin tail keeps its digits. */
function twelveDigits(probability: number): number {
  return Number(probability.toPrecision(12));
}

export function exactMeasureRecords(rows: readonly ExactMeasureRow[]): Records {
  return placedRecords(rows, ['measure', 'mean', 'sample_rate', 'sd', ...PERCENTILES, 'left_over'], (row) => [
    row.measure,
    row.mean && toPlaces(row.mean),
    toPlaces(row.sample_rate),
    row.sd && toPlaces(row.sd),
    ...PERCENTILES.map((name) => row[name]),
    Number(row.left_over.toPrecision(2)),
  ]);
}

export function exactDistributionRecords(rows: readonly ExactDistributionRow[]): Records {
  return placedRecords(rows, ['measure', 'value', 'probability', 'at_least'], (row) => [
    row.measure,
    row.value,
    twelveDigits(row.probability),
    twelveDigits(row.at_least),
  ]);
}

/** The rows of one scenario. */
export function exactMeasureText(rows: readonly ExactMeasureRow[], styles: Styles): string {
  const [first] = rows;
  if (!first) return '';
  const table = tableOf(
    rows,
    [
      ...[...first.swept.keys()].map((name) =>
        left(printable(name), (row: ExactMeasureRow) => printable(String(row.swept.get(name)))),
      ),
      left(
        'Teams',
        (row) => printable(row.variant),
        (row) => row.swept.size === 0 && row.variant !== '',
      ),
      left('Measure', (row) => printable(row.measure)),
      right('Mean', (row) => styles.bold(row.mean?.toFixed(8) ?? '')),
      right('SD', (row) => row.sd?.toFixed(4) ?? ''),
      ...(['p5', 'p50', 'p95'] as const).map((name) =>
        right(name, (row: ExactMeasureRow) => String(row[name] ?? '')),
      ),
      right(
        'Sampled',
        (row) => percent(toPlaces(row.sample_rate), 4),
        (row) => toPlaces(row.sample_rate) < 1,
      ),
    ],
    styles,
  );
  const footer = `Exact, ${leftOverText(rows.reduce((most, row) => Math.max(most, row.left_over), 0))}.`;
  return [styles.bold(printable(first.scenario)), indented(table), indented(styles.dim(footer))].join('\n');
}

function oneDistribution(rows: readonly ExactDistributionRow[], styles: Styles): string {
  const shown = rows.filter(
    (row) => row.at_least > THIN_TAIL && 1 - row.at_least + row.probability > THIN_TAIL,
  );
  const highest = shown.reduce((most, row) => Math.max(most, row.probability), 0);
  const table = tableOf(
    shown,
    [
      right(printable(rows[0]?.measure ?? ''), (row) => String(row.value)),
      right('Probability', (row) => percent(row.probability, 4)),
      right('At least', (row) => percent(row.at_least, 4)),
      left('', (row) => styles.dim('█'.repeat(Math.round((LONGEST_BAR * row.probability) / highest)))),
    ],
    styles,
  );
  const rest = rows.length - shown.length;
  return rest === 0 ? table : `${table}\n${styles.dim(`The CSV has ${counted(rest, 'rarer value')} too.`)}`;
}

/** The rows of one scenario. */
export function exactDistributionText(rows: readonly ExactDistributionRow[], styles: Styles): string {
  const groups: ExactDistributionRow[][] = [];
  rows.forEach((row, at) => {
    const before = rows[at - 1];
    if (before?.measure !== row.measure || before.value >= row.value || before.variant !== row.variant)
      groups.push([]);
    groups.at(-1)?.push(row);
  });
  const texts = groups.map((group, at) => {
    const { scenario = '', variant = '' } = group[0] ?? {};
    const title = styles.bold(printable(variant === '' ? scenario : `${scenario}, ${variant}`));
    const isNew = groups[at - 1]?.[0]?.variant !== variant;
    return (isNew ? `${title}\n` : '') + indented(oneDistribution(group, styles));
  });
  return texts.join('\n\n');
}
