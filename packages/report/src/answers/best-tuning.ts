import { counted, withCommas } from '@fray/abi';
import type { AimResult, Proposal, Tuning, UnfinishedTuning } from '@fray/analysis';
import { printable } from '@fray/parser';
import { textTable } from '@fray/tables';
import { indented, withInterval, type AnswerStyles } from './figures.ts';

const MOST_TIES = 8;

function titleOf({ outcome, variant }: AimResult): string {
  return printable(variant === '' ? outcome : `${outcome} with ${variant}`);
}

/** The figure that a setting is judged by. */
function worstOf({ aims }: Proposal): string {
  const worst = aims.find(({ value, aim }) => value === aim);
  return worst ? withInterval(worst.unit, worst) : '';
}

function resultsTable(proposal: Proposal, present: Proposal | undefined, styles: AnswerStyles): string {
  const rows = proposal.aims.map((aim, at) => {
    const now = present?.aims[at];
    return [titleOf(aim), withInterval(aim.unit, aim), ...(now ? [withInterval(now.unit, now)] : [])];
  });
  const titles = ['Outcome', 'Result (95% interval)', ...(present ? ['With the present values'] : [])];
  return textTable(
    titles.map((title) => ({ title })),
    rows,
    styles,
  );
}

function tiesParagraph({ ties = [], tried }: Tuning | UnfinishedTuning, proposal: Proposal): string {
  if (tried === 1) return 'The ranges hold no other setting.';
  if (ties.length === 0) return 'Every other setting that was tried is clearly worse.';
  if (ties.length >= tried - 1 && tried > 2) {
    return `None of the ${withCommas(tried)} settings that were tried can be told from another, so the choice may not matter.`;
  }
  const heading = `${counted(ties.length, 'other setting')} that ${ties.length === 1 ? 'was' : 'were'} tried cannot be told from it`;
  const advice = 'A finer --precision may part them.';
  if (ties.length <= MOST_TIES) {
    const lines = ties.map(
      (tie) =>
        `${printable(tie.values.map(({ name, value }) => `${name} = ${value}`).join(', '))}  gives ${worstOf(tie)}`,
    );
    return `${heading}. ${advice}\n${indented(lines.join('\n'))}`;
  }
  const spans = proposal.values.map(({ name }, at) => {
    const values = [proposal, ...ties].map((each) => each.values[at]?.value ?? 0);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return printable(low === high ? `${name} = ${low}` : `${name} from ${low} to ${high}`);
  });
  return `${heading}, with ${spans.join(' and ')}.\n${advice} --format json lists all ${withCommas(ties.length)}.`;
}

/** For `aim highest` and `aim lowest`. `lines` are the `set` lines to paste, and are empty if nothing changes. */
export function bestParagraphs(
  tuning: Tuning | UnfinishedTuning,
  proposal: Proposal,
  lines: string,
  styles: AnswerStyles,
): string[] {
  const { kind, seeks, present } = tuning;
  const battles = counted(proposal.battles ?? 0, 'battle');
  const table = indented(resultsTable(proposal, present, styles));
  const paste = lines === '' ? [] : [indented(lines)];
  if (kind === 'unfinished') {
    return [
      `${styles.yellow('Not finished.')} ${lines === '' ? 'The present values are the best so far.' : 'The best so far:'}`,
      ...paste,
      `In ${battles} of the search, and not checked on fresh dice:\n${table}`,
    ];
  }
  const sign = seeks === 'highest' ? 1 : -1;
  const heightOf = ({ aims }: Proposal): number => sign * (aims[0]?.aim ?? 0);
  const verdict =
    lines === ''
      ? `${styles.green('Nothing needs to change.')} No setting was found that is clearly ${seeks === 'highest' ? 'higher' : 'lower'}.`
      : present && heightOf(present) >= heightOf(proposal)
        ? `${styles.yellow(`The ${seeks} found in range is no better than the present values,`)} which lie outside it:`
        : `${styles.green(`The ${seeks} found.`)} Paste into the scenario:`;
  const judged =
    proposal.aims.length > 1
      ? `\nA setting is judged by the ${seeks === 'highest' ? 'lowest' : 'highest'} of these.`
      : '';
  return [
    verdict,
    ...paste,
    `Checked in ${battles} on fresh dice:\n${table}${judged}`,
    tiesParagraph(tuning, proposal),
  ];
}
