import { counted, withCommas } from '@fray/abi';
import type { Change, Difference, Edit, FlippedBattle } from '@fray/analysis';
import { printable } from '@fray/parser';
import { percent } from '@fray/tables';
import { left, right, tableOf, type Styles } from '../overview/style.ts';
import { changeCells, decimalsFor, figure, indented, type AnswerStyles } from './figures.ts';
import { footnoteOn, judgementOf } from './judgement.ts';
import { tenDigits, type Records } from './records.ts';

const MOST_EDITS = 40;
const MOST_LINES = 6;
const MOST_CHANGES = 30;
const MOST_UNCLEAR = 8;
const MOST_FIGURES = 8;
const MOST_FLIPS = 3;

export function differenceRecords({ changes, figures }: Difference): Records {
  return [
    [
      'scenario',
      'variant',
      'outcome',
      'battles',
      'before',
      'after',
      'change',
      'change_low',
      'change_high',
      'verdict',
    ],
    ...[...changes, ...figures].map(
      ({ scenario, variant, outcome, battles, before, after, change, low, high, distinguishable }) => [
        ...[scenario, variant, outcome, battles],
        ...[before, after, change, low, high].map(tenDigits),
        distinguishable ? 'changed' : 'not distinguishable',
      ],
    ),
  ];
}

function editLines({ name, kind, before, after, cell }: Edit, styles: AnswerStyles): string[] {
  const title = styles.bold(printable(name)) + (cell ? ` ${styles.dim(`(${printable(cell)})`)}` : '');
  const fate = before === undefined ? 'added' : after === undefined ? 'removed' : undefined;
  if (kind === 'value') {
    const value = printable(after ?? before ?? '');
    if (fate) return [`${title}  ${fate}${value === '' ? '' : `: ${value}`}`];
    return [`${title}  ${before === after ? 'changed' : `${printable(before ?? '')} → ${value}`}`];
  }
  const marked = (text: string | undefined, mark: string, paint: (text: string) => string): string[] => {
    const lines = text ? text.split('\n') : [];
    const rest =
      lines.length > MOST_LINES ? [styles.dim(`  … ${counted(lines.length - MOST_LINES, 'more line')}`)] : [];
    return [...lines.slice(0, MOST_LINES).map((line) => paint(`  ${mark} ${printable(line)}`)), ...rest];
  };
  return [
    `${title}  ${fate ?? 'changed'}`,
    ...marked(before, '-', styles.red),
    ...marked(after, '+', styles.green),
  ];
}

function editsSection({ edits, notes, paired }: Difference, styles: AnswerStyles): string[] {
  const lines = edits.slice(0, MOST_EDITS).flatMap((edit) => editLines(edit, styles));
  if (edits.length > MOST_EDITS)
    lines.push(styles.dim(`… and ${withCommas(edits.length - MOST_EDITS)} more`));
  if (edits.length === 0) lines.push(paired ? 'No stat or rule differs.' : 'The inputs are the same.');
  return [styles.bold('What changed'), indented([...lines, ...notes.map(printable)].join('\n'))];
}

function changesTable(
  shown: readonly Change[],
  changes: readonly Change[],
  styles: Styles & AnswerStyles,
): string {
  const level = (change: Change, value: number): string =>
    figure(change.unit, value, decimalsFor(change.unit, change.high - change.low));
  return tableOf(
    shown,
    [
      left(
        'Scenario',
        (change: Change) => printable(change.scenario),
        () => changes.some(({ scenario }) => scenario !== changes[0]?.scenario),
      ),
      left(
        'Variant',
        (change) => printable(change.variant),
        (change) => change.variant !== '',
      ),
      left('Outcome', (change) => printable(change.outcome)),
      right('Before', (change) => level(change, change.before)),
      right('After', (change) => level(change, change.after)),
      right('Change', (change) => (change.distinguishable ? styles.bold : String)(changeCells(change)[0])),
      right('95% interval', (change) => changeCells(change)[1]),
      left('', (change) => judgementOf(change, styles)),
    ],
    styles,
  );
}

/** Rates and means apart, so that neither crowds out the other. */
function figuresSection({ figures, changes }: Difference, styles: Styles & AnswerStyles): string[] {
  const clear = figures.filter((change) => change.distinguishable);
  const shown = (['rate', 'number'] as const).flatMap((unit) =>
    clear.filter((change) => change.unit === unit).slice(0, MOST_FIGURES),
  );
  const lines = [
    clear.length === 0 ? 'None has clearly changed.' : changesTable(shown, changes, styles),
    ...(clear.length > shown.length
      ? [
          styles.dim(
            `… and ${withCommas(clear.length - shown.length)} smaller changes; --format csv lists all.`,
          ),
        ]
      : []),
  ];
  return [
    `${styles.bold('Where')} ${styles.dim(`(of ${counted(figures.length, 'figure')} by stage, unit, option or key)`)}`,
    indented(lines.join('\n')),
  ];
}

function changesSection({ changes, paired, flips }: Difference, styles: Styles & AnswerStyles): string[] {
  const clear = changes.filter((change) => change.distinguishable);
  const unclear = changes.filter((change) => !change.distinguishable);
  const shown = [...clear.slice(0, MOST_CHANGES), ...unclear.slice(0, MOST_UNCLEAR)];
  const table = changesTable(shown, changes, styles);
  const rest = [
    [clear.length - MOST_CHANGES, 'smaller changes'],
    [unclear.length - MOST_UNCLEAR, 'more that are not distinguishable'],
  ] as const;
  const remarks = [
    ...rest
      .filter(([count]) => count > 0)
      .map(([count, what]) => styles.dim(`… and ${withCommas(count)} ${what}; --format csv lists all.`)),
    ...footnoteOn(shown, changes.length, styles),
    ...(paired && flips.length === 0 && changes.length > 0 ? ['No battle had another winner.'] : []),
  ];
  const sizes = new Set(changes.map(({ battles }) => battles));
  const [size = 0] = sizes;
  const method = paired
    ? `${sizes.size === 1 ? counted(size, 'battle') : 'battle by battle'} on shared dice`
    : 'without pairing';
  const body = changes.length === 0 ? 'There is no outcome that both sides have.' : table;
  return [
    `${styles.bold('What it did')} ${styles.dim(`(${method})`)}`,
    indented([body, ...remarks].join('\n')),
  ];
}

function flipLines({ scenario, variant, battle, share, before, after }: FlippedBattle): string {
  const place = printable(variant === '' ? scenario : `${scenario} (${variant})`);
  const turn = printable(`Battle ${battle} was ${before.ending} and is now ${after.ending}:`);
  return [
    `${place}: ${percent(share)} of battles flipped. ${turn}`,
    ...[before, after].map(({ replay }) => `  ${printable(replay)}`),
  ].join('\n');
}

export function differenceText(difference: Difference, styles: Styles & AnswerStyles): string {
  const flips = difference.flips.toSorted((a, b) => b.share - a.share).slice(0, MOST_FLIPS);
  return [
    editsSection(difference, styles),
    changesSection(difference, styles),
    ...(difference.figures.length > 0 ? [figuresSection(difference, styles)] : []),
    ...(flips.length > 0 ? [[styles.bold('See it happen'), indented(flips.map(flipLines).join('\n'))]] : []),
  ]
    .map((section) => section.join('\n'))
    .join('\n\n');
}
