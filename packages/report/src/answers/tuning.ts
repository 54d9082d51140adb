import { counted } from '@fray/abi';
import type { AimResult, Proposal, Tuning, UnfinishedTuning } from '@fray/analysis';
import { printable } from '@fray/parser';
import { textTable } from '@fray/tables';
import { bestParagraphs } from './best-tuning.ts';
import { amount, indented, withInterval, type AnswerStyles } from './figures.ts';

function aimOf({ unit, aim }: AimResult): string {
  return unit === 'rate' ? `${Number((100 * aim).toPrecision(10))}%` : String(aim);
}

function evidenceOf({ battles }: Proposal): string {
  return battles === undefined ? 'exactly' : `in ${counted(battles, 'battle')} on fresh dice`;
}

function aimsTable({ aims }: Proposal, styles: AnswerStyles): string {
  const rows = aims.map((aim) => [
    printable(aim.variant === '' ? aim.outcome : `${aim.outcome} with ${aim.variant}`),
    aimOf(aim),
    withInterval(aim.unit, aim),
    aim.met ? styles.green(`within ${amount(aim.unit, aim.tolerance)}`) : styles.red('missed'),
  ]);
  const columns = [
    { title: 'Outcome' },
    { title: 'Aim', align: 'right' as const },
    { title: 'Result (95% interval)' },
    { title: '' },
  ];
  return textTable(columns, rows, styles);
}

/** Each is valid in the scenario as it stands, comment and all. */
function linesToPaste({ values }: Proposal, styles: AnswerStyles): string {
  return values
    .filter(({ value, before }) => value !== before)
    .map(({ name, value, before }) => {
      const line = styles.bold(printable(`set ${name} = ${value}`));
      return before === undefined ? line : `${line}  ${styles.dim(`# was ${before}`)}`;
    })
    .join('\n');
}

function neighbourLine(proposal: Proposal): string {
  const values = proposal.values.map(({ name, value }) => `${name} = ${value}`).join(', ');
  const results = proposal.aims.map((aim) => withInterval(aim.unit, aim)).join(', ');
  return printable(`set ${values}  # gives ${results}, ${evidenceOf(proposal)}`);
}

function paragraphsOf(tuning: Tuning | UnfinishedTuning, styles: AnswerStyles): string[] {
  const { kind, proposals } = tuning;
  const [proposal] = proposals;
  const [aim] = proposal?.aims ?? [];
  if (!proposal || !aim) return [];
  const goal = proposal.aims.length === 1 ? printable(`${aim.outcome} = ${aimOf(aim)}`) : undefined;
  if (kind === 'between') {
    return [
      `${styles.red(`${goal} cannot be reached:`)} it jumps past between these neighbours.`,
      indented(proposals.map(neighbourLine).join('\n')),
      'A second `tune` line, or a smaller `step` if the value may be a fraction, can get closer.',
    ];
  }
  const lines = linesToPaste(proposal, styles);
  if (tuning.seeks) return bestParagraphs(tuning, proposal, lines, styles);
  if (kind === 'unfinished') {
    return [
      `${styles.yellow('Not finished.')} ${lines === '' ? 'The present values are the best so far.' : 'The best so far:'}`,
      ...(lines === '' ? [] : [indented(lines)]),
      `In ${counted(proposal.battles ?? 0, 'battle')} of the search, and not checked on fresh dice:\n${indented(aimsTable(proposal, styles))}`,
    ];
  }
  const results = `Checked ${evidenceOf(proposal)}:\n${indented(aimsTable(proposal, styles))}`;
  if (kind === 'met') {
    if (lines === '') return [styles.green('Nothing needs to change.'), results];
    return [`${styles.green('Found.')} Paste into the scenario:`, indented(lines), results];
  }
  const isProven = proposal.values.length === 1;
  const verdict = isProven
    ? `${goal ?? 'The aims'} cannot be reached in this range.`
    : `No values were found that meet ${goal ?? 'every aim'}.`;
  return [
    `${styles.red(verdict)} ${lines === '' ? 'Nothing comes clearly closer than the present values.' : 'This comes closest:'}`,
    ...(lines === '' ? [] : [indented(lines)]),
    results,
    'Wider ranges, smaller steps or another `tune` line may get closer.',
  ];
}

export function tuningText(tuning: Tuning | UnfinishedTuning, styles: AnswerStyles): string {
  const effort = `(tried ${counted(tuning.tried, 'setting')} in ${counted(tuning.battles, 'battle')})`;
  const heading = `${styles.bold(printable(tuning.scenario))} ${styles.dim(effort)}`;
  return `${heading}\n${indented(paragraphsOf(tuning, styles).join('\n\n'))}`;
}
