import { counted, plural } from '@fray/abi';
import {
  attemptNoun,
  binned,
  detailOf,
  isFight,
  rounded,
  type Case,
  type Study,
  type VariantDetail,
} from '@fray/tables';
import { card, command } from '../blocks.ts';
import { heatMap } from '../charts/heat-map.ts';
import { lengthChart } from '../charts/histogram.ts';
import { amount } from '../charts/quantities.ts';
import { markup, type Content } from '../markup.ts';
import { watchButton, watchRecording } from '../watch.ts';

const largestGrid = 12;
const replayTitles = { typical: 'A typical one', shortest: 'The shortest', longest: 'The longest' };

export function lengthCard(study: Study, shown: Case): Content {
  const title = isFight(study.scenario.contest) ? 'Battle length' : 'Length of an attempt';
  if (study.scenario.contest === 'league') return leagueLengths(title, shown);
  const bins = detailOf(study, shown)?.rounds ?? [];
  const mean = shown.results[0]?.rounds;
  if (bins.length === 0 || !mean) return undefined;
  return card(
    {
      title,
      note: `${rounded(mean)} ${plural(mean, 'round')} on average${isFight(study.scenario.contest) ? '' : ', over all of its battles'}.`,
    },
    lengthChart(title, bins),
  );
}

function leagueLengths(title: string, { standings, results }: Case): Content {
  const entrants = standings.map((row) => row.team);
  if (entrants.length > largestGrid) {
    const bins = binned(results.map((result) => result.rounds));
    return card({ title, note: 'The share of pairings by their mean length.' }, lengthChart(title, bins));
  }
  const cells = results.map(({ seats: [first, second = first], rounds }) => ({
    row: entrants.indexOf(first.team),
    column: entrants.indexOf(second.team),
    value: rounds,
  }));
  return card(
    { title, note: 'Mean rounds, with the row in the first seat.' },
    heatMap(title, { rows: entrants, columns: entrants, cells }, amount),
  );
}

/** The battles worth a look, each once. */
function replaysIn({ replays }: VariantDetail): VariantDetail['replays'] {
  return replays.filter(
    ({ battle }, index) => replays.findIndex((replay) => replay.battle === battle) === index,
  );
}

export function replayCard(study: Study, shown: Case): Content {
  const detail = detailOf(study, shown);
  if (!detail) return undefined;
  const { contest } = study.scenario;
  const items = replaysIn(detail).map(({ kind, battle, rounds, command: text }) => {
    const title = replayTitles[kind];
    const [label, packed] = [title.toLowerCase(), shown.recordings?.get(battle)];
    const button = shown.isLive
      ? watchButton({ sought: { kind: 'battle', battle }, variant: detail.number }, label)
      : packed !== undefined && watchRecording(packed, label);
    const length = rounds > 0 && `, ${counted(rounds, 'round')}`;
    return markup`<dt>${title}${length}</dt><dd>${button}${!shown.isLive && command(text)}</dd>`;
  });
  const pairing = contest === 'league' ? `${detail.teams.join(' against ')}. ` : '';
  const note =
    pairing + (shown.isLive ? '' : `Each command prints that very ${attemptNoun(contest)}, blow by blow.`);
  const verb = shown.isLive || shown.recordings?.size ? 'Watch' : 'Read';
  return card(
    { title: `${verb} ${isFight(contest) ? 'a battle' : 'an attempt'}`, note: note || false },
    markup`<dl class="replays">${items}</dl>`,
  );
}
