import type { RunResults } from './study/study.ts';

/** One self-contained HTML page. The charting library is large, so it loads only now. */
export async function reportPage(results: RunResults): Promise<string> {
  const [{ readStudies }, { page }] = await Promise.all([
    import('./study/read-studies.ts'),
    import('./page.ts'),
  ]);
  return page(results.manifest, await readStudies(results));
}
