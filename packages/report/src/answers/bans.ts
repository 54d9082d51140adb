import { required, withCommas } from '@fray/abi';
import type { Ban, Bans, Judged, Shift } from '@fray/analysis';
import { printable } from '@fray/parser';
import { groupsOf, listed, pointsApart } from '@fray/tables';
import { left, optional, right, tableOf, type Styles } from '../overview/style.ts';
import { changeCells, indented, type AnswerStyles } from './figures.ts';
import { footnoteOn, judgementOf } from './judgement.ts';
import { tenDigits, type Records } from './records.ts';

const NAMES = ['scenario', 'variant', 'team', 'among', 'decision', 'option', 'battles', 'tier'] as const;
const RATES = ['take_rate', 'win_rate', 'win_rate_without', 'worth', 'worth_low', 'worth_high'] as const;

/** Of a long list, so many at each end are shown. */
const EACH_END = 10;

export function banRecords({ bans }: Bans): Records {
  return [
    [...NAMES, ...RATES, 'verdict'],
    ...bans.map((ban) => [
      ...NAMES.map((column) => ban[column]),
      ...RATES.map((column) => ban[column] && tenDigits(ban[column])),
      ban.distinguishable ? (ban.worth > 0 ? 'helps' : 'harms') : 'not distinguishable',
    ]),
  ];
}

function shiftOf({
  variant,
  option: outcome,
  battles,
  win_rate,
  win_rate_without,
  worth,
  worth_low,
  worth_high,
  distinguishable,
}: Ban): Shift & Judged {
  return {
    variant,
    outcome,
    unit: 'rate',
    battles,
    before: win_rate_without,
    after: win_rate,
    change: worth,
    low: worth_low,
    high: worth_high,
    distinguishable,
  };
}

function findingsOn(rivals: readonly Ban[]): string[] {
  const names = (bans: readonly Ban[]): string => listed(bans.map(({ option }) => option));
  const top = rivals.filter(({ tier }) => tier === 1);
  const harmful = rivals.filter((ban) => ban.distinguishable && ban.worth < 0).reverse();
  const [first] = top;
  if (!first || rivals.length < 2) return [];
  const isValuable = top.some((ban) => ban.distinguishable && ban.worth > 0);
  const best =
    top.length === 1
      ? `${first.option} is worth most: without it, ${first.team} wins ${pointsApart(first.worth)} points less.`
      : `${names(top)} are worth most, and cannot be told apart.`;
  const worst = `${names(harmful)} ${harmful.length === 1 ? 'is' : 'are'} not worth taking: ${first.team} wins more without.`;
  const isLevel = top.length === rivals.length;
  return [
    ...(isLevel
      ? [`None of these ${withCommas(rivals.length)} can be told from another.`]
      : isValuable
        ? [best]
        : []),
    ...(harmful.length > 0 ? [worst] : []),
  ];
}

function kindText(rivals: readonly Ban[], styles: Styles & AnswerStyles): string {
  const { among, decision } = required(rivals[0]);
  const isCut = rivals.length > 2 * EACH_END + 1;
  const shown = isCut ? [...rivals.slice(0, EACH_END), ...rivals.slice(-EACH_END)] : rivals;
  const lines = tableOf(
    shown,
    [
      left(printable(decision === '' ? among : `${among}, barred at ${decision}`), (ban: Ban) =>
        printable(ban.option),
      ),
      right(
        'Taken',
        (ban) => optional(ban.take_rate),
        (ban) => ban.take_rate !== undefined,
      ),
      right('Worth', (ban) => (ban.distinguishable ? styles.bold : String)(changeCells(shiftOf(ban))[0])),
      right('95% interval', (ban) => changeCells(shiftOf(ban))[1]),
      right(
        'Tier',
        (ban) => String(ban.tier),
        (ban) => ban.tier > 1,
      ),
      right('Battles', (ban) => withCommas(ban.battles)),
      left('', (ban) => judgementOf(shiftOf(ban), styles)),
    ],
    styles,
  ).split('\n');
  if (isCut)
    lines.splice(
      -EACH_END,
      0,
      styles.dim(`… ${withCommas(rivals.length - shown.length)} more, which --format csv lists`),
    );
  return [...lines, ...findingsOn(rivals).map(printable)].join('\n');
}

export function bansText({ bans }: Bans, styles: Styles & AnswerStyles): string {
  const variants = groupsOf(bans, ({ scenario, variant }) =>
    variant === '' ? scenario : `${scenario}, with ${variant}`,
  );
  const texts = [...variants].map(([title, all]) => {
    const kinds = [...groupsOf(all, ({ among, decision }) => JSON.stringify([among, decision])).values()];
    const method = `(the points of win rate that ${printable(all[0]?.team ?? '')} loses without each, on shared dice)`;
    const parts = [
      ...kinds.map((rivals) => kindText(rivals, styles)),
      ...footnoteOn(all.map(shiftOf), all.length, styles),
    ];
    return `${styles.bold(printable(title))} ${styles.dim(method)}\n${indented(parts.join('\n\n'))}`;
  });
  return texts.join('\n\n');
}
