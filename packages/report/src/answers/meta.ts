import { counted, withCommas } from '@fray/abi';
import type { MetaEntrant, Metagame } from '@fray/analysis';
import { printable } from '@fray/parser';
import { percent } from '@fray/tables';
import { left, right, tableOf, type Styles } from '../overview/style.ts';
import { indented } from './figures.ts';
import {
  counterText,
  distanceRange,
  distanceText,
  metaCaveats,
  metaFindings,
  shareRange,
} from './meta-findings.ts';
import { tenDigits, type Records } from './records.ts';

const COLUMNS = [
  ...(['team', 'distance', 'distance_low', 'distance_high', 'share', 'share_low', 'share_high'] as const),
  ...(['win_rate_vs_mix', 'win_rate', 'counter', 'counter_win_rate', 'dominated_by', 'same_as'] as const),
];
const MOST_LINES = 20;

export function metaRecords(metagames: readonly Metagame[]): Records {
  const rows = metagames.flatMap(({ scenario, variant, entrants }) =>
    entrants.map((entrant) => [
      scenario,
      variant,
      ...COLUMNS.map((column) => entrant[column]).map((cell) =>
        typeof cell === 'number' ? tenDigits(cell) : cell,
      ),
    ]),
  );
  return [['scenario', 'variant', ...COLUMNS], ...rows];
}

function titleOf({ scenario, variant }: Metagame): string {
  return printable(variant === '' ? scenario : `${scenario}, with ${variant}`);
}

/** What rows alone would not tell: that they are only part of a league. */
export function metaNotes(metagames: readonly Metagame[]): string[] {
  return metagames.flatMap((each) =>
    each.kind === 'full' ? [] : `${titleOf(each)}: ${metaCaveats(each)[0]}`,
  );
}

function metagameText(metagame: Metagame, styles: Styles): string {
  const { entrants, size, battles } = metagame;
  const shown = entrants.filter(({ share }, at) => share > 0 || at < MOST_LINES);
  const optional = (
    title: string,
    cell: (entrant: MetaEntrant) => string,
    align = left,
  ): ReturnType<typeof left<MetaEntrant>> =>
    align<MetaEntrant>(
      title,
      (entrant) => printable(cell(entrant)),
      (entrant) => cell(entrant) !== '',
    );
  const table = tableOf(
    shown,
    [
      left('Entrant', ({ team, share }) => (share > 0 ? styles.bold : String)(printable(team))),
      right('Points short', distanceText),
      optional('Range', distanceRange, right),
      right('Share', ({ share }) => (share > 0 ? percent(share) : '')),
      optional('Range', shareRange, right),
      right('Vs mix', ({ win_rate_vs_mix }) => percent(win_rate_vs_mix)),
      right('Win rate', ({ win_rate }) => percent(win_rate)),
      optional('Best counter', counterText),
      optional('Dominated by', ({ dominated_by = '' }) => dominated_by),
    ],
    styles,
  );
  const hidden = entrants.length - shown.length;
  const notes = [
    ...(hidden > 0 ? [`And ${withCommas(hidden)} more, which --format csv lists.`] : []),
    'The mix is one that no entrant beats. Points short: of 50% against it. Ranges are 95%, from resampling.',
    ...metaCaveats(metagame),
  ];
  const parts = [
    metaFindings(metagame).map(printable).join('\n'),
    [table, ...notes.map((note) => styles.dim(note))].join('\n'),
  ];
  const effort = styles.dim(`(${counted(size, 'entrant')}, ${counted(battles, 'battle')})`);
  return `${styles.bold(titleOf(metagame))} ${effort}\n${indented(parts.join('\n\n'))}`;
}

export function metaText(metagames: readonly Metagame[], styles: Styles): string {
  return metagames.map((metagame) => metagameText(metagame, styles)).join('\n\n');
}
