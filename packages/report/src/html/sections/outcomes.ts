import { counted, withCommas } from '@fray/abi';
import {
  amountRange,
  attemptNoun,
  bothEnds,
  figure,
  groupsOf,
  isFight,
  percent,
  points,
  rateRange,
  rounded,
  type Case,
  type PickRow,
  type Result,
  type Sought,
  type Study,
} from '@fray/tables';
import { card, folded, table } from '../blocks.ts';
import { intervalChart, type IntervalRow } from '../charts/intervals.ts';
import { rateDifference, winRate } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';
import { watch, watchButton } from '../watch.ts';

const mostRows = 20;

/** Of more rows than a chart holds, the highest and the lowest. */
export function extremes(rows: readonly IntervalRow[]): { rows: readonly IntervalRow[]; note: string } {
  if (rows.length <= mostRows) return { rows, note: '' };
  const half = mostRows / 2;
  return {
    rows: bothEnds(rows, (row) => row.value, half),
    note: `The ${half} highest and the ${half} lowest of ${withCommas(rows.length)}. `,
  };
}

export function outcomeCard({ scenario }: Study, shown: Case, result: Result): Content {
  const { seats, battles, draws, timeouts } = result;
  const title = isFight(scenario.contest) ? 'Win rates' : 'Success rate';
  const rows = seats.map((seat) => ({ ...seat, label: seat.team }));
  const note = [
    `Over ${counted(battles, attemptNoun(scenario.contest))}.`,
    draws > 0 && `${percent(draws / battles)} are draws.`,
    timeouts > 0 && `${percent(timeouts / battles)} run out of time.`,
  ];
  return card(
    { title, note: note.filter(Boolean).join(' ') },
    intervalChart(title, rows, winRate(seats.length)),
    table(seats, [
      { title: 'Team', text: true, cell: (seat) => seat.team },
      { title: isFight(scenario.contest) ? 'Wins' : 'Succeeds', cell: (seat) => percent(seat.value) },
      { title: '95% interval', cell: (seat) => rateRange(seat) },
      shown.isLive === true && {
        title: 'A win',
        cell: ({ team, value }) => watch(shown, value > 0 && { kind: 'win', team }, `a win for ${team}`),
      },
    ]),
    shown.isLive && otherEndings(shown, result),
  );
}

function otherEndings({ variant }: Case, { seats, battles, draws, timeouts }: Result): Content {
  const losses = Math.round(battles * (1 - seats[0].value)) - draws - timeouts;
  const endings: [count: number, Sought, string][] = [
    [seats.length === 1 ? losses : 0, { kind: 'loss' }, 'Watch a loss'],
    [draws, { kind: 'draw' }, 'Watch a draw'],
    [timeouts, { kind: 'timeout' }, 'Watch a timeout'],
  ];
  return endings.map(([count, sought, label]) => count > 0 && watchButton({ sought, variant }, label, true));
}

export function picksCards(picks: readonly PickRow[]): Content {
  return [...groupsOf(picks, (pick) => pick.among)].map(([among, ofSet]) => picksCard(among, ofSet));
}

function picksCard(among: string, picks: readonly PickRow[]): Content {
  const all = picks.flatMap(
    ({ unit, stands_out: standing, difference: value, difference_low: low, difference_high: high }) =>
      value === undefined
        ? []
        : { label: standing ? `${unit} (${standing})` : unit, value, low: low ?? value, high: high ?? value },
  );
  if (all.length === 0) return undefined;
  const { rows, note } = extremes(all);
  const title = `What each pick is worth: ${among}`;
  return card(
    { title, note: `${note}Points of win rate that teams with the unit have over teams without it.` },
    intervalChart(title, rows, rateDifference),
    folded(
      'Show the numbers',
      table<PickRow>(picks, [
        { title: 'Unit', text: true, cell: (pick) => pick.unit },
        { title: 'With', cell: (pick) => figure(pick.win_rate_with, percent) },
        { title: 'Without', cell: (pick) => figure(pick.win_rate_without, percent) },
        { title: 'Difference', cell: (pick) => figure(pick.difference, points) },
      ]),
    ),
  );
}

export function measuresCard(shown: Case): Content {
  const { measures } = shown;
  const extreme = (battle: number | undefined, label: string): Content =>
    watch(shown, battle !== undefined && { kind: 'battle', battle }, label);
  if (measures.length < 2) return undefined;
  const range = (low: number | undefined, high: number | undefined): string =>
    low === undefined || high === undefined ? '–' : `${rounded(low)} to ${rounded(high)}`;
  return card(
    { title: 'Measures', wide: true },
    table(
      measures.filter((row) => row.measure !== 'rounds' || row.max !== 0),
      [
        { title: 'Measure', text: true, cell: (row) => row.measure },
        { title: 'Mean', cell: (row) => figure(row.mean) },
        {
          title: '95% interval',
          cell: ({ mean_low: low, mean_high: high }) =>
            low === undefined || high === undefined ? '–' : amountRange({ low, high }),
        },
        { title: 'Median', cell: (row) => figure(row.p50) },
        { title: 'Middle 90%', cell: (row) => range(row.p5, row.p95) },
        { title: 'Full range', cell: (row) => range(row.min, row.max) },
        { title: 'Samples', cell: (row) => withCommas(row.samples) },
        shown.isLive === true && {
          title: 'Lowest',
          cell: (row) => extreme(row.min_battle, `the lowest ${row.measure}`),
        },
        shown.isLive === true && {
          title: 'Highest',
          cell: (row) => extreme(row.max_battle, `the highest ${row.measure}`),
        },
      ],
    ),
  );
}
