import { counted, rounded } from '../../text/index.ts';
import type { VariantDetail } from '../../tables/index.ts';
import { card, command } from '../blocks.ts';
import { binned, lengthChart } from '../charts/histogram.ts';
import { markup, type Content } from '../markup.ts';
import type { Case, Study } from '../study/study.ts';

const replayTitles = { typical: 'A typical one', shortest: 'The shortest', longest: 'The longest' };

/** `run.json` has details for a scenario's first variants only. */
export function detailOf({ scenario }: Study, { variant }: Case): VariantDetail | undefined {
  return scenario.details.find((detail) => detail.variant === variant);
}

export function lengthCard(study: Study, shown: Case): Content {
  const title = 'Battle length';
  if (study.scenario.contest === 'league') {
    const bins = binned(shown.results.map((result) => result.rounds));
    return card({ title, note: 'The share of pairings by their mean length.' }, lengthChart(title, bins));
  }
  const bins = detailOf(study, shown)?.rounds ?? [];
  const mean = shown.results[0]?.rounds;
  if (bins.length === 0 || !mean) return undefined;
  return card({ title, note: `${rounded(mean)} rounds on average.` }, lengthChart(title, bins));
}

export function replayCard(study: Study, shown: Case): Content {
  const detail = detailOf(study, shown);
  if (!detail) return undefined;
  const replays = detail.replays.filter(
    ({ battle }, index) => detail.replays.findIndex((replay) => replay.battle === battle) === index,
  );
  const pairing = study.scenario.contest === 'league' ? `${detail.teams.join(' against ')}. ` : '';
  const items = replays.map(
    (replay) =>
      markup`<dt>${replayTitles[replay.kind]}${replay.rounds > 0 && `, ${counted(replay.rounds, 'round')}`}</dt><dd>${command(replay.command)}</dd>`,
  );
  const note = `${pairing}Each command prints that very battle, blow by blow.`;
  return card({ title: 'Read a battle', note }, markup`<dl class="replays">${items}</dl>`);
}
