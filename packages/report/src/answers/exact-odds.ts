import { counted } from '@fray/abi';
import type { ExactRow } from '@fray/analysis';
import { printable } from '@fray/parser';
import { percent, type CellValue } from '@fray/tables';
import { left, right, tableOf, type Styles } from '../overview/style.ts';
import { indented } from './figures.ts';
import type { Records } from './records.ts';

const RATES = ['win_rate', 'loss_rate', 'draw_rate', 'timeout_rate'] as const;

export function toPlaces(value: number): number {
  return Number(value.toFixed(10));
}

/** The columns of each row, between `variant` and the swept names. */
export function placedRecords<Row extends Pick<ExactRow, 'scenario' | 'variant' | 'swept'>>(
  rows: readonly Row[],
  names: string[],
  cells: (row: Row) => CellValue[],
): Records {
  const swept = [...new Set(rows.flatMap((row) => [...row.swept.keys()]))];
  const own = ['scenario', 'variant', ...names];
  return [
    [...own, ...swept.map((name) => (own.includes(name) ? `${name} (swept)` : name))],
    ...rows.map((row) => [
      row.scenario,
      row.variant,
      ...cells(row),
      ...swept.map((name) => row.swept.get(name)),
    ]),
  ];
}

export function exactRecords(rows: readonly ExactRow[]): Records {
  return placedRecords(rows, ['team', 'opponent', ...RATES, 'mean_rounds', 'left_over', 'states'], (row) => [
    row.team,
    row.opponent,
    ...RATES.map((rate) => toPlaces(row[rate])),
    toPlaces(row.mean_rounds),
    Number(row.left_over.toPrecision(2)),
    row.states,
  ]);
}

export function leftOverText(probability: number): string {
  return `with ${probability === 0 ? 'nothing' : `a probability of ${probability.toExponential(0)}`} left over`;
}

/** The rows of one scenario. */
export function exactText(rows: readonly ExactRow[], styles: Styles, stopsOnPurpose = false): string {
  const [first] = rows;
  if (!first) return '';
  const exactly = (rate: number): string => percent(rate, 8);
  const hasOneOpponent = (row: ExactRow): boolean =>
    rows.every((other) => other.team !== row.team || other.opponent === row.opponent);
  const isLeague = !hasOneOpponent(first);
  const table = tableOf(
    rows,
    [
      ...[...first.swept.keys()].map((name) =>
        left(printable(name), (row: ExactRow) => printable(String(row.swept.get(name)))),
      ),
      left('Team', (row) => printable(row.team)),
      left(
        'Against',
        (row) => printable(row.opponent),
        () => isLeague,
      ),
      right('Win rate', (row) => styles.bold(exactly(row.win_rate))),
      right(
        'Draws',
        (row) => exactly(row.draw_rate),
        (row) => row.draw_rate > 0,
      ),
      right(
        stopsOnPurpose ? 'Undecided' : 'Timeouts',
        (row) => exactly(toPlaces(row.timeout_rate) === 1 ? 1 : row.timeout_rate),
        (row) => row.timeout_rate > 0,
      ),
      right(
        'Mean rounds',
        (row) => row.mean_rounds.toFixed(8),
        (row) => row.mean_rounds > 0,
      ),
    ],
    styles,
  );
  const most = (key: 'states' | 'left_over'): number => rows.reduce((top, row) => Math.max(top, row[key]), 0);
  const upTo = rows.some((row) => row.states !== first.states) ? 'up to ' : '';
  const states = most('states') === 0 ? '' : ` over ${upTo}${counted(most('states'), 'state')},`;
  const footer = `Exact,${states} ${leftOverText(most('left_over'))}.`;
  return [styles.bold(printable(first.scenario)), indented(table), indented(styles.dim(footer))].join('\n');
}
