import type { Check, TestReport } from '@fray/analysis';
import { printable } from '@fray/parser';
import { counted } from '../text/index.ts';
import { adviceOn, gistOf, reasonsOf, titleOf, totalsOf } from './wording.ts';

const MARKS = { passed: '✅', failed: '❌', open: '❔', error: '💥' };
/** A job's summary may hold a megabyte. */
const MOST_SHOWN = 500;

function fenceFor(text: string, least: number): string {
  return '`'.repeat(Math.max(least, ...[...text.matchAll(/`+/g)].map(([run]) => run.length + 1)));
}

/** In code, a name can be no link, mention or markup. */
function code(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + printable(text) + padding + fence;
}

function problemBlock(check: Check): string {
  const reasons = reasonsOf(check).map(printable).join('\n');
  const fence = fenceFor(reasons, 3);
  const heading = `${MARKS[check.verdict]} ${code(titleOf(check))} in ${code(`${check.file}:${check.line}`)}`;
  return `${heading}\n\n${fence}text\n${reasons}\n${fence}`;
}

function passedList(checks: Check[]): string {
  const items = checks
    .slice(0, MOST_SHOWN)
    .map((check) => `- ${code(titleOf(check))} ${gistOf(check).replace(/</g, '&lt;')}`.trimEnd());
  return `<details><summary>${counted(checks.length, 'check')} passed</summary>\n\n${items.join('\n')}\n\n</details>`;
}

/** For a pull request: what went wrong first, and what passed folded away. */
export function markdownSummary(report: TestReport): string {
  const passed = report.checks.filter(({ verdict }) => verdict === 'passed');
  const others = report.checks.filter(({ verdict }) => verdict !== 'passed');
  const blocks = [
    `### ${MARKS[report.verdict]} Balance: ${totalsOf(report)}`,
    ...others.slice(0, MOST_SHOWN).map(problemBlock),
    report.notices
      .slice(0, MOST_SHOWN)
      .map(({ text }) => `- ${code(text)}`)
      .join('\n'),
    ...adviceOn(report),
    passed.length > 0 ? passedList(passed) : '',
  ];
  return `${blocks.filter((block) => block !== '').join('\n\n')}\n`;
}
