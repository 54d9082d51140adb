import { equilibriumOfPairings, type PlayedPairing } from '@fray/analysis';
import { percent, pointsApart, type Case, type Result, type Study } from '@fray/tables';
import {
  counterText,
  distanceRange,
  distanceText,
  metaCaveats,
  metaFindings,
  shareRange,
  type Equilibrium,
} from '../../answers/meta-findings.ts';
import { card, table } from '../blocks.ts';
import { intervalChart } from '../charts/intervals.ts';
import { rate, rateDifference } from '../charts/quantities.ts';
import { markup, type Content } from '../markup.ts';

const mostBars = 12;

/** Three columns of teams' names are too wide for one line. */
function wrapped(name: string): Content {
  return markup`<span style="white-space: normal; overflow-wrap: normal">${name}</span>`;
}

function pairingOf({ seats: [first, second], battles, timeouts }: Result): PlayedPairing[] {
  if (!second) return [];
  const wins: [number, number] = [Math.round(first.value * battles), Math.round(second.value * battles)];
  return [{ teams: [first.team, second.team], battles, wins, timeouts }];
}

/** The head of the page and the section both ask. */
const solved = new WeakMap<Case, Equilibrium | undefined>();

/** Undefined unless the folder has every pairing of a league. Of two entrants, the standings say all. */
function equilibriumOf({ scenario }: Study, shown: Case): Equilibrium | undefined {
  if (scenario.contest !== 'league' || shown.results.length <= 2) return undefined;
  if (!solved.has(shown)) solved.set(shown, equilibriumOfPairings(shown.results.flatMap(pairingOf)));
  return solved.get(shown);
}

export function equilibriumConclusions(study: Study): string[] {
  const [only, other] = study.cases;
  const found = only && !other && equilibriumOf(study, only);
  return found ? metaFindings(found).slice(0, 1) : [];
}

export function equilibriumCards(study: Study, shown: Case): Content {
  const found = equilibriumOf(study, shown);
  if (!found) return undefined;
  const { entrants } = found;
  const played = entrants.filter(({ share }) => share > 0);
  const others = entrants.filter(({ share }) => share === 0);
  const cut = (all: readonly unknown[], which: string): string =>
    all.length > mostBars ? ` These are the ${mostBars} ${which} of ${all.length}.` : '';
  const distances = others.slice(0, mostBars).map(({ team, distance, distance_low, distance_high }) => {
    return { label: team, value: distance, low: distance_low, high: distance_high };
  });
  const shares = played.slice(0, mostBars).map(({ team, share, share_low, share_high }) => {
    return { label: team, value: share, low: share_low, high: share_high };
  });
  const points = {
    ...rateDifference,
    text: pointsApart,
    range: ({ low, high }: { low: number; high: number }) => `${pointsApart(low)} to ${pointsApart(high)}`,
    even: undefined,
  };
  return [
    others.length > 0 &&
      card(
        {
          title: 'How far from worth playing',
          note: `Points short of 50% against best play, for the entrants that it leaves out.${cut(others, 'nearest')}`,
        },
        intervalChart('Points short of 50% against best play', distances, points),
      ),
    card(
      {
        title: 'Best play',
        note: `The mix that no entrant beats, and each one's share of it.${cut(played, 'largest')}`,
      },
      intervalChart('Shares of the equilibrium', shares, rate),
    ),
    card(
      {
        title: 'The equilibrium and its counters',
        note: [...metaFindings(found), ...metaCaveats(found)].join(' '),
        wide: true,
      },
      table(entrants, [
        { title: 'Entrant', text: true, cell: ({ team }) => wrapped(team) },
        { title: 'Points short', cell: distanceText },
        { title: 'Range', cell: (entrant) => distanceRange(entrant) || '–' },
        { title: 'Share', cell: ({ share }) => (share > 0 ? percent(share) : '–') },
        { title: 'Range', cell: (entrant) => shareRange(entrant) || '–' },
        { title: 'Against the mix', cell: ({ win_rate_vs_mix }) => percent(win_rate_vs_mix) },
        { title: 'Best counter', text: true, cell: (entrant) => wrapped(counterText(entrant) || '–') },
        { title: 'Dominated by', text: true, cell: ({ dominated_by = '–' }) => wrapped(dominated_by) },
      ]),
    ),
  ];
}
