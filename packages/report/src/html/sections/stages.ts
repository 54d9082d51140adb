import { counted, required, withCommas } from '@fray/abi';
import {
  causesTextWithTimeouts,
  causesWithTimeouts,
  detailOf,
  figure,
  groupsOf,
  leadingCounts,
  percent,
  rounded,
  shareAt,
  stageKeys,
  stageNoun,
  stageShareOf,
  valueText,
  type Case,
  type NamedCount,
  type StageRow,
  type Study,
} from '@fray/tables';
import { card, table } from '../blocks.ts';
import { barChart } from '../charts/bars.ts';
import { heatMap } from '../charts/heat-map.ts';
import { deathMap } from '../charts/level-map.ts';
import { rate } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';
import { watch } from '../watch.ts';

const mostStages = 30;
const mostMaps = 6;

const stageLabel = ({ stage, name }: StageRow): string =>
  name.startsWith(String(stage)) || / \d+$/.test(name) ? name : `${stage}. ${name}`;

function mostFrequent(counts: readonly NamedCount[] = []): string {
  return leadingCounts(counts, (share) => `(${share})`) || '–';
}

function wordsFor(study: Study): Record<'title' | 'series' | 'whole' | 'gridTitle' | 'gridNote', string> {
  const noun = stageNoun(study.scenario.contest);
  return {
    passed: {
      title: `Who gets past each ${noun}`,
      series: 'Get past',
      whole: 'all attempts',
      gridTitle: `Survival through the ${noun}s`,
      gridNote: "a variant's attempts that get past each",
    },
    ended: {
      title: 'Where attempts end',
      series: 'End here',
      whole: 'all attempts',
      gridTitle: 'Where attempts end',
      gridNote: "a variant's attempts that end at each",
    },
    lost: {
      title: `How often each ${noun} is lost`,
      series: 'Lost',
      whole: 'the visits to it, retries included',
      gridTitle: `How often each ${noun} is lost`,
      gridNote: 'the visits to each that are lost, retries included',
    },
  }[stageShareOf(study)];
}

export function survivalCard(study: Study, { stages }: Case): Content {
  if (stages.length < 2) return undefined;
  const { title, series, whole } = wordsFor(study);
  const rows = stages.slice(0, mostStages).flatMap((row) => {
    const share = shareAt(study, row);
    return share === undefined ? [] : { label: stageLabel(row), values: [share] };
  });
  const cut =
    stages.length > mostStages ? `, for the first ${mostStages} of ${withCommas(stages.length)}` : '';
  return card({ title, note: `As a share of ${whole}${cut}.` }, barChart(title, rows, [series], rate));
}

/** The same, for the variants of a sweep side by side. Variants that are sent on other missions get a chart each. */
export function survivalGrid(study: Study): Content {
  const missionOf = ({ stages }: Case): string =>
    study.scenario.contest === 'send' ? (stages[0]?.mission ?? '') : '';
  const missions = [...groupsOf(study.cases, missionOf)];
  return missions.map(([mission, cases]) => gridOf(study, cases, missions.length > 1 ? `: ${mission}` : ''));
}

function gridOf(study: Study, cases: readonly Case[], suffix: string): Content {
  const { scenario, combinations } = study;
  const keyOf = stageKeys();
  const visited = cases.flatMap(({ stages }, row) =>
    stages.map((stage) => ({ row, stage, key: keyOf(stage) })),
  );
  const labels = [...groupsOf(visited, ({ key }) => key).values()];
  const charted = labels.slice(0, mostStages);
  const columns = charted.map(([first]) => stageLabel(required(first).stage));
  if (cases.length < 2 || columns.length < 2) return undefined;
  const cells = charted
    .flatMap((inVariants, column) =>
      inVariants.flatMap(({ row, stage }) => {
        const value = shareAt(study, stage);
        return value === undefined ? [] : { row, column, value };
      }),
    )
    .sort((a, b) => a.row - b.row);
  const rows = cases.map(({ values }) => values.map(valueText).join(', '));
  const { gridTitle, gridNote } = wordsFor(study);
  const title = gridTitle + suffix;
  const note = [
    `The percentage of ${gridNote}, by ${scenario.swept.join(' and ')}`,
    study.cases.length < combinations && `for ${cases.length} of the ${withCommas(combinations)} variants`,
    columns.length < labels.length &&
      `for the first ${mostStages} of ${withCommas(labels.length)} ${stageNoun(study.scenario.contest)}s`,
  ];
  return card(
    { title, note: `${note.filter(Boolean).join(', ')}.` },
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
      study.repeatsStages
        ? { title: 'Visits per attempt', cell: (row) => rounded(row.reached / row.battles) }
        : { title: 'Reach it', cell: (row) => percent(row.reached / row.battles) },
      {
        title: study.repeatsStages ? 'Visits cleared' : 'Of those, clear it',
        cell: (row) => figure(row.clear_rate, percent),
      },
      stages.some((row) => row.mean_rounds) && {
        title: 'Rounds',
        cell: (row) => figure(row.mean_rounds || undefined),
      },
      stages.some((row) => row.performers) && {
        title: 'Done by',
        text: true,
        cell: (row) => (details.size > 0 ? mostFrequent(details.get(row.stage)?.performers) : row.performers),
      },
      stages.some((row) => row.causes || row.timeouts) && {
        title: study.scenario.retriesStages ? 'Lost to' : 'Stopped by',
        text: true,
        cell: (row) => {
          const causes = details.get(row.stage)?.causes;
          return causes ? mostFrequent(causesWithTimeouts(row, causes)) : causesTextWithTimeouts(row);
        },
      },
      shown.isLive === true && {
        title: 'A loss',
        cell: ({ name, lost, timeouts }) =>
          watch(shown, lost + timeouts > 0 && { kind: 'lost-stage', name }, `a loss at ${name}`),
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
  const stepOn = (level: string, stage: number): string => {
    const row = shown.stages.find((each) => each.stage === stage);
    return row && maps.filter(({ map }) => map.name === level).length > 1 ? ` (${stageLabel(row)})` : '';
  };
  const cut = maps.length > mostMaps ? ` One of the ${mostMaps} deadliest of ${maps.length} maps.` : '';
  return deadliest
    .sort((a, b) => a.stage - b.stage)
    .map(({ stage, map, deaths, total }) =>
      card(
        {
          title: `Where they die: ${map.name}${stepOn(map.name, stage)}`,
          note: `${counted(total, 'death')}. The larger the disc, the more fell on that tile.${cut}`,
        },
        deathMap(map, deaths),
      ),
    );
}
