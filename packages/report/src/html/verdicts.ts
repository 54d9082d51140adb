import type { Check, TestReport } from '@fray/analysis';
import { gistOf, reasonsOf, titleOf, totalsOf } from '../verdicts/wording.ts';
import { markup, type Markup } from './markup.ts';

const ORDER: Check['verdict'][] = ['error', 'failed', 'open', 'passed'];

function entry(check: Check): Markup {
  const { verdict } = check;
  const more =
    verdict === 'passed'
      ? markup` <small>${gistOf(check)}</small>`
      : markup`<pre>${reasonsOf(check).join('\n')}</pre>`;
  return markup`<li><span class="verdict ${verdict}">${verdict}</span><div>${titleOf(check)}${more}</div></li>`;
}

/** Every check with its verdict, the worst first. */
export function verdictsHtml(report: TestReport): string {
  const checks = report.checks.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
  const totals =
    checks.length + report.notices.length > 0
      ? totalsOf(report)
      : 'This file has no test, no expectation and no baseline.';
  return markup`<p class="heading"><b>${totals}</b></p><ul class="checks">${checks.map(entry)}</ul>${report.notices.map(({ text }) => markup`<p>${text}</p>`)}`
    .source;
}
