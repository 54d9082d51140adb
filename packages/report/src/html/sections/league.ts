import {
  bandedMatchups,
  matchupsOf,
  percent,
  rateOf,
  rateRange,
  type Case,
  type Matchup,
} from '@fray/tables';
import { card, table } from '../blocks.ts';
import { heatMap, type Grid } from '../charts/heat-map.ts';
import { intervalChart } from '../charts/intervals.ts';
import { winRate } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';
import { watch } from '../watch.ts';
import { extremes } from './outcomes.ts';

const largestMatrix = 24;

export function leagueCards(shown: Case): Content {
  const { standings, results } = shown;
  if (standings.length === 0) return undefined;
  const matchups = matchupsOf(results);
  const { rows, note } = extremes(
    standings.map((row) => ({ ...rateOf(row), label: `${row.rank}. ${row.team}` })),
  );
  const entrants = standings.map((row) => row.team);
  const tightest = Math.ceil(entrants.length / largestMatrix);
  const bandSize = tightest <= 5 ? tightest : 5 * Math.ceil(tightest / 5);
  const matrixNote =
    bandSize === 1
      ? 'The percentage of battles that the row wins against the column, over both seats.'
      : `How often the row beats the column, with the entrants in bands of ${bandSize} by rank. The table has each entrant.`;
  const against = (own: string, matchup: Matchup | undefined, isBest = false): Content => {
    if (!matchup) return '–';
    const { opponent, rate } = matchup;
    const [team, against] = (isBest ? rate > 0 : rate === 1) ? [own, opponent] : [opponent, own];
    return [
      `${opponent} (${percent(rate, 0)})`,
      watch(shown, { kind: 'win', team, against }, `${team} beat ${against}`),
    ];
  };
  return [
    card(
      { title: 'Standings', note: `${note}Win rate over all pairings.` },
      intervalChart('Standings', rows, winRate(2)),
    ),
    card(
      { title: 'Matchups', note: matrixNote },
      heatMap('Matchups', matrix(entrants, matchups, bandSize), winRate(2)),
    ),
    card(
      {
        title: 'Every entrant',
        note: standings.length > 13 && `Scroll for all ${standings.length}.`,
        wide: true,
      },
      table(standings, [
        { title: 'Entrant', text: true, cell: (row) => `${row.rank}. ${row.team}` },
        { title: 'Wins', cell: (row) => percent(row.win_rate) },
        { title: '95% interval', cell: (row) => rateRange(rateOf(row)) },
        { title: 'First seat', cell: (row) => percent(row.first_seat_win_rate) },
        { title: 'Second seat', cell: (row) => percent(row.second_seat_win_rate) },
        {
          title: 'Best against',
          text: true,
          cell: (row) => against(row.team, matchups.get(row.team)?.[0], true),
        },
        {
          title: 'Worst against',
          text: true,
          cell: (row) => against(row.team, matchups.get(row.team)?.at(-1)),
        },
      ]),
    ),
  ];
}

function matrix(entrants: readonly string[], matchups: Map<string, Matchup[]>, bandSize: number): Grid {
  const labels = entrants.flatMap((entrant, index) => {
    if (bandSize === 1) return entrant;
    return index % bandSize === 0 ? `${index + 1}–${Math.min(index + bandSize, entrants.length)}` : [];
  });
  return { rows: labels, columns: labels, cells: bandedMatchups(entrants, matchups, bandSize) };
}
