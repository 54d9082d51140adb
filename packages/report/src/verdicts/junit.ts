import type { TestReport } from '@fray/analysis';

/** The XML library is slow to load, and few runs need it. */
export async function junitXml(report: TestReport): Promise<string> {
  return (await import('./junit-document.ts')).junitDocument(report);
}
