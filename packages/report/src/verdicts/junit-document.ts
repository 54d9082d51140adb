import type { Check, TestReport } from '@fray/analysis';
import { printable } from '@fray/parser';
import { create } from 'xmlbuilder2';
import { gistOf, reasonsOf, titleOf } from './wording.ts';

/** JUnit has no word for an open verdict, and `skipped` is the one that neither passes nor fails. */
const ELEMENTS = { failed: 'failure', error: 'error', open: 'skipped' };

function totals(checks: readonly Check[]): Record<string, number> {
  const count = (verdict: Check['verdict']): number =>
    checks.filter((check) => check.verdict === verdict).length;
  return { tests: checks.length, failures: count('failed'), errors: count('error'), skipped: count('open') };
}

/** The library takes anything shaped like an entity to be escaped already, and keeps what XML forbids. */
function literal(text: string): string {
  return printable(text)
    .replaceAll('&', '&amp;')
    .replace(/[\ufffe\uffff\p{Surrogate}]/gu, '\ufffd');
}

export function junitDocument({ checks, notices }: TestReport): string {
  const root = create({ version: '1.0', encoding: 'UTF-8' }).ele('testsuites', {
    name: 'fray',
    ...totals(checks),
  });
  for (const file of new Set([...checks, ...notices].map((each) => each.file))) {
    const own = checks.filter((check) => check.file === file);
    const suite = root.ele('testsuite', { name: literal(file), ...totals(own) });
    for (const check of own) {
      const place = { classname: literal(file), file: literal(file), line: check.line };
      const element = suite.ele('testcase', { name: literal(titleOf(check)), ...place });
      if (check.verdict !== 'passed') {
        const reasons = reasonsOf(check).map(literal);
        element.ele(ELEMENTS[check.verdict], { message: reasons[0] ?? '' }).txt(reasons.join('\n'));
      } else if (check.readings.length > 0) {
        element.ele('system-out').txt(literal(gistOf(check)));
      }
    }
    const remarks = notices.filter((notice) => notice.file === file).map(({ text }) => literal(text));
    if (remarks.length > 0) suite.ele('system-out').txt(remarks.join('\n'));
  }
  return `${root.end({ prettyPrint: true })}\n`;
}
