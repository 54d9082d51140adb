import { counted, percent } from '../../text/index.ts';
import type { NamedCount, StageRow } from '../../tables/index.ts';
import { card, table } from '../blocks.ts';
import { barChart } from '../charts/bars.ts';
import { heatMap } from '../charts/heat-map.ts';
import { deathMap } from '../charts/level-map.ts';
import { rate } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';
import type { Case, Study } from '../study/study.ts';
import { figure, valueText } from '../wording.ts';
import { detailOf } from './lengths.ts';

const mostStages = 30;
const mostMaps = 6;

const stageLabel = ({ stage, name }: StageRow): string =>
  name.startsWith(String(stage)) ? name : `${stage}. ${name}`;

/** The two most frequent, with their shares. */
function mostFrequent(counts: readonly NamedCount[] = []): string {
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const named = counts.map(({ name, count }) =>
    count === total ? name : `${name} (${percent(count / total, 0)})`,
  );
  return named.slice(0, 2).join(', ') || '–';
}

export function survivalCard({ scenario }: Study, { stages }: Case): Content {
  if (stages.length < 2) return undefined;
  const title = `Who gets past each ${scenario.contest === 'crawl' ? 'level' : 'step'}`;
  const rows = stages
    .slice(0, mostStages)
    .map((row) => ({ label: stageLabel(row), values: [row.cleared / row.battles] }));
  const note = `As a share of all attempts${rows.length < stages.length ? `, for the first ${mostStages}` : ''}.`;
  return card({ title, note }, barChart(title, rows, ['Get past'], rate));
}

/** The same, for all the variants of a sweep side by side. */
export function survivalGrid({ scenario, cases }: Study): Content {
  const columns = [...new Set(cases.flatMap(({ stages }) => stages.map(stageLabel)))].slice(0, mostStages);
  if (cases.length < 2 || columns.length < 2) return undefined;
  const cells = cases
    .flatMap(({ stages }, row) =>
      stages.map((stage) => ({
        row,
        column: columns.indexOf(stageLabel(stage)),
        value: stage.cleared / stage.battles,
      })),
    )
    .filter((cell) => cell.column >= 0);
  const rows = cases.map(({ values }) => values.map(valueText).join(', '));
  const title = `Survival through the ${scenario.contest === 'crawl' ? 'levels' : 'steps'}`;
  return card(
    { title, note: `The percentage of all attempts that get past each, by ${scenario.swept.join(' and ')}.` },
    heatMap(title, { rows, columns, cells }, rate),
  );
}

export function stagesCard(study: Study, shown: Case): Content {
  const { stages } = shown;
  if (stages.length === 0) return undefined;
  const details = new Map(detailOf(study, shown)?.stages.map((detail) => [detail.stage, detail]));
  const hasMissions = new Set(stages.map((row) => row.mission)).size > 1;
  return card(
    { title: 'Stage by stage', wide: true },
    table(stages, [
      { title: 'Stage', text: true, cell: stageLabel },
      hasMissions && { title: 'Mission', text: true, cell: (row) => row.mission },
      { title: 'Reach it', cell: (row) => percent(row.reached / row.battles) },
      { title: 'Of those, clear it', cell: (row) => figure(row.clear_rate, percent) },
      stages.some((row) => row.mean_rounds) && {
        title: 'Rounds',
        cell: (row) => figure(row.mean_rounds || undefined),
      },
      stages.some((row) => row.performers) && {
        title: 'Done by',
        text: true,
        cell: (row) => (details.size > 0 ? mostFrequent(details.get(row.stage)?.performers) : row.performers),
      },
      stages.some((row) => row.causes) && {
        title: 'Stopped by',
        text: true,
        cell: (row) => (details.size > 0 ? mostFrequent(details.get(row.stage)?.causes) : row.causes),
      },
    ]),
  );
}

export function mapCards(study: Study, shown: Case): Content {
  const maps = (detailOf(study, shown)?.stages ?? []).flatMap(({ stage, level, deaths }) => {
    const map = level === undefined ? undefined : study.scenario.levels[level];
    const total = deaths.reduce((sum, { count }) => sum + count, 0);
    return map && total > 0 ? [{ stage, map, deaths, total }] : [];
  });
  const deadliest = maps.toSorted((a, b) => b.total - a.total).slice(0, mostMaps);
  return deadliest
    .sort((a, b) => a.stage - b.stage)
    .map(({ map, deaths, total }) =>
      card(
        {
          title: `Where they die: ${map.name}`,
          note: `${counted(total, 'death')}. The larger the disc, the more fell on that tile.`,
        },
        deathMap(map, deaths),
      ),
    );
}
