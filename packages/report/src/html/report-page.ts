import type { Host } from '@fray/game';
import type { RunManifest, Study } from '@fray/tables';
import type { LiveResults } from './live-results.ts';

// The charting library is large, so it loads only when one of these is called.

/** One self-contained HTML page. It has the viewer if any study carries a recording. */
export async function reportPage(
  host: Host,
  manifest: RunManifest,
  studies: readonly Study[],
): Promise<string> {
  const { page } = await import('./page.ts');
  const hasRecordings = studies.some(({ cases }) => cases.some(({ recordings }) => recordings?.size));
  return page(manifest, studies, hasRecordings ? await host.viewer() : undefined);
}

export async function livePage(study: Study): Promise<LiveResults> {
  return (await import('./live-results.ts')).liveResults(study);
}
