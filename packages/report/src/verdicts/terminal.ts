import type { Check, Notice, TestReport } from '@fray/analysis';
import { printable } from '@fray/parser';
import type { AnswerStyles } from '../answers/figures.ts';
import { adviceOn, gistOf, reasonsOf, titleOf, totalsOf } from './wording.ts';

const LABELS = { passed: 'passed', failed: 'FAILED', open: 'open  ', error: 'ERROR ' };
const COLOURS = { passed: 'green', failed: 'red', open: 'yellow', error: 'red' } as const;
const UNDER_TITLE = ' '.repeat(12);

export function checkText(check: Check, styles: AnswerStyles): string {
  const { verdict } = check;
  const heading = `  ${styles[COLOURS[verdict]](LABELS[verdict])}  ${printable(titleOf(check))}`;
  if (verdict !== 'passed') {
    return [heading, ...reasonsOf(check).map((line) => (UNDER_TITLE + printable(line)).trimEnd())].join('\n');
  }
  const gist = gistOf(check);
  return gist === '' ? heading : `${heading}  ${styles.dim(gist)}`;
}

export function noticeText({ kind, text }: Notice, styles: AnswerStyles): string {
  return `  ${(kind === 'saved' ? styles.dim : styles.yellow)('note  ')}  ${printable(text)}`;
}

export function totalsText(report: TestReport, styles: AnswerStyles): string {
  return [styles.bold(styles[COLOURS[report.verdict]](totalsOf(report))), ...adviceOn(report)].join('\n');
}
